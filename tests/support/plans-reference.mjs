// Runs a plan step by step, as written, on plain generators.
import { compareForOrder, evaluate, oneOrderedKind, passes, sameKey, statistics } from './plans-values.mjs';

const ITEM = { op: 'col', path: [] };

function accumulator(method, key = ITEM) {
  if (method === 'count') {
    let count = 0;
    return { add: () => count++, result: () => count };
  }
  const { add, result } = statistics[method](key);
  return {
    add(item, index) {
      const value = evaluate(key, item, index);
      if (value !== null) add(value);
    },
    result,
  };
}

/** As in a Map, the key -0 is kept as 0. */
const asKey = (value) => (value === 0 ? 0 : value);

export const referenceOperators = {
  *where(items, [condition]) {
    for (const item of items) if (passes(condition, item)) yield item;
  },
  *whereNull(items, [field]) {
    for (const item of items) if (evaluate(field, item) === null) yield item;
  },
  *whereNotNull(items, [field]) {
    for (const item of items) if (evaluate(field, item) !== null) yield item;
  },
  *map(items, [expression]) {
    for (const item of items) yield evaluate(expression, item);
  },
  *select(items, fields) {
    for (const item of items) yield Object.fromEntries(fields.map((field) => [field, evaluate(field, item)]));
  },
  *take(items, [count]) {
    let taken = 0;
    if (count === 0) return;
    for (const item of items) {
      yield item;
      if (++taken === count) return;
    }
  },
  *drop(items, [count]) {
    let index = 0;
    for (const item of items) if (index++ >= count) yield item;
  },
  *tap(items, _, seen) {
    for (const item of items) {
      seen.push(item);
      yield item;
    }
  },
  *distinct(items, [key]) {
    const met = [];
    for (const item of items) {
      const value = evaluate(key, item);
      if (met.some((other) => sameKey(other, value))) continue;
      met.push(value);
      yield item;
    }
  },
  *orderBy(items, args) {
    const keys = args.map((argument) => argument.desc ?? argument);
    const checks = keys.map(oneOrderedKind);
    const entries = Array.from(items, (item, position) => ({
      item,
      values: keys.map((key, index) => checks[index](evaluate(key, item, position))),
    }));
    const compare = (left, right) =>
      args
        .map(({ desc }, index) =>
          compareForOrder(left.values[index], right.values[index], desc !== undefined),
        )
        .find((order) => order !== 0) ?? 0;
    for (const { item } of entries.sort(compare)) yield item;
  },
  *groupBy(items, [fields, { aggregates }]) {
    const groups = [];
    let position = 0;
    for (const item of items) {
      const values = fields.map((field) => evaluate(field, item));
      let group = groups.find((known) => known.values.every((value, index) => sameKey(value, values[index])));
      if (!group) {
        group = { values, accumulators: aggregates.map(([, method, key]) => accumulator(method, key)) };
        groups.push(group);
      }
      for (const { add } of group.accumulators) add(item, position);
      position++;
    }
    for (const { values, accumulators } of groups) {
      yield Object.fromEntries([
        ...fields.map((field, index) => [field, values[index]]),
        ...aggregates.map(([name], index) => [name, accumulators[index].result() ?? null]),
      ]);
    }
  },
};

function finish(items, { method, args: [key] }, seen) {
  if (method === 'toArray') return [...items];
  if (method === 'first') return items.next().value;
  if (method === 'last') return [...items].at(-1);
  if (method === 'loop') {
    for (const item of items) seen.push(item);
    return undefined;
  }
  if (method === 'toGroups') {
    const groups = [];
    for (const item of items) {
      const value = evaluate(key, item);
      const group = groups.find(([known]) => sameKey(known, value));
      if (group) group[1].push(item);
      else groups.push([asKey(value), [item]]);
    }
    return new Map(groups);
  }
  const { add, result } = accumulator(method, key);
  for (const item of items) add(item);
  return result();
}

/** Gives `{ seen, result }` or `{ seen, error }`, as `runPlan` does. */
export function runReference(source, { steps, terminal }) {
  const seen = [];
  const items = steps.reduce(
    (upstream, { method, args }) => referenceOperators[method](upstream, args, seen),
    source[Symbol.iterator](),
  );
  try {
    return { seen, result: finish(items, terminal, seen) };
  } catch (error) {
    return { seen, error };
  }
}
