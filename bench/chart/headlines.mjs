import { largeArraysAndRanges } from '../suites/sync/targets.mjs';

const of = (name, size) => (row) => row.case === name && row.size === size;
const atEightSites = (name, size) => (row) => of(name, size)(row) && row.sites === 8;
const file = (name) => of(name, 100_000_000);

/** Each bar's suite, its label, and the rows whose geometric mean it shows. */
export const headlines = [
  ['sync', 'Callback pipelines', largeArraysAndRanges],
  [
    'async',
    'Async map, filter, map',
    (row) => row.case === 'three-steps' && row.sites === 8 && row.size >= 1_000,
  ],
  ['expressions', 'Top 10 of a million objects', atEightSites('top-ten', 1_000_000)],
  ['expressions', 'groupBy on a million objects', atEightSites('group-by', 1_000_000)],
  ['io', 'CSV, where and groupBy', file('csv-where-group')],
  ['io', 'CSV, every row typed', file('csv-typed')],
  ['io', 'NDJSON, where and select', file('ndjson-where-select')],
  ['io', 'Elements of a JSON array', file('json-elements')],
  ['io', 'Lines of a log', file('lines-callback')],
  ['io', 'Writing CSV', file('write-csv')],
];
