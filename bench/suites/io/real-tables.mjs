import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { csvParseRows } from 'd3-dsv';

const DATA = process.env.MILLRACE_DATA ?? fileURLToPath(new URL('../../../../shared/data', import.meta.url));
const FOLDER = join(DATA, 'real');

const RECORD = /(?:"[^"]*"|[^"\r\n])+/g;
const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
const SHARE_KEPT = 0.05;

function describeColumn(name, cells) {
  const filled = cells.filter((cell) => cell !== '');
  const isNumeric = name !== '' && filled.length > 0 && filled.every((cell) => PLAIN_NUMBER.test(cell));
  return { name, type: isNumeric ? 'number' : 'string', filled, variety: new Set(filled).size };
}

function questionsAbout(columns) {
  const [amount] = columns.filter(({ type }) => type === 'number').sort((a, b) => b.variety - a.variety);
  if (!amount) return undefined;
  const descending = amount.filled.map(Number).sort((a, b) => b - a);
  const threshold = descending[Math.floor(descending.length * SHARE_KEPT)];
  return {
    filter: { column: amount.name, operator: '>', value: threshold },
    key: (columns.find(({ type }) => type === 'string') ?? columns[0]).name,
    amount: amount.name,
  };
}

// Titles above the header are left out, because most peers cannot find the header by themselves.
function readTable(path) {
  const text = readFileSync(path, 'utf8').replace(/^\uFEFF/, '');
  const lines = text.match(RECORD);
  const rows = csvParseRows(lines.join('\n'));
  const headerAt = rows.findIndex((row) => row.length === rows.at(-1).length);
  const body = rows.slice(headerAt + 1);
  const columns = rows[headerAt].map((name, index) =>
    describeColumn(
      name,
      body.map((row) => row[index]),
    ),
  );
  const questions = questionsAbout(columns);
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  return (
    questions && {
      extension: 'csv',
      head: lines[headerAt] + lineEnd,
      separator: lineEnd,
      tail: lineEnd,
      records: () => lines.slice(headerAt + 1),
      columns: columns.map(({ name, type }) => ({ name, type })),
      ...questions,
    }
  );
}

/** The comma-separated files of the optional data folder that have a column of numbers to ask about. */
export const realTables = Object.fromEntries(
  (existsSync(FOLDER) ? readdirSync(FOLDER) : [])
    .filter((file) => file.endsWith('.csv'))
    .map((file) => [`real-${file.slice(0, -'.csv'.length)}`, readTable(join(FOLDER, file))])
    .filter(([, table]) => table),
);
