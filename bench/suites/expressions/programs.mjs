import { engineSetting, programText, siteNumbers } from '../../harness/program.mjs';
import { PACKAGE_DIRECTORY } from '../../harness/results.mjs';

const MILLRACE = `import { AsyncStream, Stream, agg, col, configure, desc } from '${PACKAGE_DIRECTORY}/index.js';`;

const CONTENDERS = {
  hand: { role: 'limit' },
  millrace: { role: 'subject', imports: MILLRACE },
  callbacks: { role: 'variant', imports: MILLRACE },
  'sort-slice': { role: 'peer' },
  remeda: { role: 'peer', imports: "import * as R from 'remeda';" },
  lodash: { role: 'peer', imports: "import _ from 'lodash';" },
  arquero: { role: 'peer', imports: "import * as aq from 'arquero';" },
};

const TYPED_ARRAYS = [
  'Float64',
  'Int32',
  'Float32',
  'Uint32',
  'Int16',
  'Uint16',
  'Int8',
  'Uint8',
  'Uint8Clamped',
];

export const typedSources = TYPED_ARRAYS.map((kind) => kind.toLowerCase());

const SOURCES = {
  ...Object.fromEntries(
    TYPED_ARRAYS.map((kind) => [kind.toLowerCase(), `inputs.typedNumbers(${kind}Array, size)`]),
  ),
  objects: 'inputs.orders(size, 20)',
  'many-groups': 'inputs.orders(size, 10_000)',
};

export function callSiteContenders({ bodies, engine, isAsync }, source, siteCount) {
  const sites = siteNumbers(siteCount).map(bodies);
  return Object.keys(sites[0]).map((name) => {
    const { role, imports } = CONTENDERS[name];
    const program = programText({
      preamble: [
        "import * as inputs from '#suites/expressions/inputs.mjs';",
        imports,
        imports === MILLRACE && engineSetting(engine),
      ],
      input: { source: SOURCES[source] },
      bodies: sites.map((site) => site[name]),
      isAsync,
    });
    return { name, role, program };
  });
}
