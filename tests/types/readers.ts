import { expectTypeOf } from 'expect-type';
import { type AsyncStream, agg, type ParseError, type Stream } from 'millrace';
import { parseCsv, parseLines, readBytes, readCsv, readLines, readText } from 'millrace/io';

const itemOf = <T>(stream: Stream<T> | AsyncStream<T>): T => stream.first() as T;

expectTypeOf(readLines('a.log')).toEqualTypeOf<AsyncStream<string>>();
expectTypeOf(parseLines('a')).toEqualTypeOf<Stream<string>>();
expectTypeOf(readText(['a'])).toEqualTypeOf<AsyncStream<string>>();
expectTypeOf(itemOf(readBytes(new Uint8Array(1)))).toExtend<Uint8Array>();

expectTypeOf(itemOf(readCsv('a.csv')).anything).toEqualTypeOf<string>();
expectTypeOf(itemOf(readCsv('a.csv', { nulls: ['NA'] })).anything).toEqualTypeOf<string | null>();

const orders = readCsv('orders.csv', {
  types: {
    id: 'bigint',
    amount: 'number',
    paid: 'boolean',
    placed: 'date',
    code: 'string',
    tags: (cell) => cell.split('|'),
  },
  onBadRecord: (error) => expectTypeOf(error).toEqualTypeOf<ParseError>(),
});
const order = itemOf(orders);
expectTypeOf(order.id).toEqualTypeOf<bigint | null>();
expectTypeOf(order.amount).toEqualTypeOf<number | null>();
expectTypeOf(order.paid).toEqualTypeOf<boolean | null>();
expectTypeOf(order.placed).toEqualTypeOf<Date | null>();
expectTypeOf(order.code).toEqualTypeOf<string | null>();
expectTypeOf(order.tags).toEqualTypeOf<string[] | null>();
expectTypeOf(order.city).toEqualTypeOf<string>();

expectTypeOf(orders.where('city', 'Kiel').where('amount', '>', 5).sum('amount')).toEqualTypeOf<
  Promise<number>
>();
expectTypeOf(orders.sum('id')).resolves.toExtend<bigint | number>();
expectTypeOf(orders.max('placed')).toEqualTypeOf<Promise<Date | undefined>>();
expectTypeOf(itemOf(orders.whereNotNull('amount')).amount).toEqualTypeOf<number>();
expectTypeOf(itemOf(orders.whereNotNull('amount')).placed).toEqualTypeOf<Date | null>();
expectTypeOf(itemOf(orders.select('city', 'amount'))).toEqualTypeOf<{
  city: string;
  amount: number | null;
}>();
expectTypeOf(itemOf(orders.groupBy('city', { total: agg.sum('amount'), rows: agg.count() }))).toEqualTypeOf<{
  city: string;
  total: number;
  rows: number;
}>();

const named = parseCsv('1,2,3', { header: ['a', null, 'c'], types: { c: 'number' } });
expectTypeOf<keyof ReturnType<typeof named.toArray>[0]>().toEqualTypeOf<'a' | 'c'>();
expectTypeOf(itemOf(named).a).toEqualTypeOf<string>();
expectTypeOf(itemOf(named).c).toEqualTypeOf<number | null>();

const cells = itemOf(parseCsv('x,1', { header: false, types: { 1: 'number' } }));
expectTypeOf(cells[0]).toEqualTypeOf<string>();
expectTypeOf(cells[1]).toEqualTypeOf<number | null>();

// @ts-expect-error The header has no such name.
named.select('b');
// @ts-expect-error A number column is not compared with text.
orders.where('amount', '>', '5');
// @ts-expect-error A column that is not in types is text.
orders.where('cost', '>', 5);
// @ts-expect-error Text cannot be summed.
orders.sum('city');
// @ts-expect-error There is no such type.
readCsv('a.csv', { types: { a: 'int' } });
// @ts-expect-error There is no such option.
readCsv('a.csv', { delimiter: ';', separator: ';' });
// @ts-expect-error A line is never a bad record.
readLines('a.log', { onBadRecord() {} });
// @ts-expect-error Chunks are for readCsv.
parseCsv(['a,b']);
