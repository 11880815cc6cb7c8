// Finds misspelt names in the option `columns`, which would otherwise be written as empty columns.
import { describe } from '../../describe.js';
import { MillraceError } from '../../errors.js';

const MOST_NAMES_SHOWN = 20;
/** Shorter names are often one letter apart on purpose. */
const SHORTEST_WITH_TYPO = 4;

export function shownNames(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMES_SHOWN).map(describe).join(', ');
  return names.length > MOST_NAMES_SHOWN ? `${shown}, …` : shown;
}

const essence = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** Equal but for a letter that is added, left out, changed, or swapped with the next. */
function isTypo(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  const matchesAfter = (inX: number, inY: number): boolean =>
    x.slice(inX) === y.slice(inY) && !/\d/.test(x.slice(0, inX) + y.slice(0, inY));
  const isSwap = x[0] === y[1] && x[1] === y[0] && matchesAfter(2, 2);
  return isSwap || matchesAfter(1, 0) || matchesAfter(0, 1) || matchesAfter(1, 1);
}

const resembles = (a: string, b: string): boolean =>
  a === b || (Math.max(a.length, b.length) >= SHORTEST_WITH_TYPO && isTypo(a, b));

function noSuchField(column: string, hint: string): MillraceError {
  return new MillraceError(
    'UNKNOWN_FIELD',
    `writeCsv() found no field ${describe(column)} for the option columns. ${hint} For an empty column, give the ` +
      'rows that field as null.',
  );
}

/**
 * Rows may well lack an optional field, even all those of a run. So a name that no row has counts as misspelt only if
 * the first row has a field much like it that is not written, or the source declares its fields.
 */
export class ColumnCheck {
  /** Each column that no row has had yet, with a hint at what was meant. */
  private readonly suspects = new Map<string, string>();

  constructor(columns: readonly string[], first: object, declared: readonly string[] | undefined) {
    const written = new Set(columns);
    const unwritten = Object.keys(first).filter((name) => !written.has(name));
    const essences = unwritten.map(essence);
    for (const column of columns.filter((name) => !(name in first))) {
      const wanted = essence(column);
      const similar = unwritten[essences.findIndex((name) => resembles(name, wanted))];
      if (similar !== undefined) this.suspects.set(column, `Is it ${describe(similar)}?`);
      else if (declared?.includes(column) === false)
        this.suspects.set(column, `The fields are ${shownNames(declared)}.`);
    }
  }

  see(row: object): void {
    if (this.suspects.size === 0) return;
    for (const column of this.suspects.keys()) if (column in row) this.suspects.delete(column);
  }

  finish(): void {
    for (const [column, hint] of this.suspects) throw noSuchField(column, hint);
  }
}
