import { expectTypeOf } from 'expect-type';
import { type AsyncStream, agg, col, desc, Stream } from 'millrace';

type Order = {
  id: string;
  amount: number;
  serial: bigint;
  discount: number | null;
  note?: string;
  placed: Date;
  buyer: { name: string; address?: { city: string } };
};

declare const numbers: Stream<number>;
declare const orders: Stream<Order>;
declare const arriving: AsyncStream<Order>;

expectTypeOf(orders.where('id', 'a').toArray()).toEqualTypeOf<Order[]>();
expectTypeOf(orders.where('amount', 'between', [1, 2]).toArray()).toEqualTypeOf<Order[]>();
expectTypeOf(orders.where('id', 'not in', ['a']).toArray()).toEqualTypeOf<Order[]>();
expectTypeOf(orders.where(col('amount').gt(1).and(col('note').isNull())).toArray()).toEqualTypeOf<Order[]>();
expectTypeOf(orders.filter(col('buyer', 'name').startsWith('A')).toArray()).toEqualTypeOf<Order[]>();
expectTypeOf(orders.whereNotNull('discount').toArray()[0].discount).toEqualTypeOf<number>();
expectTypeOf(orders.whereNotNull('note').toArray()[0].note).toEqualTypeOf<string>();
expectTypeOf(
  orders.orderBy('id', desc('amount'), col('placed'), desc(col('serial')), (order) => order.note).toArray(),
).toEqualTypeOf<Order[]>();
expectTypeOf(orders.orderBy(desc((order) => order.amount)).toArray()).toEqualTypeOf<Order[]>();

expectTypeOf(orders.select('id', 'note').toArray()).toEqualTypeOf<{ id: string; note: string | null }[]>();

expectTypeOf(numbers.where(col().gt(0)).map(col().mul(2)).toArray()).toEqualTypeOf<number[]>();
expectTypeOf(orders.map(col('note')).toArray()).toEqualTypeOf<(string | null)[]>();
expectTypeOf(orders.map(col('buyer', 'address', 'city')).toArray()).toEqualTypeOf<(string | null)[]>();
expectTypeOf(orders.map(col('amount').sub(col('discount'))).toArray()).toEqualTypeOf<(number | null)[]>();
expectTypeOf(orders.map(col('serial').add(1n)).toArray()).toEqualTypeOf<bigint[]>();
expectTypeOf(orders.map(col('discount').gt(1)).toArray()).toEqualTypeOf<(boolean | null)[]>();
expectTypeOf(orders.map(col('discount').isNull()).toArray()).toEqualTypeOf<boolean[]>();

const summary = orders.groupBy(['id', 'note'], {
  orders: agg.count(),
  total: agg.sum('discount'),
  mean: agg.average('discount'),
  least: agg.min('discount'),
});
expectTypeOf(summary.toArray()).toEqualTypeOf<
  {
    id: string;
    note: string | null;
    orders: number;
    total: number;
    mean: number | null;
    least: number | null;
  }[]
>();
expectTypeOf(summary.where('total', '>', 1).orderBy(desc('orders')).select('id').toArray()).toEqualTypeOf<
  { id: string }[]
>();
expectTypeOf(orders.groupBy('id', { total: agg.sum((order) => order.amount) }).toArray()).toEqualTypeOf<
  { id: string; total: number }[]
>();

expectTypeOf(orders.sum('discount')).toEqualTypeOf<number>();
expectTypeOf(orders.sum(col('amount').mul(2))).toEqualTypeOf<number>();
expectTypeOf(orders.sum('serial')).extract<bigint>().toEqualTypeOf<bigint>();
expectTypeOf(orders.average('amount')).toEqualTypeOf<number | undefined>();
expectTypeOf(orders.min('discount')).toEqualTypeOf<number | undefined>();
expectTypeOf(orders.max(col('placed'))).toEqualTypeOf<Date | undefined>();
expectTypeOf(orders.toMap('id', 'amount')).toEqualTypeOf<Map<string, number>>();
expectTypeOf(orders.toGroups('note')).toEqualTypeOf<Map<string | null, Order[]>>();
expectTypeOf(orders.distinct('id').toArray()).toEqualTypeOf<Order[]>();

expectTypeOf(arriving.where('amount', '>', 1).orderBy(desc('amount')).select('id').toArray()).toEqualTypeOf<
  Promise<{ id: string }[]>
>();
expectTypeOf(arriving.groupBy('id', { total: agg.sum('amount') }).toArray()).toEqualTypeOf<
  Promise<{ id: string; total: number }[]>
>();
expectTypeOf(arriving.map(col('note')).toArray()).toEqualTypeOf<Promise<(string | null)[]>>();
expectTypeOf(arriving.max('placed')).toEqualTypeOf<Promise<Date | undefined>>();

// @ts-expect-error: no such field
orders.where('amuont', 1);
// @ts-expect-error: no such field
orders.where(col('amuont').gt(1));
// @ts-expect-error: no such field in an operand
orders.where(col('amount').lt(col('amuont')));
// @ts-expect-error: no such nested field
orders.map(col('buyer', 'nmae'));
// @ts-expect-error: no such field
orders.whereNull('amuont');
// @ts-expect-error: no such field
orders.select('id', 'amuont');
// @ts-expect-error: no such field
orders.orderBy(desc('amuont'));
// @ts-expect-error: no such field
orders.groupBy('amuont', {});
// @ts-expect-error: no such field
orders.groupBy('id', { total: agg.sum('amuont') });
// @ts-expect-error: no such field
orders.sum('amuont');
// @ts-expect-error: no such field
arriving.where(col('amuont').gt(1));
// @ts-expect-error: select left it out
orders.select('id').where('amount', 1);
// @ts-expect-error: groupBy left it out
summary.orderBy('amount');
// @ts-expect-error: text is not compared with a number
orders.where('amount', '>', '1');
// @ts-expect-error: whereNull finds nulls
orders.where('discount', null);
// @ts-expect-error: no such operator
orders.where('id', 'like', 'a%');
// @ts-expect-error: text has no sum
orders.sum('id');

const visits = Stream.of({ code: 'KI', cityId: 1 });
const cities = [{ id: 1, code: 'KI', name: 'Kiel' }];
type City = (typeof cities)[number];
expectTypeOf(visits.lookup(cities, { on: 'code', as: 'city' }).toArray()).toEqualTypeOf<
  { code: string; cityId: number; city: City | null }[]
>();
expectTypeOf(
  visits.toAsync().lookup(cities, { on: 'cityId', otherField: 'id', as: 'code', required: true }).toArray(),
).resolves.toEqualTypeOf<{ code: City; cityId: number }[]>();
visits.lookup(cities, { on: (row) => row.code.toLowerCase(), as: 'city' });
// @ts-expect-error the other side has no such field
visits.lookup(cities, { on: 'cityId', as: 'city' });

expectTypeOf(Stream.of({ 2025: 1 }).select('2025').first()).toEqualTypeOf<{ '2025': number } | undefined>();
visits.lookup(cities, { on: (row) => row.cityId, otherField: 'id', as: 'city' });
