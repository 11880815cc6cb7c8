import { engineSetting, programText } from '../../harness/program.mjs';
import { millraceImports } from '../io/imports.mjs';
import { inBatches, writers } from '../io/writing.mjs';

const SHARED = `import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { outputPath } from '#suites/io/written-files.mjs';
import * as inputs from '#suites/paths/inputs.mjs';
export { answerOf } from '#suites/io/written-files.mjs';`;

const batched = (text) => [{ name: 'node', role: 'peer', preamble: [], statements: inBatches(text) }];
const JSON_LINES = 'batch.map((row) => JSON.stringify(row))';

const WRITERS = {
  writeCsv: ['rows', writers().filter(({ role }) => role === 'peer')],
  writeNdjson: ['rows', batched(`${JSON_LINES}.join('\\n') + '\\n'`)],
  writeJson: [
    'rows',
    batched(
      `(start === 0 ? '[\\n' : ',\\n') + ${JSON_LINES}.join(',\\n') + (start + batch.length === size ? '\\n]\\n' : '')`,
    ),
  ],
  writeLines: ['words', batched("batch.join('\\n') + '\\n'")],
};

// Both start from an array, as the peers do.
const STREAMS = { target: 'Stream', 'async-target': 'AsyncStream' };

export const writerPaths = Object.entries(WRITERS).flatMap(([writer, [input, peers]]) =>
  Object.entries(STREAMS).map(([through, stream]) => ({
    name: writer,
    through,
    isAsync: true,
    contendersOn: (engine) =>
      [
        ...peers,
        {
          name: 'millrace',
          role: 'subject',
          preamble: [millraceImports(writer), engineSetting(engine)],
          statements: `await ${stream}.from(rows).to(${writer}(path));`,
        },
      ].map(({ name, role, preamble, statements }) => ({
        name,
        role,
        program: programText({
          preamble: [SHARED, ...preamble],
          input: { rows: `inputs.${input}(size)`, path: 'outputPath()' },
          bodies: [`${statements}\n  return path;`],
          isAsync: true,
        }),
      })),
  })),
);
