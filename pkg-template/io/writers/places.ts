// Finds what a path leads to.
import type { Stats } from 'node:fs';
import { builtin } from '../../node.js';

export type Place =
  | { readonly kind: 'file'; readonly path: string; readonly stats: Stats | undefined }
  /** Renaming over a device, a FIFO or a descriptor that someone else opened would cut off its reader. */
  | { readonly kind: 'device'; readonly path: string }
  | { readonly kind: 'stdout' | 'stderr' };

const MOST_LINKS = 40;
const DESCRIPTORS = /^\/(dev|proc\/\d+(\/task\/\d+)?)\/fd$/;

export const isGzipped = (path: string): boolean => /\.gz$/i.test(path);

const systemError = (code: string, message: string): Error => Object.assign(new Error(message), { code });

/** Follows links one by one, because `realpath` fails on one whose file is yet to be made. */
export function placeOf(given: string): Place {
  const { lstatSync, readlinkSync, realpathSync } = builtin('fs');
  const { basename, dirname, isAbsolute, join, sep } = builtin('path');
  for (let next = given, links = 0; links <= MOST_LINKS; links++) {
    const [folder, name] = [realpathSync.native(dirname(next)), basename(next)];
    const path = join(folder, name);
    if (DESCRIPTORS.test(folder)) {
      const isOwn = folder === '/dev/fd' || folder.startsWith(`/proc/${process.pid}/`);
      if (isOwn && (name === '1' || name === '2')) return { kind: name === '1' ? 'stdout' : 'stderr' };
      return { kind: 'device', path };
    }
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory() || next.endsWith('/') || next.endsWith(sep)) {
      throw systemError('EISDIR', 'the path names a folder');
    }
    if (stats === undefined || stats.isFile()) return { kind: 'file', path, stats };
    if (!stats.isSymbolicLink()) return { kind: 'device', path };
    const link = readlinkSync(path);
    next = isAbsolute(link) ? link : folder + sep + link;
  }
  throw systemError('ELOOP', 'its symbolic links form a loop');
}
