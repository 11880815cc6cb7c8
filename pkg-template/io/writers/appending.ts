// Adds whole records to the end of a file.
import { ignore } from '../../async/reader.js';
import { builtin } from '../../node.js';
import type { Outlet } from './output.js';

/** Gzip members may follow each other, so the file is whole after every batch. */
const member = (plain: Uint8Array): Promise<Buffer> =>
  new Promise((resolve, reject) =>
    builtin('zlib').gzip(plain, (error, bytes) => (error === null ? resolve(bytes) : reject(error))),
  );

/** `lead` goes before the first record. */
export async function appendingOutlet(path: string, compresses: boolean, lead: string): Promise<Outlet> {
  const file = await builtin('fs').promises.open(path, 'a');
  let unwrittenLead = lead;
  let latest = Promise.resolve();

  /** A batch is one system call, so that another process's records cannot land inside it. */
  const append = async (records: Uint8Array): Promise<void> => {
    const plain = unwrittenLead === '' ? records : Buffer.concat([Buffer.from(unwrittenLead), records]);
    const bytes = compresses ? await member(plain) : plain;
    let written = 0;
    try {
      while (written < bytes.length) written += (await file.write(bytes, written)).bytesWritten;
    } catch (error) {
      // A full disk takes part of a batch.
      if (written > 0) await file.truncate((await file.stat()).size - written).catch(ignore);
      throw error;
    }
    unwrittenLead = '';
  };
  const write = (records: Uint8Array): Promise<void> => {
    latest = latest.then(() => append(records));
    return latest;
  };
  const finish = async (rest?: Uint8Array): Promise<void> => {
    try {
      await (rest?.length ? write(rest) : latest);
      // A file of no bytes is not gzip.
      if (compresses && (await file.stat()).size === 0) await write(new Uint8Array(0));
      await file.datasync();
    } finally {
      await file.close();
    }
  };
  return { isLive: true, write, commit: () => finish(), abort: (_, rest) => finish(rest) };
}
