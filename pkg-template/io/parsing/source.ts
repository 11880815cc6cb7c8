// Makes the stream of a reader.
import * as check from '../../arguments.js';
import type { Reader } from '../../async/reader.js';
import { AsyncStream } from '../../async-stream.js';
import { BoundedCache } from '../../engine/bounded-cache.js';
import type { Offer } from '../../engine/plan.js';
import type { Query, QuerySource } from '../../engine/query.js';
import { type Chain, Shape, UNKNOWN_SIZE } from '../../engine/shape.js';
import { QUERY } from '../../engine/steps.js';
import { Stream } from '../../stream.js';
import { type ByteInput, byteInput, memoryInput } from '../input/index.js';
import { checkReadOptions } from '../input/options.js';
import type { BadRecordOptions, ReadOptions } from '../types.js';
import { ParserRun, type Parsing } from './run.js';

/** What a reader makes of its options. */
export interface Format extends Pick<Parsing, 'finish'> {
  /** The variant of `Options` in src/readers/mod.rs, and what it holds apart from `maxRecordBytes`. */
  readonly name: string;
  readonly settings?: object;
  /** It must follow from the name, the settings and its own `kinds`. */
  readonly offer: Offer;
}

/** What parsers with typed columns run themselves. */
export const TABULAR_STEPS: Pick<Offer, 'steps' | 'last'> = {
  steps: ['where', 'select', 'take', 'drop', 'groupBy', 'count', 'sum', 'average', 'min', 'max'],
  last: ['groupBy'],
};

const DEFAULT_RECORD_BYTES = 64 * 1024 * 1024;
/** About the longest string that JavaScript can hold. */
const MOST_RECORD_BYTES = 500 * 1024 * 1024;

type Given = ReadOptions & BadRecordOptions;

export class ParserSource implements QuerySource, Parsing {
  readonly label: string;
  readonly method: string;
  readonly input: ByteInput;
  readonly asynchronous: boolean;
  readonly format: Format;
  readonly maxRecordBytes: number;
  readonly finish: Parsing['finish'];
  readonly encoding: Given['encoding'];
  readonly onProgress: Given['onProgress'];
  readonly onBadRecord: Given['onBadRecord'];
  columns: readonly string[] | undefined = undefined;

  constructor(method: string, input: ByteInput, given: Given, format: Format) {
    const { onBadRecord, encoding, maxRecordBytes = DEFAULT_RECORD_BYTES } = given;
    if (onBadRecord !== undefined && typeof onBadRecord !== 'function') {
      check.refuse(TypeError, method, 'onBadRecord to be a function', onBadRecord);
    }
    this.asynchronous = !method.startsWith('parse');
    this.method = method;
    this.input = input;
    this.label = `${method}(${this.input.label})`;
    this.format = format;
    this.maxRecordBytes = Math.min(maxRecordBytes, MOST_RECORD_BYTES);
    this.finish = format.finish;
    this.encoding = encoding;
    this.onProgress = given.onProgress;
    this.onBadRecord = onBadRecord;
  }

  options(): object {
    const settings = Object.entries(this.format.settings ?? {}).filter(([, value]) => value !== undefined);
    return { [this.format.name]: { ...Object.fromEntries(settings), maxRecordBytes: this.maxRecordBytes } };
  }

  open(query: Query): Reader {
    return new ParserRun(this, query, this.input.open());
  }
}

const roots = /* @__PURE__ */ new BoundedCache<Shape>();

/** A `method` named `parse…` gives a `Stream` over data in memory, and any other an `AsyncStream` over an input. */
export function parsed<S extends Chain>(method: string, data: unknown, given: Given, format: Format): S {
  checkReadOptions(method, given);
  const input = (method.startsWith('parse') ? memoryInput : byteInput)(method, data, given.encoding);
  return streamOf(new ParserSource(method, input, given, format));
}

export function streamOf<S extends Chain>(source: ParserSource): S {
  const { method, format, asynchronous, maxRecordBytes } = source;
  const key = JSON.stringify([method, maxRecordBytes, format.settings, format.offer.kinds?.typed]);
  const root = roots.get(
    key,
    () => new Shape(undefined, QUERY, asynchronous, format.offer, format.name === 'csv'),
  );
  return new (asynchronous ? AsyncStream : Stream)(
    undefined,
    root,
    UNKNOWN_SIZE,
    source,
    undefined,
  ) as Chain as S;
}
