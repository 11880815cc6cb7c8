import { engineSetting, programText } from '../../harness/program.mjs';
import { millraceImports } from './imports.mjs';

const SHARED = `import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { tables } from '#suites/io/documents.mjs';
import { outputPath, rowsFilling } from '#suites/io/written-files.mjs';
export { answerOf } from '#suites/io/written-files.mjs';`;

const BATCH_ROWS = 500;

// PapaParse has no streaming writer, and csv-stringify's is slower than its synchronous one on batches.
export const inBatches = (textOfBatch) => `await pipeline(function* () {
    for (let start = 0; start < rows.length; start += ${BATCH_ROWS}) {
      const batch = rows.slice(start, start + ${BATCH_ROWS});
      yield ${textOfBatch};
    }
  }, createWriteStream(path));`;

// The peers are spared the guard against spreadsheet formulas, which millrace keeps on by default.
export const writers = (engine) => [
  {
    name: 'csv-stringify',
    role: 'peer',
    preamble: [
      "import { stringify } from 'csv-stringify/sync';",
      'const cast = { date: (date) => date.toISOString(), boolean: String };',
    ],
    statements: inBatches('stringify(batch, { header: start === 0, columns: Object.keys(rows[0]), cast })'),
  },
  {
    name: 'papaparse',
    role: 'peer',
    preamble: ["import Papa from 'papaparse';"],
    statements: inBatches("Papa.unparse(batch, { header: start === 0, newline: '\\n' }) + '\\n'"),
  },
  {
    name: 'millrace',
    role: 'subject',
    preamble: [millraceImports('writeCsv'), engineSetting(engine)],
    statements: 'await Stream.from(rows).to(writeCsv(path));',
  },
];

export const writingContenders = (source, engine) =>
  writers(engine).map(({ name, role, preamble, statements }) => ({
    name,
    role,
    isNodeOnly: true,
    program: programText({
      preamble: [SHARED, ...preamble],
      input: { rows: `rowsFilling(tables['${source}'], size)`, path: 'outputPath()' },
      bodies: [`${statements}\n  return path;`],
      isAsync: true,
    }),
  }));
