import { programText, siteNumbers } from '../../harness/program.mjs';
import { seededRandom } from '../../harness/random.mjs';
import { contenders } from '../sync/contenders.mjs';

// lodash is left out: its lazy chains give another answer than all these where a filter stands on both sides of a take.
const RIVALS = ['hand', 'millrace', 'array', 'lazy.js', 'iterare'];
const FEW_PIPELINES = 8;
// The peers' loops are shared by all the pipelines, and so are warm long before millrace's.
const PEER_WARM_UP_MS = 1_500;

// As in the sync suite, each callback holds its pipeline's number `k`.
const STEPS = [
  (k) => ({ operation: 'map', body: `x + ${k}` }),
  (k) => ({ operation: 'map', body: `(x * 3 + ${k}) & 65535` }),
  (k) => ({ operation: 'map', body: `x ^ ${k}` }),
  (k) => ({ operation: 'filter', body: `(x + ${k}) % 7 !== 0` }),
  (k) => ({ operation: 'filter', body: `x > ${k}` }),
];
const OCCASIONAL_STEPS = [
  (k) => ({ operation: 'flatMap', body: `[x, x + ${k}]` }),
  (k) => ({ operation: 'take', count: 500 + (k % 400) }),
];

function randomPipelines(count) {
  const random = seededRandom(0x7f4a7c15);
  const below = (end) => Math.floor(random() * end);
  return siteNumbers(count).map((k) => {
    const steps = Array.from({ length: 2 + below(5) }, () => STEPS[below(STEPS.length)](k));
    if (random() < 0.3)
      steps.splice(below(steps.length), 0, OCCASIONAL_STEPS[below(OCCASIONAL_STEPS.length)](k));
    return [...steps, { operation: 'reduce', body: `sum + x + ${k}` }];
  });
}

/** The contenders for an application of `count` pipelines, and millrace on the same ones a few at a time. */
export function applicationContenders(count) {
  const pipelines = randomPipelines(count);
  const programOf = ({ imports, write }, measurement) =>
    programText({
      preamble: [
        "import * as inputs from '#suites/sync/inputs.mjs';",
        "import { inGroups, together } from '#suites/endurance/application.mjs';",
        imports,
        `export const measure = (settings) => ${measurement};`,
      ],
      input: { source: 'inputs.numbers(size)' },
      bodies: pipelines.map((steps) => write('array', steps)),
    });
  const rivals = contenders.filter(({ name }) => RIVALS.includes(name));
  const millrace = rivals.find(({ role }) => role === 'subject');
  return [
    ...rivals.map((rival) => ({
      name: rival.name,
      role: rival.role,
      program: programOf(
        rival,
        `together(sites, createInput, settings, ${rival.role === 'peer' ? PEER_WARM_UP_MS : Infinity})`,
      ),
    })),
    {
      name: 'few-at-a-time',
      role: 'variant',
      program: programOf(millrace, `inGroups(import.meta.url, ${FEW_PIPELINES}, settings)`),
    },
  ];
}
