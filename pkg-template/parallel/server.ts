// Runs parts, one at a time. It is all that a worker does.
import { ignore } from '../async/reader.js';
import { AsyncStream } from '../async-stream.js';
import type { Chain } from '../engine/shape.js';
import { ASYNC, SYNC } from '../engine/steps.js';
import type { ParseError } from '../errors.js';
import { ITEM } from '../expressions/steps.js';
import { ParserSource, streamOf } from '../io/parsing/source.js';
import { sizeHint } from '../sources.js';
import { Stream } from '../stream.js';
import { cutBefore, PartBytes } from './file-part.js';
import { type Job, type Outcome, type Part, type Reply, type Request, WINDOW } from './messages.js';
import { OpenFile } from './open-file.js';
import { outputOf } from './output.js';
import { countsFromPart, packed } from './packed-errors.js';

/** Replies grow to this many items, but one that has been filling for a while goes as it is. */
const [MOST_ITEMS, FILLING_MS] = [1024, 20];
const CANCELLED = Symbol();

function rangeOf(
  [first, count, start, step]: readonly [number, number, number, number],
  asynchronous: boolean,
): Chain {
  const [Class, { range }] = asynchronous ? [AsyncStream, ASYNC] : [Stream, SYNC];
  const from = (...progression: number[]): Stream<number> =>
    new Class(undefined, range, sizeHint(count), count, progression) as Stream<number>;
  const isExact = [start, step, start + (first + count) * step, (first + count) * step].every(
    Number.isSafeInteger,
  );
  // Other progressions must be rounded as the whole range's are.
  return isExact
    ? from(start + first * step, step)
    : from(first, 1)._describe('map', [ITEM.mul(step).add(start)]);
}

export class Server {
  private readonly post: (reply: Reply) => void;
  private job: Job | undefined = undefined;
  private items: unknown[] = [];
  private credit = 0;
  private isCancelled = false;
  private wake: () => void = ignore;

  constructor(post: (reply: Reply) => void) {
    this.post = post;
  }

  receive(request: Request): void {
    if (request === 'more') this.credit++;
    else if (request === 'cancel') this.isCancelled = true;
    else if ('job' in request) this.job = request.job;
    else this.serve(request.part);
    this.wake();
  }

  private async serve(part: Part): Promise<void> {
    this.credit = WINDOW;
    this.isCancelled = false;
    let last: Reply;
    try {
      last = { outcome: await this.run(part) };
    } catch (error) {
      last = { failure: packed(error) };
    }
    try {
      await this.flush();
    } catch (error) {
      last = { failure: packed(error) };
    }
    this.post(last);
  }

  private async run(part: Part): Promise<Outcome | undefined> {
    if ('file' in part) return this.runFile(part);
    const { asynchronous } = part;
    if ('range' in part) await this.emit(rangeOf(part.range, asynchronous));
    else await this.emit((asynchronous ? AsyncStream : (Stream as never)).from(part.array as Uint8Array));
    return undefined;
  }

  private async runFile(part: Extract<Part, { file: unknown }>): Promise<Outcome | undefined> {
    const { method, maxRecordBytes, encoding, skipsBadRecords, layout, format } = part.file;
    const file = new OpenFile(layout);
    try {
      const start = await cutBefore(file, part.file, part.index);
      if (start === undefined) return undefined;
      let outcome: Outcome | undefined;
      const input = {
        label: 'a part',
        open: () => new PartBytes(file, part, start, (found) => (outcome = found)),
      };
      const reading = (onBadRecord: ((error: ParseError) => unknown) | undefined): AsyncStream<unknown> =>
        streamOf(new ParserSource(method, input, { maxRecordBytes, encoding, onBadRecord }, format));
      await this.emit(reading(skipsBadRecords ? this.sendBadRecord : undefined));
      // The chain has stopped early, but the next part must know where this one ends.
      if (outcome === undefined) await this.flush().then(() => reading(ignore).count());
      return outcome;
    } finally {
      file.close();
    }
  }

  private readonly sendBadRecord = async (error: ParseError): Promise<void> => {
    await this.flush();
    await this.send({ badRecord: packed(countsFromPart(error)) });
  };

  private async emit(root: Chain): Promise<void> {
    let [size, due] = [1, 0];
    const { recipe, udf } = this.job as Job;
    const gather = (item: unknown): Promise<void> | undefined => {
      const count = this.items.push(item);
      // The clock is read at 1, 2, 4, … items.
      if (count < size && ((count & (count - 1)) !== 0 || performance.now() < due)) return undefined;
      [size, due] = [Math.min(MOST_ITEMS, 2 * count), performance.now() + FILLING_MS];
      return this.flush();
    };
    await outputOf(root, recipe, udf).forEach(gather);
  }

  private async flush(): Promise<void> {
    const { items } = this;
    this.items = [];
    if (items.length > 0) await this.send({ items });
  }

  private async send(reply: Reply): Promise<void> {
    while (this.credit === 0 && !this.isCancelled)
      await new Promise<void>((resolve) => (this.wake = resolve));
    if (this.isCancelled) throw CANCELLED;
    this.credit--;
    try {
      this.post(reply);
    } catch (cause) {
      const problem = `parallel() cannot copy an item out of its worker: ${(cause as Error).message}`;
      throw new TypeError(`${problem} Make the udf give plain data.`);
    }
  }
}
