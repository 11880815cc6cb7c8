// Sources that run the leading steps of a chain themselves: parsers and databases.
import { HostSource, type Reader } from '../async/reader.js';
import { argumentOf, type Plan } from './plan.js';
import type { Chain, Link } from './shape.js';
import { ASYNC, SYNC } from './steps.js';

/** One run's chain, as its source gets it. The source finds its own steps with the passes that the engine ran. */
export interface Query {
  /** The same object for every run of a shape. */
  readonly plan: Plan;
  argument(position: number, slot: number): unknown;
}

/** The argument of a root whose shape has an offer. */
export interface QuerySource {
  /** How `explain()` shows it. */
  readonly label: string;
  /** For a synchronous stream, the reader never answers with a promise. */
  open(query: Query): Reader;
  /** What `explain()` adds about the source's part of the work. */
  explain?(query: Query): string;
}

export function queryOf(stream: Chain, plan: Plan, terminalArgument: unknown): Query {
  return { plan, argument: (position, slot) => argumentOf(stream, terminalArgument, position, slot) };
}

/** A copy of the chain on an ordinary root, which opens the source with the query. Loops need know nothing more. */
export function bound(link: Chain, query: Query): Chain {
  const { _parent, _shape, _size, _first, _second } = link;
  const Copy = link.constructor as Link<Chain>;
  if (_parent !== undefined) return new Copy(bound(_parent, query), _shape, _size, _first, _second);
  const source = _first as QuerySource;
  const host = new HostSource(source.label, undefined, () => source.open(query));
  return new Copy(undefined, (_shape.asynchronous ? ASYNC : SYNC).iterable, _size, host, undefined);
}
