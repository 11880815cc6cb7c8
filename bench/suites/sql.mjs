import { isLimit, isPeer, isSubject } from '../harness/comparison.mjs';
import { flatMemory, speedAtLeast, target, timeAtMost } from '../harness/targets.mjs';
import { prepareTables } from './sql/databases.mjs';
import { queries, queryContenders } from './sql/queries.mjs';
import { loadContenders, streamContenders } from './sql/transfers.mjs';

export { cleanUp } from './sql/databases.mjs';

const [WARM_UP_ROWS, LOADED_ROWS, ROWS, MANY_ROWS] = [10_000, 100_000, 1_000_000, 10_000_000];
// Node 24 lets the young generation grow to 128 MB in any long run, which would hide what the rows take.
const SMALL_NURSERY = '--max-semi-space-size=16';
const ONCE = [{ size: WARM_UP_ROWS, callsPerSite: 1 }];

const scenario = (source, size, fields) => ({
  source,
  size,
  sites: 1,
  inDefaultRun: size <= ROWS && fields.measure !== 'memory',
  prepare: () => prepareTables(source, fields.case === 'load' ? [] : [WARM_UP_ROWS, size]),
  ...fields,
});

function scenariosOf(source) {
  const streams = streamContenders[source];
  return [
    ...Object.entries(queries).map(([name, query]) =>
      scenario(source, ROWS, {
        case: name,
        measure: 'warm',
        isAsync: source === 'postgres',
        warmUp: [{ size: WARM_UP_ROWS, callsPerSite: query.isIndexed ? 5000 : 20 }],
        contenders: queryContenders(source, query),
      }),
    ),
    ...[ROWS, MANY_ROWS].flatMap((size) => [
      scenario(source, size, {
        case: 'stream',
        measure: 'long',
        items: size,
        warmUp: ONCE,
        contenders: streams,
      }),
      scenario(source, size, {
        case: 'memory',
        measure: 'memory',
        nodeFlags: [SMALL_NURSERY],
        contenders: streams.filter(isSubject),
      }),
    ]),
    scenario(source, LOADED_ROWS, {
      case: 'load',
      measure: 'long',
      items: LOADED_ROWS,
      warmUp: ONCE,
      contenders: loadContenders(source),
    }),
  ];
}

export const scenarios = ['sqlite', 'postgres'].flatMap(scenariosOf);

const isQuery = (isIndexed) => (row) =>
  row.case in queries && Boolean(queries[row.case].isIndexed) === isIndexed;
const onPostgres = (name) => (row) => row.source === 'postgres' && row.case === name;

export const targets = [
  target(
    'a query that scans 1,000,000 rows, against hand-written SQL',
    isQuery(false),
    isLimit,
    timeAtMost(1.1, 'worst case'),
  ),
  target(
    'a query that an index answers, against the same',
    isQuery(true),
    isLimit,
    timeAtMost(1.1, 'worst case'),
  ),
  target(
    'streaming 10,000,000 rows from PostgreSQL, against pg-query-stream',
    (row) => onPostgres('stream')(row) && row.size === MANY_ROWS,
    isPeer,
    speedAtLeast(1, 'worst case'),
  ),
  target(
    'peak memory, 1,000,000 to 10,000,000 rows, with the young generation capped',
    onPostgres('memory'),
    isSubject,
    flatMemory,
  ),
  target(
    '`db.into` PostgreSQL, against row-by-row inserts',
    onPostgres('load'),
    isPeer,
    speedAtLeast(10, 'worst case'),
  ),
];
