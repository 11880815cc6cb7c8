// Whole tables, out of a database and into one.
import { contender, millrace } from './programs.mjs';

const VISIT = 'total += row.amount + row.note.length;';
const totalling = (loop) => `let total = 0;\n  ${loop}\n  return total;`;
const borrowing = (body) => `const client = await connection.connect();\n  ${body}\n  client.release();`;

const queryStream = (name, options) =>
  contender('postgres', name, 'peer', {
    preamble: "import QueryStream from 'pg-query-stream';\nimport { finished } from 'node:stream/promises';",
    body: totalling(
      borrowing(`const rows = client.query(new QueryStream('SELECT * FROM ' + table, [], ${options}));
  await finished(rows.on('data', (row) => { ${VISIT} }));`),
    ),
  });

export const streamContenders = {
  postgres: [
    millrace('postgres', { body: totalling(`await db.table(table).forEach((row) => { ${VISIT} });`) }),
    queryStream('pg-query-stream', '{}'),
    queryStream('pg-query-stream-2000', '{ batchSize: 2000 }'),
  ],
  sqlite: [
    millrace('sqlite', { body: totalling(`db.table(table).forEach((row) => { ${VISIT} });`) }),
    contender('sqlite', 'hand', 'limit', {
      body: totalling(`for (const row of connection.prepare('SELECT * FROM ' + table).iterate()) ${VISIT}`),
    }),
  ],
};

const ROWS = `Array.from({ length: size }, (_, id) =>
  ({ id, customer: id % 5003, city: 'city ' + (id % 97), amount: id / 4, note: 'order number ' + id }))`;
const CELLS = 'row.id, row.customer, row.city, row.amount, row.note';
const TOTAL = 'SELECT sum(amount + id + customer + length(city || note)) AS total FROM loaded';
const INTO = "await Stream.from(rows).to(db.into('loaded'));";

const AROUND = {
  postgres: ["await connection.query('TRUNCATE loaded');", `(await connection.query('${TOTAL}')).rows[0]`],
  sqlite: ["connection.exec('DELETE FROM loaded');", `connection.prepare('${TOTAL}').get()`],
};
const ROW_BY_ROW = {
  postgres: borrowing(`await client.query('BEGIN');
  for (const row of rows) await client.query('INSERT INTO loaded VALUES ($1, $2, $3, $4, $5)', [${CELLS}]);
  await client.query('COMMIT');`),
  sqlite: `const insert = connection.prepare('INSERT INTO loaded VALUES (?, ?, ?, ?, ?)');
  connection.exec('BEGIN');
  for (const row of rows) insert.run(${CELLS});
  connection.exec('COMMIT');`,
};

export function loadContenders(dialect) {
  const [empty, total] = AROUND[dialect];
  const around = (load) => ({ input: { rows: ROWS }, body: `${empty}\n  ${load}\n  return ${total}.total;` });
  return [
    millrace(dialect, around(INTO)),
    contender(dialect, 'row-by-row', 'peer', around(ROW_BY_ROW[dialect])),
  ];
}
