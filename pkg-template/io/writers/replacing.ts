// Writes a new file beside the old one, and renames it when it is whole and on the disk.
//
// A call that only names, opens or closes a file takes a tenth of the time of a trip to the thread pool, so those block.
// Whatever waits for the file's data does not.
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

const settled = (start: (done: (error: unknown) => void) => void): Promise<void> =>
  new Promise((resolve, reject) => start((error) => (error ? reject(error) : resolve())));

/** Makes a rename last through a power cut, on the systems that can. */
async function syncFolder(path: string, blocks: boolean): Promise<void> {
  const fs = builtin('fs');
  const folder = fs.openSync(path, 'r');
  try {
    if (blocks) fs.fsyncSync(folder);
    else await settled((done) => fs.fsync(folder, done));
  } finally {
    fs.closeSync(folder);
  }
}

function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/** Only root may give a file away, and some file systems have neither owners nor modes. */
function inheritRights(file: number, { uid, gid, mode }: Stats): void {
  const fs = builtin('fs');
  if (!succeeds(() => fs.fchownSync(file, uid, gid))) succeeds(() => fs.fchownSync(file, -1, gid));
  succeeds(() => fs.fchmodSync(file, mode & 0o777));
}

export function replacingOutlet(
  path: string,
  old: Stats | undefined,
  compresses: boolean,
  signals: AbortSignal[],
): Outlet {
  const fs = builtin('fs');
  const { dirname, join } = builtin('path');
  // A rename needs no right to the file, and would get past its being read-only. Opening it has the last word,
  // because Deno lets a program ask only with a further permission.
  if (old !== undefined && !succeeds(() => fs.accessSync(path, fs.constants.W_OK)))
    fs.closeSync(fs.openSync(path, fs.constants.O_WRONLY));
  const temporary = join(dirname(path), `.millrace-${crypto.randomUUID()}.tmp`);
  const file = fs.openSync(temporary, 'wx', old === undefined ? 0o666 : 0o600);
  const gzip = compresses ? compressor() : undefined;
  let writing = Promise.resolve();
  let isOpen = true;
  // The descriptor's number is soon another file's, so it is closed once, and never under a write.
  const close = (): void => {
    if (!isOpen) return;
    isOpen = false;
    fs.closeSync(file);
  };
  const abort = async (): Promise<void> => {
    await writing.catch(ignore);
    gzip?.release();
    succeeds(close);
    await fs.promises.rm(temporary, { force: true });
  };
  const append = async (plain: Uint8Array): Promise<void> => {
    const bytes = gzip === undefined ? plain : await gzip.next(plain);
    await settled((done) => fs.writeFile(file, bytes, done));
  };
  const commit = async (): Promise<void> => {
    try {
      if (gzip !== undefined) fs.writeFileSync(file, await gzip.last());
      if (old !== undefined) inheritRights(file, old);
      await settled((done) => fs.fsync(file, done));
      close();
      // A run that was aborted meanwhile has already been reported as failed.
      for (const signal of signals) signal.throwIfAborted();
      fs.renameSync(temporary, path);
    } catch (error) {
      await abort().catch(ignore);
      throw error;
    }
    // An abort during a wait would report a failure, though the old file is gone.
    await syncFolder(dirname(path), signals.length > 0).catch(ignore);
  };
  return { isLive: false, write: (bytes) => (writing = append(bytes)), commit, abort };
}
