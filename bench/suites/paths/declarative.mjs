import { adding, inOrder, piped } from './notation.mjs';

/** millrace's step beside the peers' `filter` or `map` with the callback that means the same. */
const like =
  (method) =>
  (step, body, peers = 'array lazy.js') => ({
    millrace: `$.${step}`,
    [peers]: `$.${method}((x) => ${body})`,
    'iter-ops': piped(`${method}((x) => ${body})`),
  });
const likeFilter = like('filter');
const likeMap = like('map');

const BY_LEVEL = '(a, b) => b.level - a.level';
const TABLE = 'new Map(inputs.stations.map((row) => [row.station, row]))';
const SUMMARY =
  '(rows, station) => ({ station, total: _.sumBy(rows, (x) => x.level), top: _.maxBy(rows, (x) => x.level).level })';
const JOINED = '({ ...x, site: table.get(x.station) ?? null })';
const withTable = (code) => `((table) => ${code})(${TABLE})`;

export const declarative = {
  where: ['rows', likeFilter("where('level', '>', 400)", 'x.level > 400')],
  'where-text': ['rows', likeFilter("where('station', 'startsWith', 'st1')", "x.station.startsWith('st1')")],
  'where-in': [
    'rows',
    likeFilter("where('station', 'in', ['st1', 'st2'])", "x.station === 'st1' || x.station === 'st2'"),
  ],
  whereNull: ['gappyRows', likeFilter("whereNull('note')", 'x.note == null')],
  whereNotNull: ['gappyRows', likeFilter("whereNotNull('note')", 'x.note != null')],
  'filter-expression': [
    'typed',
    likeFilter('filter(col().between(200, 700))', 'x >= 200 && x <= 700', 'array iterare'),
  ],
  'map-expression': [
    'rows',
    likeMap("map(col('level').mul(2).add(col('id')))", 'x.level * 2 + x.id'),
    adding('x'),
  ],
  select: ['rows', likeMap("select('station', 'level')", '({ station: x.station, level: x.level })')],
  orderBy: [
    'rows',
    { millrace: "$.orderBy(desc('level'))", array: `$.toSorted(${BY_LEVEL})` },
    inOrder('x.id'),
  ],
  'orderBy-take': [
    'rows',
    {
      millrace: "$.orderBy(desc('level')).limit(5)",
      remeda: `R.takeFirstBy($, 5, [(x) => x.level, 'desc']).sort(${BY_LEVEL})`,
    },
    inOrder('x.level'),
  ],
  groupBy: [
    'rows',
    {
      millrace: "$.groupBy('station', { total: agg.sum('level'), top: agg.max('level') })",
      lodash: `_.map(_.groupBy($, (x) => x.station), ${SUMMARY})`,
    },
    inOrder('x.total + x.top'),
  ],
  lookup: [
    'rows',
    {
      millrace: "$.lookup(inputs.stations, { on: 'station', as: 'site' })",
      hand: { before: `const table = ${TABLE};`, item: JOINED },
      'lazy.js iterare': withTable(`$.map((x) => ${JOINED})`),
      'iter-ops': withTable(piped(`map((x) => ${JOINED})`)),
    },
    // Keeping the row stops the compiler from leaving it unbuilt.
    { fold: 'sum + (inputs.stations.latest = x).site.region.length' },
  ],
};
