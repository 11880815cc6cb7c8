import { best, isLimit, isNamed, isPeer, isSubject } from '../../harness/comparison.mjs';
import { figure } from '../../harness/format.mjs';
import { flatMemory, speedAtLeast, target } from '../../harness/targets.mjs';
import { queries } from './queries.mjs';
import { LARGE, SMALL } from './sizes.mjs';

const MB_ABOVE_BARE_NODE = 64;

const isUdsv = isNamed('udsv', 'udsv-whole');
const isMemory = ({ measure }) => measure === 'memory';

const large = (name, sources) => (scenario) =>
  scenario.size === LARGE && scenario.case === name && (sources?.includes(scenario.source) ?? true);

const either = (first, second) => (scenario) => first(scenario) || second(scenario);

const SMALL_CASES = [...Object.keys(queries), 'csv-typed-string', 'csv-text-string'];
const isSmallInput = ({ case: name, source, size }) =>
  size === SMALL && SMALL_CASES.includes(name) && (source === 'text' || !name.startsWith('csv'));

function judgeAboveBareNode(rows) {
  const extra = Math.max(...rows.map((row) => best(row, isSubject).cost - best(row, isLimit).cost));
  return { measured: `${figure(extra)} MB`, met: extra < MB_ABOVE_BARE_NODE };
}

const faster = (measure, covers, against, factor) =>
  target(measure, covers, against, speedAtLeast(factor, 'worst case'));

export const targets = [
  faster(
    'CSV, selective `where` then a sum or `groupBy`, against uDSV',
    either(large('csv-where-group'), large('csv-where-sum', ['numeric', 'text'])),
    isUdsv,
    5,
  ),
  faster('CSV, every row as a typed object, against uDSV', large('csv-typed'), isUdsv, 2),
  faster('CSV, every row as text, against uDSV', large('csv-text'), isUdsv, 1.5),
  faster(
    'CSV, every row of the text table, against PapaParse, d3-dsv and csv-parse',
    either(large('csv-typed', ['text']), large('csv-text', ['text'])),
    isNamed('papaparse', 'd3-dsv', 'csv-parse'),
    1,
  ),
  faster(
    'NDJSON, `where` and `select`, against readline and split2',
    large('ndjson-where-select'),
    isPeer,
    3,
  ),
  faster('NDJSON, whole records, against the same', large('ndjson-records'), isPeer, 1),
  faster(
    'elements of a JSON array, against @streamparser/json and stream-json',
    large('json-elements'),
    isPeer,
    4,
  ),
  faster('lines with a callback, against readline and split2', large('lines-callback'), isPeer, 2),
  faster('lines with `contains`, against the same', large('lines-contains'), isPeer, 4),
  faster(
    '`writeCsv`, against csv-stringify and PapaParse',
    large('write-csv', ['numeric', 'quoted']),
    isPeer,
    2,
  ),
  faster('inputs of 1 KB, against the fastest peer', isSmallInput, isPeer, 1),
  target('peak memory, 200 MB to 2 GB', isMemory, isLimit, flatMemory),
  target('the same, above bare Node', isMemory, isLimit, {
    goal: `under ${MB_ABOVE_BARE_NODE} MB`,
    judge: judgeAboveBareNode,
  }),
];
