import { settings } from '../engine/settings.js';
import { typedArrayKernels } from '../kernels/typed-arrays.js';
import type { Expr } from './expr.js';
import { fieldOf, ITEM, keyOf } from './steps.js';
import type { Aggregate, Descending, FieldValue, Path, Statistic } from './types.js';

/** A key, before it meets a stream that can check it. */
type LooseKey = string | Expr | ((item: never, index: number) => unknown);

/**
 * An expression for a field of the item, for a nested field, or with no name for the item itself. A dot in a name is
 * an ordinary character.
 *
 * @example
 * Stream.of({ user: { name: 'Ada' } }).map(col('user', 'name')).first(); // 'Ada'
 */
export function col<const P extends Path>(...path: P): Expr<P, FieldValue> {
  settings.kernels = typedArrayKernels;
  let expr = ITEM;
  for (let index = 0; index < path.length; index++) expr = fieldOf('col', expr, path[index]);
  return expr as Expr<P, FieldValue>;
}

/**
 * A key of `orderBy` that sorts from greatest to least. Nulls still come last.
 *
 * @example
 * Stream.of({ n: 1 }, { n: 2 }).orderBy(desc('n')).first(); // { n: 2 }
 */
export function desc<T, V>(key: (item: T, index: number) => V): Descending<(item: T, index: number) => V>;
export function desc<const K extends LooseKey>(key: K): Descending<K>;
export function desc(key: LooseKey): Descending<LooseKey> {
  keyOf('desc', key);
  return { descending: key };
}

interface Aggregator<S extends Statistic> {
  <T, V>(key: (item: T, index: number) => V): Aggregate<S, (item: T, index: number) => V>;
  <const K extends LooseKey>(key: K): Aggregate<S, K>;
}

function aggregator<S extends Statistic>(statistic: S): Aggregator<S> {
  return <K>(key: K) => {
    keyOf(`agg.${statistic}`, key);
    return { statistic, key };
  };
}

/**
 * What `groupBy` computes for each group. All but `count` skip nulls. Of no values, the sum is 0 and the others are
 * null.
 *
 * @example
 * Stream.of({ city: 'Bonn', n: 2 }).groupBy('city', { total: agg.sum('n') }).first(); // { city: 'Bonn', total: 2 }
 */
export const agg = {
  /**
   * The number of rows.
   *
   * @example
   * Stream.of({ n: 1 }, { n: 3 }).groupBy([], { count: agg.count() }).first(); // { count: 2 }
   */
  count(...none: []): Aggregate<'count', undefined> {
    if (none.length > 0)
      throw new TypeError('agg.count() counts rows and takes no key. Put whereNotNull() first.');
    return { statistic: 'count', key: undefined };
  },
  /**
   * The sum of a key, from left to right.
   *
   * @example
   * Stream.of({ n: 1 }, { n: 3 }).groupBy([], { sum: agg.sum('n') }).first(); // { sum: 4 }
   */
  sum: /* @__PURE__ */ aggregator('sum'),
  /**
   * The mean of a key.
   *
   * @example
   * Stream.of({ n: 1 }, { n: 3 }).groupBy([], { average: agg.average('n') }).first(); // { average: 2 }
   */
  average: /* @__PURE__ */ aggregator('average'),
  /**
   * The least value of a key.
   *
   * @example
   * Stream.of({ n: 1 }, { n: 3 }).groupBy([], { min: agg.min('n') }).first(); // { min: 1 }
   */
  min: /* @__PURE__ */ aggregator('min'),
  /**
   * The greatest value of a key.
   *
   * @example
   * Stream.of({ n: 1 }, { n: 3 }).groupBy([], { max: agg.max('n') }).first(); // { max: 3 }
   */
  max: /* @__PURE__ */ aggregator('max'),
};
