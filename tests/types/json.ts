import { expectTypeOf } from 'expect-type';
import type { AsyncStream, Stream } from 'millrace';
import { parseJson, parseNdjson, readJson, readNdjson } from 'millrace/io';

interface Order {
  id: number;
  city: string;
}

expectTypeOf(readJson<Order>('a.json', { path: ['pages', 0, '*'] })).toEqualTypeOf<AsyncStream<Order>>();
expectTypeOf(parseNdjson<Order>('', { bigIntegers: 'string' })).toEqualTypeOf<Stream<Order>>();
expectTypeOf(parseJson<Order>('').select('id').toArray()).toEqualTypeOf<{ id: number }[]>();
readNdjson('a.ndjson').where('city', 'Ulm').where('id', '>', 1).select('id');
readNdjson('a.ndjson').map((order) => order.id);
expectTypeOf(readNdjson('a.ndjson').sum('id')).resolves.toExtend<number | bigint>();

// @ts-expect-error An order has no such field.
readNdjson<Order>('a.ndjson').select('town');
// @ts-expect-error A path is a list.
readJson('a.json', { path: 'data.*' });
// @ts-expect-error A document cannot go on after an error.
readJson('a.json', { onBadRecord() {} });
