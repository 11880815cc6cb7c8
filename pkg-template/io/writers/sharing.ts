// Overlapping runs that write to one place share its output, and so its header and its order of records.
import { ignore } from '../../async/reader.js';
import type { Output } from './output.js';

/** One run's hold on an output. */
export interface Share {
  readonly output: Output;
  close(finish: () => void): Promise<void>;
  abort(error: unknown): Promise<void>;
}

interface Use {
  runs: number;
  readonly opening: Promise<Output>;
  closing?: Promise<void>;
}

export function soleShare(output: Output): Share {
  return { output, close: (finish) => output.close(finish), abort: (error) => output.abort(error) };
}

export class Sharing {
  private readonly uses = new Map<string, Use>();

  /** The last run to leave closes the output, and the next to come waits for that before it opens another. */
  async join(key: string, open: () => Promise<Output>): Promise<Share> {
    const known = this.uses.get(key);
    const use = known?.runs ? known : { runs: 0, opening: Promise.resolve(known?.closing).then(open) };
    this.uses.set(key, use);
    use.runs++;
    const leave = async (end: () => Promise<void>): Promise<void> => {
      if (--use.runs > 0) return;
      const ending = end();
      use.closing = ending.catch(ignore).then(() => {
        if (this.uses.get(key) === use) this.uses.delete(key);
      });
      await ending;
    };
    const output = await use.opening.catch(async (error) => {
      await leave(async () => {});
      throw error;
    });
    const abort = (error: unknown): Promise<void> => leave(() => output.abort(error));
    const close = async (finish: () => void): Promise<void> => {
      try {
        await output.flush();
      } catch (error) {
        await abort(error);
        throw error;
      }
      await leave(() => output.close(finish));
    };
    return { output, close, abort };
  }
}
