import { expectTypeOf } from 'expect-type';
import { type AsyncStream, agg, Stream } from 'millrace';
import { type PostgresPool, postgres, type Row, type SqliteConnection, sqlite } from 'millrace/sql';

interface Order {
  city: string;
  amount: number;
}
declare const connection: SqliteConnection;
declare const pool: PostgresPool;
const [local, remote] = [sqlite(connection), postgres(pool)];

expectTypeOf(local.table<Order>('orders')).toEqualTypeOf<Stream<Order>>();
expectTypeOf(remote.table<Order>(['shop', 'orders'])).toEqualTypeOf<AsyncStream<Order>>();
expectTypeOf(local.query('SELECT :id', { id: 1 })).toEqualTypeOf<Stream<Row>>();
expectTypeOf(
  remote
    .table<Order>('orders')
    .groupBy('city', { total: agg.sum('amount') })
    .toArray(),
).toEqualTypeOf<Promise<{ city: string; total: number }[]>>();
expectTypeOf(local.table<Order>('orders').to(remote.into('orders', { upsertOn: ['city'] }))).toEqualTypeOf<
  Promise<number>
>();
local.table('orders').where('anything', '>', 1).orderBy('other').sum('amount');

// @ts-expect-error The row has no such field.
local.table<Order>('orders').where('town', 'Kiel');
// @ts-expect-error PostgreSQL has no named parameters.
remote.query('SELECT $1', { id: 1 });
// @ts-expect-error A row is an object.
Stream.of(1).to(local.into('orders'));
// @ts-expect-error The rows lack a field.
Stream.of({ city: 'Kiel' }).to(local.into<Order>('orders'));
// @ts-expect-error A path is no database.
sqlite('shop.db');
