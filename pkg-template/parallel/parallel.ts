import * as check from '../arguments.js';
import { HostSource } from '../async/reader.js';
import { AsyncStream, hosted, wrapAsync } from '../async-stream.js';
import { queryOf } from '../engine/query.js';
import { type Chain, DESCRIBED, isChain } from '../engine/shape.js';
import { ITERATOR } from '../engine/steps.js';
import { ParserSource } from '../io/parsing/source.js';
import { builtin } from '../node.js';
import type { Stream } from '../stream.js';
import { splitOf } from './divider.js';
import { divisionOf } from './division.js';
import { outputOf } from './output.js';
import { ParallelSource, parallelRoot } from './source.js';

/** The options of `parallel`. */
export interface ParallelOptions {
  /** At most how many threads to start. By default, one for each core. It never changes a result. */
  workers?: number;
  /**
   * The URL of a module whose default export maps each part's stream to a stream, or to the result of a terminal. That
   * is how callbacks reach the workers.
   */
  udf?: { readonly href: string } | string;
  /** About how many bytes of a file, or how many items, a part has. By default it follows from the input's size. */
  partSize?: number;
}

/** From the source on, through the joins between segments. */
function linksOf(stream: Chain): Chain[] {
  const links: Chain[] = [];
  for (let link: Chain | undefined = stream; link !== undefined; ) {
    const isJoin: boolean = link._parent === undefined && isChain(link._first);
    if (!isJoin) links.push(link);
    link = isJoin ? (link._first as Chain) : link._parent;
  }
  return links.reverse();
}

function refuseCallback(place: string): never {
  throw new TypeError(
    `parallel() cannot send the callback ${place} to a worker. Write the step with col(), move it into the module ` +
      'that the option udf names, or put it after parallel().',
  );
}

function checkForCallbacks([root, ...steps]: Chain[]): void {
  for (const { _shape: shape, _first: first, _second: second } of steps) {
    const given = shape.step.id === DESCRIBED ? (first as unknown[]) : [first, second];
    if (given.some((value) => typeof value === 'function')) refuseCallback(`of ${shape.step.name}()`);
  }
  const source = root?._first;
  if (source instanceof ParserSource && source.finish !== undefined) refuseCallback('in types');
  if (source instanceof HostSource && source.upstream !== undefined) {
    if (source.callsBack !== undefined) refuseCallback(`of ${source.callsBack}()`);
    checkForCallbacks(linksOf(source.upstream));
  }
}

function addressOf(udf: NonNullable<ParallelOptions['udf']>): string {
  const text = typeof udf === 'string' ? udf : udf?.href;
  if (typeof text === 'string' && /^[a-z][a-z+.-]+:/i.test(text)) return text;
  const needs = "udf to be the URL of a module, such as new URL('./udf.js', import.meta.url)";
  return check.refuse(TypeError, 'parallel', needs, udf);
}

/**
 * Runs a stream's declarative steps on all cores. A CSV, NDJSON or line file, a range or a typed array is split into
 * parts for worker threads, and their results are merged in order. Declarative steps and statistics that follow the call
 * go to the workers too. A small input, or one that cannot be split, runs in the calling thread.
 *
 * @example
 * await parallel(Stream.range(1000).where(col().mod(2).eq(0))).sum(); // 249500
 */
export function parallel<T>(
  stream: Stream<T> | AsyncStream<T>,
  options?: ParallelOptions & { udf?: never },
): AsyncStream<T>;
/** With `udf`, the items are whatever that gives. Name their type, as in `parallel<number>(…)`. */
// biome-ignore lint/suspicious/noExplicitAny: a module's types are not known from its URL
export function parallel<R = any>(
  stream: Stream<unknown> | AsyncStream<unknown>,
  options: ParallelOptions,
): AsyncStream<R>;
export function parallel(stream: Chain, given?: ParallelOptions): AsyncStream<unknown> {
  if (!isChain(stream)) check.refuse(TypeError, 'parallel', 'a Stream or an AsyncStream', stream);
  const options = check.options('parallel', given, ['workers', 'udf', 'partSize']);
  const [workers, partSize] = (['workers', 'partSize'] as const).map((name) =>
    options[name] === undefined
      ? undefined
      : check.number('parallel', `${name} to be a positive integer`, options[name], check.isPositiveInteger),
  );
  const udf = options.udf === undefined ? undefined : addressOf(options.udf);
  const links = linksOf(stream);
  checkForCallbacks(links);
  const [root, ...steps] = links as [Chain, ...Chain[]];
  const division = divisionOf(root);
  if (division === undefined)
    return udf === undefined ? wrapAsync('parallel', stream) : inOnePart(stream, udf);

  const cores = globalThis.navigator?.hardwareConcurrency ?? builtin('os').availableParallelism();
  const source = new ParallelSource(root, division, { workers: workers ?? cores, partSize });
  const merged = steps.reduce<AsyncStream<unknown>>(
    (chain, { _shape, _first, _second }) => chain._then(_shape.step, _first, _second),
    parallelRoot(source),
  );
  if (udf === undefined) return merged;
  const query = queryOf(merged, { ...merged._shape.child(ITERATOR).plan(), optimize: true }, undefined);
  // After a step such as `take` or `groupBy` there are no parts left, and the function must see what that step gave.
  const isWhole = merged._shape.root() === parallelRoot(source)._shape && splitOf(query).isItemwise;
  if (!isWhole) return inOnePart(merged, udf);
  return merged._passSignalsTo(hosted(new HostSource(`udf(${udf})`, merged, () => source.open(query, udf))));
}

function inOnePart(stream: Chain, udf: string): AsyncStream<unknown> {
  const result = outputOf(stream, [], udf);
  return stream instanceof AsyncStream ? stream._passSignalsTo(result) : result;
}
