// A reader has a method for each way of reading that it supports, which gives the code: `file`, `text` and `blob`
// give statements that call `visit` for each row, and `iterable` gives an async iterable over the file.

const quote = JSON.stringify;

const FILE_TEXT = "createReadStream(path, 'utf8')";
const WHOLE_FILE = '(await readFile(path)).toString()';

const UDSV_METHODS = { cells: 'stringArrs', text: 'stringObjs', typed: 'typedObjs' };
const UDSV_TYPES = { number: 'n', date: 'd', boolean: 'b:true' };

// The types are stated, as they are to millrace, and an empty text cell stays text.
function udsvParser({ form, types }) {
  if (form !== 'typed') return 'const parserFor = (start) => initParser(inferSchema(start));';
  const codes = Object.fromEntries(Object.entries(types).map(([name, type]) => [name, UDSV_TYPES[type]]));
  return `const types = ${quote(codes)};
  const parserFor = (start) => {
    const schema = inferSchema(start);
    for (const column of schema.cols) {
      column.type = types[column.name] ?? 's';
      if (column.type === 's') column.repl.empty = undefined;
    }
    return initParser(schema);
  };`;
}

const udsvWhole = (text) => (query) =>
  `${udsvParser(query)}
  const whole = ${text};
  parserFor(whole).${UDSV_METHODS[query.form]}(whole, visit);`;

const udsvChunks = (chunks, query, onRow, afterChunk = '') => `${udsvParser(query)}
  let parser;
  for await (const chunk of ${chunks}) {
    parser ??= parserFor(chunk);
    parser.chunk(chunk, parser.${UDSV_METHODS[query.form]}, ${onRow});
    ${afterChunk}
  }
  parser.end();`;

const UDSV = "import { inferSchema, initParser } from 'udsv';";

// Its columnar and accumulating modes, and larger chunks, are all slower than a callback on Node's default chunks.
const udsv = {
  name: 'udsv',
  imports: UDSV,
  file: (query) => udsvChunks(FILE_TEXT, query, 'visit'),
  text: udsvWhole('text'),
  blob: (query) => udsvChunks('blob.stream().pipeThrough(new TextDecoderStream())', query, 'visit'),
  iterable: (query) => `(async function* () {
  const rows = [];
  ${udsvChunks(FILE_TEXT, query, '(row) => { rows.push(row); }', 'for (const row of rows.splice(0)) yield row;')}
  yield* rows;
  })()`,
};

const udsvWholeFile = { name: 'udsv-whole', imports: UDSV, file: udsvWhole(WHOLE_FILE) };

const CONVERSIONS = {
  number: (cell) => `+${cell}`,
  date: (cell) => `new Date(${cell})`,
  boolean: (cell) => `${cell} === 'true'`,
};

// An object literal over the array of cells is faster than these parsers' own header and typing options.
function cellVisitor({ form, types }, { columns }) {
  const fields = columns.map(({ name }, index) => {
    const cell = `cells[${index}]`;
    return `${quote(name)}: ${types[name] ? `${cell} === '' ? null : ${CONVERSIONS[types[name]](cell)}` : cell}`;
  });
  return `let isHeader = true;
  const visitCells = (cells) => {
    if (isHeader) isHeader = false;
    else visit(${form === 'cells' ? 'cells' : `{ ${fields.join(', ')} }`});
  };`;
}

const overCells = (read) => (query, table) => `${cellVisitor(query, table)}\n  ${read}`;

const papaparse = {
  name: 'papaparse',
  imports: "import Papa from 'papaparse';",
  file: overCells(`await new Promise((complete, error) => Papa.parse(${FILE_TEXT}, {
    delimiter: ',', skipEmptyLines: true, chunk: ({ data }) => data.forEach(visitCells), complete, error,
  }));`),
  text: overCells("Papa.parse(text, { delimiter: ',', skipEmptyLines: true }).data.forEach(visitCells);"),
};

// It cannot stream, but keeps no row for which the callback returns nothing.
const d3Dsv = {
  name: 'd3-dsv',
  imports: "import { csvParseRows } from 'd3-dsv';",
  file: overCells(`csvParseRows(${WHOLE_FILE}, visitCells);`),
  text: overCells('csvParseRows(text, visitCells);'),
};

const csvParse = {
  name: 'csv-parse',
  isNodeOnly: true,
  imports: "import { parse } from 'csv-parse';\nimport { parse as parseSync } from 'csv-parse/sync';",
  file: overCells("await once(createReadStream(path).pipe(parse()).on('data', visitCells), 'end');"),
  text: overCells('parseSync(text).forEach(visitCells);'),
};

export const csvReaders = [udsv, udsvWholeFile, papaparse, d3Dsv, csvParse];
