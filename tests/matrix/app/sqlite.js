import { DatabaseSync } from 'node:sqlite';
import { agg, Stream } from 'millrace';
import { sqlite } from 'millrace/sql';

const connection = new DatabaseSync(':memory:');
connection.exec('create table numbers (n integer, odd integer)');
const db = sqlite(connection);
await Stream.range(10)
  .map((n) => ({ n, odd: n % 2 }))
  .to(db.into('numbers'));
const totals = db
  .table('numbers')
  .where('n', '>', 2)
  .groupBy('odd', { total: agg.sum('n') })
  .orderBy('odd');
console.log(JSON.stringify(totals.toArray()));
