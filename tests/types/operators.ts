import { expectTypeOf } from 'expect-type';
import { Stream } from 'millrace';

declare const numbers: Stream<number>;
declare const mixed: Stream<string | number>;
declare const partlyNested: Stream<'text' | Set<Date> | null>;
declare const isNumber: (item: unknown) => item is number;

expectTypeOf(numbers.map((n, index) => n.toFixed(index)).toArray()).toEqualTypeOf<string[]>();
expectTypeOf(mixed.filter(isNumber).toArray()).toEqualTypeOf<number[]>();
expectTypeOf(mixed.filter((item) => typeof item === 'string').toArray()).toEqualTypeOf<string[]>();
expectTypeOf(mixed.filter((item) => item).toArray()).toEqualTypeOf<(string | number)[]>();
expectTypeOf(mixed.takeWhile(isNumber).toArray()).toEqualTypeOf<number[]>();
expectTypeOf(mixed.dropWhile(isNumber).toArray()).toEqualTypeOf<(string | number)[]>();
expectTypeOf(numbers.flatMap((n) => [String(n)]).toArray()).toEqualTypeOf<string[]>();
expectTypeOf(numbers.flatMap(() => mixed).toArray()).toEqualTypeOf<(string | number)[]>();
expectTypeOf(
  Stream.of([[1]])
    .flat()
    .toArray(),
).toEqualTypeOf<number[][]>();
expectTypeOf(partlyNested.flat().toArray()).toEqualTypeOf<('text' | Date | null)[]>();
expectTypeOf(numbers.chunk(2).toArray()).toEqualTypeOf<number[][]>();
expectTypeOf(numbers.window(2).toArray()).toEqualTypeOf<number[][]>();
expectTypeOf(numbers.scan((text, n) => text + n, '').toArray()).toEqualTypeOf<string[]>();
expectTypeOf(numbers.concat(['a']).toArray()).toEqualTypeOf<(number | string)[]>();
expectTypeOf(numbers.zip(['a']).toArray()).toEqualTypeOf<[number, string][]>();
expectTypeOf(numbers.zip(['a'], (n, text) => text.length > n).toArray()).toEqualTypeOf<boolean[]>();
expectTypeOf(numbers.aggregate(0, (total, n) => total + n).toArray()).toEqualTypeOf<number[]>();
expectTypeOf(
  numbers
    .aggregate(
      () => new Set<number>(),
      (seen, n) => seen.add(n),
    )
    .toArray(),
).toEqualTypeOf<Set<number>[]>();
expectTypeOf(numbers.pipe((stream) => stream.join())).toEqualTypeOf<string>();

const longChain = mixed
  .filter(isNumber)
  .map((n) => n + 1)
  .drop(1)
  .tap((n) => n.toFixed())
  .distinct((n) => n % 2)
  .chunk(2)
  .flat()
  .sort((left, right) => left - right)
  .flatMap((n) => [n, n])
  .dropWhile((n) => n < 0)
  .takeWhile((n) => n < 9)
  .limit(9)
  .take(5);
expectTypeOf(longChain.toArray()).toEqualTypeOf<number[]>();

export const widened: Stream<string | number> = numbers;

// @ts-expect-error The items are still numbers.
longChain.map((text: string) => text.length);
// @ts-expect-error flatMap needs a source from its callback.
numbers.flatMap((n) => n + 1);
// @ts-expect-error flatMap refuses a string.
numbers.flatMap((n) => n.toFixed());
// @ts-expect-error Runs would share an object given as the seed.
numbers.aggregate(new Set<number>(), (seen: Set<number>, n: number) => seen.add(n));
// @ts-expect-error sort has no default order.
numbers.sort();
