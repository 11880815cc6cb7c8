import { expectTypeOf } from 'expect-type';
import { Stream } from 'millrace';

declare const generate: () => Generator<string>;
declare const iterator: Iterator<Date>;
declare const pages: AsyncIterable<string>;

expectTypeOf(Stream.from([1, 2])).toEqualTypeOf<Stream<number>>();
expectTypeOf(Stream.from('text').toArray()).toEqualTypeOf<string[]>();
expectTypeOf(Stream.from(new Map<string, number>()).toArray()).toEqualTypeOf<[string, number][]>();
expectTypeOf(Stream.from(generate()).toArray()).toEqualTypeOf<string[]>();
expectTypeOf(Stream.from(generate).toArray()).toEqualTypeOf<string[]>();
expectTypeOf(Stream.from(iterator).toArray()).toEqualTypeOf<Date[]>();
expectTypeOf(Stream.of(1, 2).toArray()).toEqualTypeOf<number[]>();
expectTypeOf(Stream.empty<Date>().toArray()).toEqualTypeOf<Date[]>();
expectTypeOf(Stream.range(0, 10, 2).toArray()).toEqualTypeOf<number[]>();
expectTypeOf(Stream.iterate(1, (previous) => previous * 2).toArray()).toEqualTypeOf<number[]>();
expectTypeOf(Stream.generate((index) => index.toFixed()).toArray()).toEqualTypeOf<string[]>();
expectTypeOf(Stream.repeat(new Date(), 2).toArray()).toEqualTypeOf<Date[]>();
expectTypeOf(Stream.concat([1], generate()).toArray()).toEqualTypeOf<(number | string)[]>();
expectTypeOf(Stream.zip([1], generate(), iterator).toArray()).toEqualTypeOf<[number, string, Date][]>();

// @ts-expect-error A number is no source.
Stream.from(42);
// @ts-expect-error An async iterable is no synchronous source.
Stream.from(pages);
// @ts-expect-error The bounds are numbers.
Stream.range('5');
