// Whether speed and memory last: with very many pipelines, and with ever new shapes of chain.
import { best, isNamed, isPeer, isSubject } from '../harness/comparison.mjs';
import { figure, markdownTable, times } from '../harness/format.mjs';
import { ratioTable } from '../harness/report.mjs';
import { PACKAGE_DIRECTORY } from '../harness/results.mjs';
import { FLAT_MEMORY_MB, speedAtLeast, target, timeAtMost } from '../harness/targets.mjs';
import { applicationContenders } from './endurance/pipelines.mjs';

const PIPELINES = 1_000;
const ITEMS = 1_000;
const BRIEF_SECONDS = 5;
const FULL_SECONDS = 600;
const MOST_SLOWDOWN = 1.25;

const shared = { measure: 'own', nodeFlags: ['--expose-gc'] };

const application = {
  ...shared,
  case: 'application',
  source: 'array',
  size: ITEMS,
  sites: PIPELINES,
  items: ITEMS,
  inDefaultRun: true,
  contenders: applicationContenders(PIPELINES),
};

const RANDOM_CHAINS = `import { runRandomChains } from '#suites/endurance/random-chains.mjs';
import * as millrace from '${PACKAGE_DIRECTORY}/index.js';
export const measure = (settings) => runRandomChains(millrace, settings);
`;

const randomChains = (seconds) => ({
  ...shared,
  case: 'random-chains',
  source: 'seconds',
  size: seconds,
  sites: 1,
  inDefaultRun: seconds === BRIEF_SECONDS,
  contenders: [{ name: 'millrace', role: 'subject', program: RANDOM_CHAINS }],
});

export const scenarios = [application, randomChains(BRIEF_SECONDS), randomChains(FULL_SECONDS)];

const isApplication = (scenario) => scenario.case === 'application';
const isFullRun = (scenario) => !isApplication(scenario) && scenario.size === FULL_SECONDS;

const keptMemory = {
  goal: `flat (within ${FLAT_MEMORY_MB} MB)`,
  judge([row]) {
    const { firstMb, lastMb } = best(row, isSubject);
    return {
      measured: `${figure(firstMb)} to ${figure(lastMb)} MB`,
      met: lastMb - firstMb <= FLAT_MEMORY_MB,
    };
  },
};

const keptSpeed = {
  goal: `at most ${MOST_SLOWDOWN}x the time`,
  judge([row]) {
    const { samples } = best(row, isSubject);
    const slowdown = samples.at(-1) / samples[0];
    return { measured: times(slowdown), met: slowdown <= MOST_SLOWDOWN };
  },
};

export const targets = [
  target(
    '1,000 pipelines together, against a few at a time',
    isApplication,
    isNamed('few-at-a-time'),
    timeAtMost(MOST_SLOWDOWN, 'worst case'),
  ),
  target('the same, against the fastest peer', isApplication, isPeer, speedAtLeast(1, 'worst case')),
  target('the same, memory once warm and after as long again', isApplication, isSubject, keptMemory),
  target('random chains for ten minutes, the last tenth against the first', isFullRun, isSubject, keptSpeed),
  target('the same, memory', isFullRun, isSubject, keptMemory),
];

export function sectionsOf(rows) {
  const applications = rows.filter(isApplication);
  const memory = applications
    .flatMap(({ results }) => results.filter(({ firstMb }) => firstMb))
    .map(({ name, firstMb, lastMb }) => [name, figure(firstMb), figure(lastMb)]);
  const tenths = rows
    .filter((row) => !isApplication(row))
    .flatMap(({ size, results }) =>
      results.map(({ samples, firstMb, lastMb }) => [
        size,
        ...[1e3 / samples[0], 1e3 / samples.at(-1), firstMb, lastMb].map(figure),
      ]),
    );
  return [
    '## Application',
    ratioTable(applications),
    markdownTable(['Contender', 'MB once warm', 'MB after as long again'], memory),
    '## Random chains',
    markdownTable(
      ['Seconds', 'Chains a second, first tenth', 'Last tenth', 'MB, first tenth', 'Last tenth'],
      tenths,
    ),
  ];
}
