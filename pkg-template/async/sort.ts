import { isThenable } from '../host/values.js';

type Compare = (a: unknown, b: unknown) => number | PromiseLike<number>;

async function mergeSort(items: unknown[], compare: Compare): Promise<unknown[]> {
  if (items.length < 2) return items;
  const left = await mergeSort(items.slice(0, items.length >> 1), compare);
  const right = await mergeSort(items.slice(items.length >> 1), compare);
  const merged: unknown[] = [];
  let [l, r] = [0, 0];
  while (l < left.length && r < right.length) {
    merged.push((await compare(left[l], right[r])) > 0 ? right[r++] : left[l++]);
  }
  return merged.concat(left.slice(l), right.slice(r));
}

/** The native sort cannot wait, so it gives way to a merge sort as soon as a comparison is a promise. */
export async function sortAwaiting(items: unknown[], compare: Compare): Promise<unknown[]> {
  let promised: PromiseLike<number> | undefined;
  try {
    return items.slice().sort((a, b) => {
      const order = compare(a, b);
      if (!isThenable(order)) return order;
      promised = order;
      throw promised;
    });
  } catch (error) {
    if (promised === undefined) throw error;
  }
  await promised;
  const sorted = await mergeSort(
    items.filter((item) => item !== undefined),
    compare,
  );
  return sorted.concat(items.filter((item) => item === undefined));
}
