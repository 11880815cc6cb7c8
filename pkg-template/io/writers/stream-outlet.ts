import { ignore } from '../../async/reader.js';
import type { TargetWriter } from '../../targets/target.js';
import { isWebWritable, type NodeWritable, writableOpener } from '../../targets/writables.js';
import type { Outlet } from './output.js';

/** `encode` gives the chunk for some text, where that is not its UTF-8. */
export function streamOutlet(
  stream: WritableStream | NodeWritable,
  end: boolean,
  encode = isWebWritable(stream)
    ? utf8
    : (text: string): Uint8Array => globalThis.Buffer?.from(text) ?? utf8(text),
): Outlet {
  const writer = writableOpener(stream, end).open() as Required<TargetWriter<unknown>>;
  const write = async (text: string): Promise<unknown> => writer.write(encode(text));
  return {
    isLive: true,
    write,
    commit: async () => writer.close(),
    async abort(error, rest) {
      // A stream that has stalled must not hold up the abort.
      if (rest !== '') write(rest).catch(ignore);
      await writer.abort(error);
    },
  };
}

function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
