// Every public path. A scenario's `case` is the member, and its `source` is the interface that consumes it.
import { costRatio, isPeer } from '../harness/comparison.mjs';
import { markdownTable, times } from '../harness/format.mjs';
import { ratioTable } from '../harness/report.mjs';
import { chainPaths } from './paths/chains.mjs';
import { FEW, growths, MANY, MOST } from './paths/growth.mjs';
import { readerPaths } from './paths/readers.mjs';
import { writerPaths } from './paths/writers.mjs';

// Long enough for millrace to give a site its own loop, as in the sync suite.
const WARM_UP_ITEMS = 140_000;
const WARM_UP_LIMIT_MS = 150;
const SINGLE_SAMPLE_ABOVE_MS = 100;

// A whole run at ten million items would take half an hour, so there only these go through every interface.
const AT_FULL_BREADTH = /^(map|lookup|readCsv|write.*)$/;
// Nor do these run there asynchronously: a near twin of each does, or the platform's streams take most of the time.
const SLOW_WHEN_ASYNC =
  `pipe where-text where-in whereNotNull sort toMap average every reduce-unseeded tee-fold tee-unique
  takeUntil map-unordered flatMap-concurrent forEach-concurrent from-promise from-web-stream toReadableStream
  to-teed-target to-web-writable`.split(/\s+/);

function isExtraAtMost(name, through, isAsync) {
  if (AT_FULL_BREADTH.test(name)) return false;
  return !through.endsWith('terminal') || (isAsync && SLOW_WHEN_ASYNC.includes(name));
}

function scenarioOf({ name, through, isAsync, isQuick, prepare, contendersOn }, size, engine) {
  const warmUpSize = Math.min(size, MANY);
  const callsPerSite = WARM_UP_ITEMS / (isQuick ? 1 : warmUpSize);
  return {
    measure: size === MOST ? 'long' : 'warm',
    case: engine === 'wasm' ? `${name}-wasm` : name,
    source: through,
    size,
    sites: 1,
    engine,
    items: isQuick ? undefined : size,
    isAsync,
    warmUp: [{ size: warmUpSize, callsPerSite, limitMs: WARM_UP_LIMIT_MS }],
    pace: 'brisk',
    singleSampleAboveMs: SINGLE_SAMPLE_ABOVE_MS,
    screeningSize: size === MOST ? MANY : undefined,
    nodeFlags: ['--max-old-space-size=8192'],
    inDefaultRun: size === MANY,
    isExtra: size === MOST && isExtraAtMost(name, through, isAsync),
    prepare: prepare && (() => [warmUpSize, size].forEach(prepare)),
    contenders: contendersOn(engine === 'wasm' ? engine : undefined).map((contender) => ({
      ...contender,
      isNodeOnly: true,
    })),
  };
}

const paths = [...chainPaths, ...readerPaths, ...writerPaths];

export const scenarios = ['auto', 'wasm'].flatMap((engine) =>
  [FEW, MANY, MOST].flatMap((size) =>
    paths.filter(({ isQuick }) => !isQuick || size === FEW).map((path) => scenarioOf(path, size, engine)),
  ),
);

export { targets } from './paths/targets.mjs';

export function sectionsOf(rows) {
  const slowness = (row) => costRatio(row, isPeer) || 0;
  const rankings = [
    ...Map.groupBy(rows, ({ engine, size }) => `engine ${engine}, ${size.toLocaleString('en-US')} items`),
  ];
  const grown = growths(rows).map(({ name, own, peer, excess }) => [name, ...[own, peer, excess].map(times)]);
  return [
    ...rankings.flatMap(([title, group]) => [
      `## Worst first: ${title}`,
      ratioTable(group.toSorted((a, b) => slowness(b) - slowness(a))),
    ]),
    '## Growth of the cost an item, from 10,000 to 10,000,000',
    grown.length > 0
      ? markdownTable(['Case, source', 'millrace', 'Fastest peer', 'Excess'], grown)
      : 'This needs both sizes; `--report` joins separate runs.',
  ];
}
