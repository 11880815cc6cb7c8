// What a file's present text demands of the records that are added to it.
import { builtin } from '../../node.js';
import { outputFailed } from './format.js';

const SAMPLE_BYTES = 64 * 1024;

interface Ends {
  readonly head: Buffer;
  readonly tail: Buffer;
}

export interface Existing {
  /** It has nothing but a byte order mark or white space. */
  readonly isBlank: boolean;
  readonly lineEnd: string;
  readonly isLineOpen: boolean;
}

async function plainEnds(path: string): Promise<Ends> {
  const file = await builtin('fs').promises.open(path);
  try {
    const { size } = await file.stat();
    const part = async (start: number, length: number): Promise<Buffer> => {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, start);
      return buffer.subarray(0, bytesRead);
    };
    return { head: await part(0, SAMPLE_BYTES), tail: await part(Math.max(0, size - 2), 2) };
  } finally {
    await file.close();
  }
}

/** It takes the whole file to see that the last member is not cut, which would hide any that follow. */
async function gzippedEnds(path: string): Promise<Ends> {
  const [file, gunzip] = [builtin('fs').createReadStream(path), builtin('zlib').createGunzip()];
  let [head, tail] = [Buffer.alloc(0), Buffer.alloc(0)];
  try {
    for await (const chunk of file.on('error', (error) => gunzip.destroy(error)).pipe(gunzip)) {
      if (head.length < SAMPLE_BYTES) head = Buffer.concat([head, chunk]);
      tail = Buffer.concat([tail, chunk.subarray(-2)]).subarray(-2);
    }
  } finally {
    file.destroy();
  }
  return { head, tail };
}

function utf8Text(head: Buffer): string | undefined {
  try {
    return head.includes(0)
      ? undefined
      : new TextDecoder('utf-8', { fatal: true }).decode(head, { stream: true });
  } catch {
    return undefined;
  }
}

export async function existingText(path: string, isCompressed: boolean): Promise<Existing> {
  const { head, tail } = await (isCompressed ? gzippedEnds(path) : plainEnds(path));
  const text = utf8Text(head);
  if (text === undefined) {
    throw outputFailed(
      `Cannot append to ${JSON.stringify(path)}: it is not UTF-8 text, and a file in two encodings cannot be read. ` +
        'Convert it to UTF-8, or write another file.',
    );
  }
  const lastLineEnd = /(\r\n?|\n)$/.exec(tail.toString('latin1'))?.[0];
  return {
    isBlank: head.length < SAMPLE_BYTES && text.trim() === '',
    lineEnd: lastLineEnd ?? /\r\n?|\n/.exec(text)?.[0] ?? '\n',
    isLineOpen: text !== '' && lastLineEnd === undefined,
  };
}
