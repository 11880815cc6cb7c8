import { programText } from '../../harness/program.mjs';
import { millraceImports } from './imports.mjs';

const READER = "readCsv(path, { types: { amount: 'number' } })";

/** Each counts the rows of the text table, one with the work pushed down and one with every row an object. */
export const memoryCases = {
  'memory-group': `return ${READER}.where('amount', '>=', 0).groupBy('city', { rows: agg.count() }).sum('rows');`,
  'memory-rows': `let count = 0;
  await ${READER}.forEach((row) => { count++; globalThis.lastRow = row; });
  return count;`,
};

const program = (imports, body) =>
  programText({
    preamble: ["import { manifestOf, pathOf } from '#suites/io/paths.mjs';", imports],
    input: { path: "pathOf('text', size, 'csv')" },
    bodies: [body],
    isAsync: true,
  });

// Bare Node reads no data: it answers with the count that was noted when the file was written.
const bareNode = program(
  "import { readFileSync } from 'node:fs';",
  "return JSON.parse(readFileSync(manifestOf(path), 'utf8')).records;",
);

export const memoryContenders = (body) => [
  { name: 'bare', role: 'limit', program: bareNode },
  { name: 'millrace', role: 'subject', program: program(millraceImports('readCsv'), body) },
];
