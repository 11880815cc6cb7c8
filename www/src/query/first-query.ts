import { COLUMNS_SHOWN, type Column, type Query, type Source } from './types.js';

/** Counts by a text column that repeats in the first rows. One that does not is likely an id, with a group a row. */
export function firstQuery({ columns }: Source): Query {
  const repeats = ({ examples }: Column) => {
    const { size } = new Set(examples);
    return size > 1 && size <= examples.length * 0.75;
  };
  return {
    filters: [],
    group: columns.slice(0, COLUMNS_SHOWN).find((column) => column.type === 'string' && repeats(column)),
  };
}

export function sampleQuery({ columns }: Source): Query {
  const named = (name: string) => columns.find((column) => column.name === name) as Column;
  return {
    filters: [{ column: named('amount'), operator: '>', value: '50' }],
    group: named('city'),
    measure: { aggregate: 'sum', column: named('amount') },
  };
}
