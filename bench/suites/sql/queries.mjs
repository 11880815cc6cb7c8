import { contender, millrace } from './programs.mjs';

/** `rows` picks the result from the rows of the hand-written statement, and `answer` follows both programs. */
export const queries = {
  filter: {
    chain: "where('customer', 42).where('amount', '>', 1000).toArray()",
    sql: 'SELECT * FROM orders WHERE customer = $1 AND amount > $2',
    values: '42, 1000',
    // A parallel scan has no order.
    answer: '.sort((a, b) => a.id - b.id)',
  },
  'group-by': {
    chain: "groupBy('city', { total: agg.sum('amount'), orders: agg.count() }).orderBy('city').toArray()",
    sql: 'SELECT city, sum(amount) AS total, CAST(count(*) AS integer) AS orders FROM orders GROUP BY city ORDER BY city',
  },
  'top-ten': {
    chain: "orderBy(desc('amount')).take(10).toArray()",
    sql: 'SELECT * FROM orders ORDER BY amount DESC LIMIT 10',
  },
  sum: { chain: "sum('amount')", sql: 'SELECT sum(amount) AS total FROM orders', rows: '[0].total' },
  lookup: {
    chain: "where('id', 777).toArray()",
    sql: 'SELECT * FROM orders WHERE id = $1',
    values: '777',
    isIndexed: true,
  },
  latest: {
    chain: "orderBy(desc('id')).take(10).toArray()",
    sql: 'SELECT * FROM orders ORDER BY id DESC LIMIT 10',
    isIndexed: true,
  },
};

export function queryContenders(dialect, { chain, sql, values = '', rows = '', answer = '' }) {
  const textOf = (statement) => `${JSON.stringify(statement)}.replace('FROM orders', 'FROM orders_' + size)`;
  const hand =
    dialect === 'postgres'
      ? {
          input: { text: textOf(sql) },
          body: `return (await connection.query(text, [${values}])).rows${rows}${answer};`,
        }
      : {
          input: { statement: `connection.prepare(${textOf(sql.replace(/\$\d/g, '?'))})` },
          body: `return statement.all(${values})${rows}${answer};`,
        };
  const result = `${dialect === 'postgres' ? 'await ' : ''}db.table(table).${chain}`;
  return [
    millrace(dialect, { body: `return (${result})${answer};` }),
    contender(dialect, 'hand', 'limit', hand),
  ];
}
