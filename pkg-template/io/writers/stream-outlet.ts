import { ignore } from '../../async/reader.js';
import type { TargetWriter } from '../../targets/target.js';
import { type NodeWritable, writableOpener } from '../../targets/writables.js';
import type { Outlet } from './output.js';

export function streamOutlet(
  stream: WritableStream | NodeWritable,
  end: boolean,
  compress?: (bytes: Uint8Array) => Uint8Array,
): Outlet {
  const writer = writableOpener(stream, end).open() as Required<TargetWriter<unknown>>;
  const write = async (bytes: Uint8Array): Promise<unknown> => writer.write(compress?.(bytes) ?? bytes);
  return {
    isLive: true,
    write,
    commit: async () => writer.close(),
    async abort(error, rest) {
      // A stream that has stalled must not hold up the abort.
      if (rest.length > 0) write(rest).catch(ignore);
      await writer.abort(error);
    },
  };
}
