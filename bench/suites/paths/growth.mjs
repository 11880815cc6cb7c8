import { best, isNamed, isPeer, isSubject } from '../../harness/comparison.mjs';

export const FEW = 10;
export const MANY = 10_000;
export const MOST = 10_000_000;

const costGrowth = (many, most, matches) =>
  best(most, matches)?.cost / MOST / (best(many, matches)?.cost / MANY);

/**
 * For each path measured at both larger sizes, worst first: how much the cost an item grew for millrace (`own`) and
 * for the peer that is fastest at the larger size. Caches and the collector slow every library down, so `excess` is
 * only the growth beyond the peer's.
 */
export function growths(rows) {
  return [...Map.groupBy(rows, (row) => `${row.case}, ${row.source}`)]
    .flatMap(([name, sameRows]) => {
      const [many, most] = [MANY, MOST].map((size) => sameRows.find((row) => row.size === size));
      if (!many || !most) return [];
      const own = costGrowth(many, most, isSubject);
      const peer = costGrowth(many, most, isNamed(best(most, isPeer)?.name));
      return Number.isNaN(own) ? [] : { name, own, peer, excess: own / Math.max(peer || 1, 1) };
    })
    .sort((a, b) => b.excess - a.excess);
}
