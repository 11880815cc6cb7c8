// One run of a parser: it feeds it bytes when it asks, and hands on its items and faults in order.
import { ended, type Reader, type Result } from '../../async/reader.js';
import type { Query } from '../../engine/query.js';
import { MillraceError, ParseError } from '../../errors.js';
import { closeInTurn, EARLY_EXIT, type Ending, failure, STOP } from '../../host/closing.js';
import { isThenable } from '../../host/values.js';
import type { Bytes } from '../input/index.js';
import { undecodable } from '../input/text.js';
import { recordsOf } from '../json/batch.js';
import type { ReadOptions } from '../types.js';
import { type Exports, Instance } from './instance.js';
import { RowBuilder, textOfBatch } from './rows.js';

/** `Status` in src/readers/mod.rs. */
const [HUNGRY, DESCRIBED, FILLED, PRINTED, DONE] = [0, 1, 2, 3, 4];

/** What a run needs to know of its reader. */
export interface Parsing extends ReadOptions {
  readonly asynchronous: boolean;
  /** `Options` in src/readers/mod.rs. */
  options(): object;
  readonly onBadRecord?: ((error: ParseError) => unknown) | undefined;
  /** The host's part of making an item, done when the chain reaches it. A `ParseError` makes it a bad record. */
  readonly finish?: ((item: never, line: () => number) => unknown) | undefined;
  /** The names of all the input's columns, once a run has found them. */
  columns?: readonly string[] | undefined;
}

/** An input that is a part of a file, and must work with its parser to find where that ends. */
export interface PartOfFile extends Bytes {
  begin(exports: Exports, run: number): void;
  end(): void;
  /** Told of the error that ends the run. If that has a line, it counts from the start of the part. */
  fail(error: unknown): void;
}

/** A result, something to wait for, or nothing yet. */
type Progress = Result | PromiseLike<unknown> | undefined;

export class ParserRun implements Reader {
  readonly batched: boolean;
  private readonly parsing: Parsing;
  private readonly query: Query;
  private readonly input: Bytes & Partial<PartOfFile>;
  private inputIsOpen = true;
  private stopped = false;
  private instance: Instance | undefined = undefined;
  private run = 0;
  private builder: RowBuilder | undefined = undefined;
  private items: unknown[] = [];
  private position = 0;

  constructor(parsing: Parsing, query: Query, input: Bytes) {
    this.batched = parsing.finish === undefined;
    this.parsing = parsing;
    this.query = query;
    this.input = input;
  }

  next(): Result | PromiseLike<Result> {
    try {
      const progress = this.work();
      return isThenable(progress) ? this.waitFor(progress) : progress;
    } catch (error) {
      return this.fail(error);
    }
  }

  private async waitFor(first: PromiseLike<unknown>): Promise<Result> {
    try {
      let progress: Progress = first;
      for (; isThenable(progress); progress = this.work()) await progress;
      return progress;
    } catch (error) {
      return this.fail(error);
    }
  }

  private fail(error: unknown): Promise<never> {
    this.input.fail?.(error);
    // After a trap or a stack overflow, the instance is in an unknown state.
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      this.instance?.retire();
      this.instance = undefined;
    }
    if (this.parsing.asynchronous)
      return closeInTurn([this], failure(error)).then(() => Promise.reject(error));
    this[STOP](failure(error));
    throw error;
  }

  private work(): Result | PromiseLike<unknown> {
    while (!this.stopped) {
      const progress = this.position < this.items.length ? this.nextItem() : this.advance();
      if (progress !== undefined) return progress;
    }
    return ended();
  }

  private nextItem(): Progress {
    const item = this.items[this.position++];
    const { finish } = this.parsing;
    if (finish === undefined) return { value: item, done: false };
    try {
      return { value: finish(item as never, this.line), done: false };
    } catch (error) {
      if (error instanceof ParseError) return this.reportBadRecord(error);
      throw error;
    }
  }

  private readonly line = (): number => this.instance?.exports.lineOfRow(this.run, this.position - 1) ?? 0;

  private advance(): Progress {
    if (this.instance === undefined) {
      this.instance = Instance.shared();
      this.run = this.instance.open(this.query, this.parsing);
      this.input.begin?.(this.instance.exports, this.run);
    }
    const { instance } = this;
    switch (instance.exports.advance(this.run)) {
      case FILLED:
        return this.take((this.builder as RowBuilder).build(instance));
      case PRINTED:
        return this.take(recordsOf(textOfBatch(instance)));
      case HUNGRY:
        return this.read(instance);
      case DESCRIBED:
        this.builder = RowBuilder.of(instance, this.run);
        if (this.builder.layout.shape === 'record') this.parsing.columns = this.builder.names;
        return undefined;
      case DONE:
        this.report(instance);
        return this.awaited(this[STOP](EARLY_EXIT));
      default:
        return this.refuse(instance);
    }
  }

  private take(items: unknown[]): Progress {
    if (this.batched) return { value: items, done: false };
    this.items = items;
    this.position = 0;
    return undefined;
  }

  private read(instance: Instance): Progress {
    if (this.input.bytes > 0) this.report(instance);
    if (this.stopped) return undefined;
    const receive = (chunk: Result): undefined => {
      if (this.stopped) return;
      this.inputIsOpen = !chunk.done;
      if (chunk.done) instance.exports.endInput(this.run);
      else instance.push(this.run, chunk.value as Uint8Array);
    };
    const answer = this.input.next();
    if (!isThenable(answer)) return receive(answer as Result);
    return (answer as PromiseLike<Result>).then(receive, (error) => {
      this.inputIsOpen = false;
      throw error;
    });
  }

  private report({ exports }: Instance): void {
    const { input, parsing } = this;
    const { onProgress } = parsing;
    onProgress?.({ bytes: input.bytes, totalBytes: input.totalBytes, records: exports.records(this.run) });
  }

  private refuse({ exports }: Instance): Progress {
    const [line, { code, problem, column, position, recoverable }] = exports.fault(this.run);
    if (code === 'UNDECODABLE') throw undecodable(this.parsing.encoding, line);
    if (code !== 'PARSE_ERROR') throw new MillraceError(code, problem);
    const error = new ParseError(problem, line, column ?? position);
    if (!recoverable) throw error;
    return this.reportBadRecord(error);
  }

  private reportBadRecord(error: ParseError): Progress {
    const { onBadRecord } = this.parsing;
    if (onBadRecord === undefined) throw error;
    return this.awaited(onBadRecord(error));
  }

  private awaited(result: unknown): Progress {
    return this.parsing.asynchronous && isThenable(result) ? result : undefined;
  }

  [STOP](ending: Ending): unknown {
    this.stopped = true;
    const { instance, inputIsOpen } = this;
    this.instance = undefined;
    this.inputIsOpen = false;
    if (instance !== undefined) this.input.end?.();
    instance?.exports.close(this.run);
    return inputIsOpen ? this.input[STOP](ending) : undefined;
  }
}
