// Tells a comparator, as in `orderBy((a, b) => a.n - b.n)`, from a key that takes the item and its index.

type Callback = (item: unknown, second: unknown) => unknown;

/** Whether the first thing that it does with its second argument is to read a field which numbers lack. */
function takesTwoRows(callback: Callback, item: unknown): boolean {
  let readsField = false;
  const get = (_: object, name: string | symbol): never => {
    readsField ||= typeof name === 'string' && !(name in Number.prototype);
    throw null;
  };
  try {
    callback(item, new Proxy({}, { get }));
  } catch {
    // The call has been cut short, and has told what it can.
  }
  return readsField;
}

/**
 * Given an index for a row, a comparator that subtracts gives NaN, and one that compares mostly -1. Only such a result
 * for the first item costs a second call.
 */
export function refusingComparator(key: unknown): unknown {
  if (typeof key !== 'function' || key.length !== 2) return key;
  const callback = (item: unknown, index: number): unknown => {
    const value = key(item, index);
    if (index === 0 && (value === -1 || Number.isNaN(value)) && takesTwoRows(key as Callback, item)) {
      throw new TypeError(
        'orderBy() needs keys, but got a function that compares two items. Use sort(compare), or give the key: ' +
          'orderBy(row => row.amount).',
      );
    }
    return value;
  };
  return callback;
}
