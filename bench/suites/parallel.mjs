// `parallel` against the same chain on one thread. Each call starts its own workers.
import { best, isSubject } from '../harness/comparison.mjs';
import { figure } from '../harness/format.mjs';
import { programText } from '../harness/program.mjs';
import { PACKAGE_DIRECTORY } from '../harness/results.mjs';
import { speedAtLeast, target } from '../harness/targets.mjs';
import { tables } from './io/documents.mjs';
import { ensureFile } from './io/files.mjs';
import { millraceImports } from './io/imports.mjs';
import { MEDIUM, SMALL } from './io/sizes.mjs';

const GIGABYTE = 1_000_000_000;
const MOST_EXTRA_MS = 5;

function contender(name, role, source, wrap) {
  const { key, amount, extension } = tables[source];
  const [field, total] = [key, amount].map((column) => JSON.stringify(column));
  const groups = `readCsv(path, { types: { ${total}: 'number' } }).groupBy(${field}, { total: agg.sum(${total}), rows: agg.count() })`;
  const program = programText({
    preamble: [
      "import { pathOf } from '#suites/io/paths.mjs';",
      millraceImports('readCsv'),
      `import { parallel } from '${PACKAGE_DIRECTORY}/parallel.js';`,
    ],
    input: { path: `pathOf('${source}', size, '${extension}')` },
    // The last bits of a sum may differ.
    bodies: [
      `return ${wrap(groups)}.map((group) => ({ ...group, total: group.total.toPrecision(8) })).toArray();`,
    ],
    isAsync: true,
  });
  return { name, role, isNodeOnly: true, program };
}

const scenario = (source, size) => ({
  measure: 'long',
  case: 'csv-group',
  source,
  size,
  sites: 1,
  isAsync: true,
  // One call at full size puts a large file in the page cache for both. A small input is timed cold:
  // the first of its samples loads the module that divides work.
  warmUp: size === GIGABYTE ? [{ size, callsPerSite: 1 }] : [],
  inDefaultRun: size < GIGABYTE,
  prepare: () => ensureFile(source, tables[source], size),
  contenders: [
    contender('one thread', 'variant', source, (chain) => chain),
    contender('millrace', 'subject', source, (chain) => `parallel(${chain}, { workers: 2 })`),
  ],
});

export const scenarios = ['text', 'quoted'].flatMap((source) =>
  [SMALL, MEDIUM, GIGABYTE].map((size) => scenario(source, size)),
);

const isSequential = ({ role }) => role === 'variant';

export const targets = [
  target(
    '`groupBy` on a 1 GB CSV with 2 workers, against one thread',
    ({ size }) => size === GIGABYTE,
    isSequential,
    speedAtLeast(1.6, 'worst case'),
  ),
  target('a small input, over the sequential run', ({ size }) => size < GIGABYTE, isSequential, {
    goal: `at most ${MOST_EXTRA_MS} ms`,
    judge(rows) {
      const extra = Math.max(...rows.map((row) => best(row, isSubject).cost - best(row, isSequential).cost));
      return { measured: `${figure(extra)} ms`, met: extra <= MOST_EXTRA_MS };
    },
  }),
];
