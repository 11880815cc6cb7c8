import { engineSetting, programText } from '../../harness/program.mjs';
import { LINES, seeded, table } from '../io/documents.mjs';
import { ensureFile } from '../io/files.mjs';
import { millraceImports } from '../io/imports.mjs';
import { everyRow, queries } from '../io/queries.mjs';
import { FILE_IMPORTS, readingContenders } from '../io/reading.mjs';
import { reading } from './inputs.mjs';

// Records are short so that ten million of them fit in one string.
const objects = () => seeded((random, id) => JSON.stringify(reading(random, id)));
const csv = table(reading, {
  filter: { column: 'level', operator: '>=', value: 950 },
  key: 'station',
  amount: 'level',
});
const DOCUMENTS = {
  csv,
  lines: csv,
  ndjson: { ...LINES, extension: 'ndjson', records: objects },
  json: { extension: 'json', head: '[', separator: ',', tail: ']', records: objects },
};
const FILE_NAME = 'readings';

const everyObject = (format) => ({ format, ask: () => everyRow('row.level + row.station.length', 'last') });

// Each query by the name of its reader, without `read` or `parse`.
const QUERIES = {
  Csv: queries['csv-text'],
  'Csv-typed': queries['csv-typed'],
  'Csv-where-group': { ...queries['csv-where-group'], hasOwnTerminal: true },
  Ndjson: everyObject('ndjson'),
  Json: everyObject('json'),
  Lines: queries['lines-callback'],
};
const WAYS = {
  terminal: { medium: 'text' },
  'for-of': { medium: 'text', isLooped: true },
  target: { medium: 'text', isTargeted: true },
  'async-terminal': { medium: 'file' },
  'for-await': { medium: 'file', isLooped: true },
  'async-target': { medium: 'file', isTargeted: true },
};
const SLOW_PEERS = ['csv-parse', 'udsv-whole', 'papaparse'];

const pathOf = ({ extension }) => `pathOf('${FILE_NAME}', size, '${extension}')`;
const preparing = (document) => (size) =>
  ensureFile(FILE_NAME, { ...document, isSizedInRecords: true }, size);

function inputOf(medium, document) {
  if (medium === 'file') return { imports: FILE_IMPORTS, field: 'path', value: pathOf(document) };
  const imports = `${FILE_IMPORTS}\nimport { readFileSync } from 'node:fs';`;
  return { imports, field: 'text', value: `readFileSync(${pathOf(document)}, 'utf8')` };
}

function recordPath(name, query, through, way) {
  const document = DOCUMENTS[query.format];
  const all = (chosen) =>
    readingContenders(query, chosen, FILE_NAME, document, inputOf(way.medium, document));
  // The parsers of CSV and JSON are used through their callbacks, whatever millrace's interface.
  const peersWay = ['csv', 'json'].includes(query.format) ? { medium: way.medium } : way;
  return {
    name: (way.medium === 'file' ? 'read' : 'parse') + name,
    through,
    isAsync: way.medium === 'file',
    prepare: preparing(document),
    contendersOn: (engine) => [
      // Over a string, `split` and `JSON.parse` are what a user would otherwise choose.
      ...all(peersWay)
        .filter(({ name, role }) => role !== 'subject' && !SLOW_PEERS.includes(name))
        .map((peer) => ({ ...peer, role: 'peer', name: peer.role === 'limit' ? 'built-in' : peer.name })),
      all({ ...way, engine }).at(-1),
    ],
  };
}

const ADD_LENGTH = '(batch) => { length += batch.length; }';
const BATCH_ENDINGS = {
  'async-terminal': (batches) => `await ${batches}.forEach(${ADD_LENGTH});`,
  'for-await': (batches) => `for await (const batch of ${batches}) length += batch.length;`,
  'async-target': (batches) => `await ${batches}.to(Target.from(${ADD_LENGTH}));`,
};

function batchPath(name, nodeStream, through) {
  const contender = (contenderName, role, preamble, statement) => ({
    name: contenderName,
    role,
    program: programText({
      preamble: [FILE_IMPORTS, ...preamble],
      input: { path: pathOf(csv) },
      bodies: [`let length = 0;\n  ${statement}\n  return length;`],
      isAsync: true,
    }),
  });
  return {
    name,
    through,
    isAsync: true,
    prepare: preparing(csv),
    contendersOn: (engine) => [
      contender('node', 'peer', [], `await once(${nodeStream}.on('data', ${ADD_LENGTH}), 'end');`),
      contender(
        'millrace',
        'subject',
        [millraceImports(name), engineSetting(engine)],
        BATCH_ENDINGS[through](`${name}(path)`),
      ),
    ],
  };
}

export const readerPaths = [
  ...Object.entries(QUERIES).flatMap(([name, query]) =>
    Object.entries(WAYS)
      .filter(([through]) => !query.hasOwnTerminal || through.endsWith('terminal'))
      .map(([through, way]) => recordPath(name, query, through, way)),
  ),
  ...Object.keys(BATCH_ENDINGS).flatMap((through) => [
    batchPath('readText', "createReadStream(path, 'utf8')", through),
    batchPath('readBytes', 'createReadStream(path)', through),
  ]),
];
