// Writes a new file beside the old one, and renames it when it is whole and on the disk.
import type { Stats } from 'node:fs';
import { ignore } from '../../async/reader.js';
import { builtin } from '../../node.js';
import type { Outlet } from './output.js';

/** One gzip member for the whole file, since browsers read no more than one. */
function compressor() {
  const gzip = builtin('zlib').createGzip();
  const made: Buffer[] = [];
  gzip.on('data', (chunk) => made.push(chunk));
  const after = (start: (done: () => void) => void): Promise<Buffer> =>
    new Promise((resolve, reject) => {
      gzip.once('error', reject);
      start(() => {
        gzip.off('error', reject);
        resolve(Buffer.concat(made.splice(0)));
      });
    });
  return {
    next: (bytes: Uint8Array) => after((done) => gzip.write(bytes, done)),
    last: () => after((done) => gzip.once('end', done).end()),
    release: () => gzip.destroy(),
  };
}

/** Makes a rename last through a power cut, on the systems that can. */
async function syncFolder(path: string): Promise<void> {
  const folder = await builtin('fs').promises.open(path);
  await folder.sync().finally(() => folder.close());
}

export async function replacingOutlet(
  path: string,
  old: Stats | undefined,
  compresses: boolean,
  signals: AbortSignal[],
): Promise<Outlet> {
  const { constants, promises: fs, renameSync } = builtin('fs');
  const { dirname, join } = builtin('path');
  // A rename needs no right to the file, and would get past its being read-only.
  if (old !== undefined) await fs.access(path, constants.W_OK);
  const temporary = join(dirname(path), `.millrace-${crypto.randomUUID()}.tmp`);
  const file = await fs.open(temporary, 'wx', old === undefined ? 0o666 : 0o600);
  const gzip = compresses ? compressor() : undefined;
  const abort = async (): Promise<void> => {
    gzip?.release();
    await file.close().catch(ignore);
    await fs.rm(temporary, { force: true });
  };
  const commit = async (): Promise<void> => {
    try {
      if (gzip !== undefined) await file.writeFile(await gzip.last());
      if (old !== undefined) {
        // Only root may give a file away, and some file systems have neither owners nor modes.
        await file.chown(old.uid, old.gid).catch(() => file.chown(-1, old.gid).catch(ignore));
        await file.chmod(old.mode & 0o777).catch(ignore);
      }
      await file.sync();
      await file.close();
      // A run that was aborted meanwhile has already been reported as failed.
      for (const signal of signals) signal.throwIfAborted();
      renameSync(temporary, path);
    } catch (error) {
      await abort().catch(ignore);
      throw error;
    }
    await syncFolder(dirname(path)).catch(ignore);
  };
  const write = async (bytes: Uint8Array): Promise<void> =>
    file.writeFile(gzip === undefined ? bytes : await gzip.next(bytes));
  return { isLive: false, write, commit, abort };
}
