// The source of a parallel chain. It takes the leading declarative steps, as a parser or a database does.
import { asReader, openAsync } from '../async/opening.js';
import { HostSource, ignore, type Reader } from '../async/reader.js';
import { AsyncStream, hosted } from '../async-stream.js';
import type { Offer, Plan } from '../engine/plan.js';
import type { Query, QuerySource } from '../engine/query.js';
import { settings } from '../engine/settings.js';
import { type Chain, Shape, UNKNOWN_SIZE } from '../engine/shape.js';
import { QUERY } from '../engine/steps.js';
import { MillraceError, ParseError } from '../errors.js';
import { EARLY_EXIT, STOP } from '../host/closing.js';
import { ParserSource } from '../io/parsing/source.js';
import { splitOf } from './divider.js';
import type { Division } from './division.js';
import type { Job } from './messages.js';
import { outputOf } from './output.js';
import { PartsRun } from './parts-run.js';

const MERGED = ['groupBy', 'orderBy', 'distinct', 'take'];
const OFFER: Offer = {
  place: 'the workers',
  steps: ['where', 'select', 'map', ...MERGED, 'count', 'sum', 'average', 'min', 'max'],
  last: MERGED,
};

const probes = /* @__PURE__ */ new WeakMap<Plan, WeakMap<Shape, Plan>>();

export class ParallelSource implements QuerySource {
  readonly label: string;
  readonly root: Chain;
  private readonly parser: ParserSource | undefined;
  private readonly division: Division;
  private readonly options: { workers: number; partSize: number | undefined };

  constructor(root: Chain, division: Division, options: ParallelSource['options']) {
    this.parser = root._first instanceof ParserSource ? root._first : undefined;
    this.label = `parallel(${this.parser?.label ?? root._shape.step.name}, up to ${options.workers} workers)`;
    this.root = root;
    this.division = division;
    this.options = options;
  }

  get columns(): readonly string[] | undefined {
    return this.parser?.columns;
  }

  open(query: Query, udf?: string): Reader {
    const { part, merge, condenses, hidesFields } = splitOf(query);
    const [{ root }, { workers, partSize }, { engine, optimize }] = [this, this.options, settings];
    const job: Job = { recipe: part, udf, configuration: { engine, optimize } };
    const merged = async (): Promise<AsyncStream<unknown>> => {
      const work = udf !== undefined ? 'udf' : condenses ? 'condenses' : 'streams';
      const parts = this.division(work, partSize);
      if (hidesFields || (udf === undefined && parts !== undefined && !condenses))
        await this.checkColumns(query);
      if (parts === undefined) return outputOf(outputOf(root, part, udf), merge);
      const open = (): Reader => new PartsRun(job, parts, workers, this.parser ?? {});
      return outputOf(hosted(new HostSource(this.label, root, open)), merge);
    };
    return asReader(openAsync(merged(), 'parallel'));
  }

  /** A CSV's parser finds unknown and untyped columns in a chain, and in a part it sees only some of the steps. */
  private async checkColumns({ plan, argument }: Query): Promise<void> {
    const { parser, root } = this;
    if (parser?.format.name !== 'csv') return;
    const byRoot = probes.get(plan) ?? new WeakMap<Shape, Plan>();
    const probe = byRoot.get(root._shape) ?? { ...plan, offer: { ...parser.format.offer, steps: [] } };
    probes.set(plan, byRoot.set(root._shape, probe));
    const silent = new ParserSource(
      parser.method,
      parser.input,
      { maxRecordBytes: parser.maxRecordBytes },
      parser.format,
    );
    const reader = silent.open({ plan: probe, argument });
    try {
      await reader.next();
    } catch (error) {
      // The others come in their turn.
      if (error instanceof MillraceError && !(error instanceof ParseError)) throw error;
    }
    await Promise.resolve(reader[STOP](EARLY_EXIT)).catch(ignore);
    parser.columns = silent.columns ?? parser.columns;
  }
}

const roots: Shape[] = [];

export function parallelRoot(source: ParallelSource): AsyncStream<unknown> {
  const { blankIsNull } = source.root._shape;
  const shape = roots[Number(blankIsNull)] ?? new Shape(undefined, QUERY, true, OFFER, blankIsNull);
  roots[Number(blankIsNull)] = shape;
  return new AsyncStream(undefined, shape, UNKNOWN_SIZE, source, undefined);
}
