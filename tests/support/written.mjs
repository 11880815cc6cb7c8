import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { AsyncStream } from 'millrace';

/** A new folder, which is removed after the test. */
export function folderFor(t) {
  const folder = mkdtempSync(join(tmpdir(), 'millrace-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function collector() {
  const chunks = [];
  const stream = new Writable({
    write(chunk, _, done) {
      chunks.push(chunk);
      done();
    },
  });
  return { stream, text: () => Buffer.concat(chunks).toString() };
}

/** The text that a writer makes of a stream or an array. */
export async function written(write, items, options) {
  const { stream, text } = collector();
  await (Array.isArray(items) ? AsyncStream.from(items) : items).to(write(stream, options));
  return text();
}

export async function until(holds) {
  while (!holds()) await new Promise((resolve) => setTimeout(resolve, 2));
}
