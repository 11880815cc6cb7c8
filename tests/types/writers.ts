import { expectTypeOf } from 'expect-type';
import { Stream, type Target } from 'millrace';
import { writeCsv, writeJson, writeLines, writeNdjson } from 'millrace/io';

interface Order {
  id: number;
}
declare const orders: Stream<Order>;

expectTypeOf(orders.to(writeCsv('a.csv', { columns: ['id'], append: true }))).toEqualTypeOf<
  Promise<number>
>();
expectTypeOf(orders.toAsync().tee(writeNdjson('a.ndjson')).toArray()).toEqualTypeOf<Promise<Order[]>>();
expectTypeOf(writeJson('a.json')).toEqualTypeOf<Target<unknown>>();
Stream.of([1, 'a']).to(writeCsv('a.csv'));
Stream.of('a', 1).to(writeLines('a.txt'));

// @ts-expect-error A row is an object or an array.
Stream.of('a').to(writeCsv('a.csv'));
// @ts-expect-error An object is no line.
orders.to(writeLines('a.txt'));
// @ts-expect-error An array cannot be appended to.
writeJson('a.json', { append: true });
// @ts-expect-error A descriptor is no destination.
writeLines(1);
