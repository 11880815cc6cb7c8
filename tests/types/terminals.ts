import { expectTypeOf } from 'expect-type';
import type { Stream } from 'millrace';

type Order = { id: string; amount: number; discount: number | null; placed: Date };

declare const numbers: Stream<number>;
declare const bigints: Stream<bigint>;
declare const mixed: Stream<string | number>;
declare const orders: Stream<Order>;

expectTypeOf(orders.first()).toEqualTypeOf<Order | undefined>();
expectTypeOf(orders.last()).toEqualTypeOf<Order | undefined>();
expectTypeOf(orders.find().get()).toEqualTypeOf<Order>();
expectTypeOf(mixed.find((item) => typeof item === 'string').get()).toEqualTypeOf<string>();
expectTypeOf(orders.some((order) => order.discount)).toEqualTypeOf<boolean>();
expectTypeOf(orders.every((order) => order.amount > 0)).toEqualTypeOf<boolean>();
expectTypeOf(orders.count()).toEqualTypeOf<number>();
expectTypeOf(numbers.sum()).toEqualTypeOf<number>();
expectTypeOf(bigints.sum()).extract<bigint>().toEqualTypeOf<bigint>();
expectTypeOf(orders.sum((order) => order.discount)).toEqualTypeOf<number>();
expectTypeOf(numbers.average()).toEqualTypeOf<number | undefined>();
expectTypeOf(numbers.min()).toEqualTypeOf<number | undefined>();
expectTypeOf(orders.min((order) => order.discount)).toEqualTypeOf<number | undefined>();
expectTypeOf(orders.max((order) => order.placed)).toEqualTypeOf<Date | undefined>();
expectTypeOf(numbers.reduce((total, n) => total + n)).toEqualTypeOf<number>();
expectTypeOf(orders.reduce((ids, order) => ids + order.id, '')).toEqualTypeOf<string>();
expectTypeOf(orders.toSet()).toEqualTypeOf<Set<Order>>();
expectTypeOf(orders.toMap((order) => order.id)).toEqualTypeOf<Map<string, Order>>();
expectTypeOf(
  orders.toMap(
    (order) => order.id,
    (order) => order.amount,
  ),
).toEqualTypeOf<Map<string, number>>();
expectTypeOf(orders.toGroups((order) => order.placed)).toEqualTypeOf<Map<Date, Order[]>>();
expectTypeOf([...orders]).toEqualTypeOf<Order[]>();
expectTypeOf(orders.explain()).toEqualTypeOf<string>();

// @ts-expect-error Orders have no sum without a key.
orders.sum();
// @ts-expect-error Text has no sum.
orders.sum((order) => order.id);
// @ts-expect-error Text is never among numbers.
numbers.includes('1');
