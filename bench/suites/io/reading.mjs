import { engineSetting, programText } from '../../harness/program.mjs';
import { csvReaders } from './csv-readers.mjs';
import { millraceImports } from './imports.mjs';
import { jsonReaders } from './json-readers.mjs';
import { lineReaders, ndjsonReaders } from './line-readers.mjs';

const FORMATS = {
  csv: { suffix: 'Csv', readers: csvReaders },
  ndjson: { suffix: 'Ndjson', readers: ndjsonReaders },
  json: { suffix: 'Json', readers: jsonReaders },
  lines: { suffix: 'Lines', readers: lineReaders },
};

export const FILE_IMPORTS = `import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { pathOf } from '#suites/io/paths.mjs';`;
const TEXT_IMPORTS = "import { documents, textOf } from '#suites/io/documents.mjs';";

function inputOf(medium, source, { extension }) {
  const text = `textOf(documents['${source}'], size)`;
  return {
    file: { imports: FILE_IMPORTS, field: 'path', value: `pathOf('${source}', size, '${extension}')` },
    text: { imports: TEXT_IMPORTS, field: 'text', value: text },
    blob: { imports: TEXT_IMPORTS, field: 'blob', value: `new Blob([${text}])` },
  }[medium];
}

const around = ({ before, result }, statements) => `${before}\n  ${statements}\n  return ${result};`;

function millraceBody(readerCall, query, { medium, isLooped, isTargeted }) {
  if (query.declarative) return `return ${readerCall}${query.declarative};`;
  const rows = readerCall + (query.steps ?? '');
  const each = query.eachAfterSteps ?? query.each;
  const wait = medium === 'text' ? '' : 'await ';
  const visit = `(row) => { ${each} }`;
  const ending = isTargeted ? `${wait ? 'to' : 'toSync'}(Target.from(${visit}))` : `forEach(${visit})`;
  return around(
    query,
    isLooped ? `for ${wait}(const row of ${rows}) { ${each} }` : `${wait}${rows}.${ending};`,
  );
}

function millrace(suffix, query, way, field) {
  const reader = (way.medium === 'text' ? 'parse' : 'read') + suffix;
  const hasTypes = Object.keys(query.types ?? {}).length > 0;
  const readerCall = `${reader}(${field}${hasTypes ? `, { types: ${JSON.stringify(query.types)} }` : ''})`;
  return {
    name: 'millrace',
    role: 'subject',
    preamble: [millraceImports(reader), engineSetting(way.engine)],
    body: millraceBody(readerCall, query, way),
  };
}

function peerStatements(reader, query, document, { medium, isLooped }) {
  if (isLooped && medium === 'file') {
    const { iterable, rowOfItem = (item) => item } = reader;
    return (
      iterable &&
      `for await (const item of ${iterable(query)}) { const row = ${rowOfItem('item')}; ${query.each} }`
    );
  }
  return reader[medium] && `const visit = (row) => { ${query.each} };\n  ${reader[medium](query, document)}`;
}

/** `way` is `{ medium, isLooped, isTargeted, engine }`, the medium being 'file', 'text' or 'blob'. */
export function readingContenders(
  { format, ask },
  way,
  source,
  document,
  input = inputOf(way.medium, source, document),
) {
  const { suffix, readers } = FORMATS[format];
  const query = ask(document);
  const peers = readers.flatMap((reader) => {
    const { name, role = 'peer', isNodeOnly, imports } = reader;
    const statements = peerStatements(reader, query, document, way);
    return statements ? { name, role, isNodeOnly, preamble: [imports], body: around(query, statements) } : [];
  });
  // A peer comes first because the others' answers are checked against the first.
  return [...peers, millrace(suffix, query, way, input.field)].map(({ preamble, body, ...contender }) => ({
    ...contender,
    isNodeOnly: contender.isNodeOnly || way.medium === 'file',
    program: programText({
      preamble: [input.imports, ...preamble],
      input: { [input.field]: input.value },
      bodies: [body],
      isAsync: way.medium !== 'text',
    }),
  }));
}
