import { expectTypeOf } from 'expect-type';
import { AsyncStream, type Optional, Stream } from 'millrace';

declare const pages: () => AsyncGenerator<string>;
declare const mixed: AsyncStream<string | number>;
const numbers = AsyncStream.range(3);

expectTypeOf(AsyncStream.from(pages)).toEqualTypeOf<AsyncStream<string>>();
expectTypeOf(AsyncStream.from(pages())).toEqualTypeOf<AsyncStream<string>>();
expectTypeOf(AsyncStream.from([Promise.resolve(1)])).toEqualTypeOf<AsyncStream<number>>();
expectTypeOf(AsyncStream.from(Promise.resolve([1]))).toEqualTypeOf<AsyncStream<number>>();
expectTypeOf(AsyncStream.from(async () => [1])).toEqualTypeOf<AsyncStream<number>>();
expectTypeOf(AsyncStream.generate(async (index) => index)).toEqualTypeOf<AsyncStream<number>>();
expectTypeOf(AsyncStream.merge(numbers, pages)).toEqualTypeOf<AsyncStream<number | string>>();
expectTypeOf(AsyncStream.concat([1], pages())).toEqualTypeOf<AsyncStream<number | string>>();
expectTypeOf(AsyncStream.zip(numbers, pages)).toEqualTypeOf<AsyncStream<[number, string]>>();
expectTypeOf(Stream.of(1).toAsync()).toEqualTypeOf<AsyncStream<number>>();

expectTypeOf(numbers.map(async (n) => n.toFixed(), { concurrency: 2 })).toEqualTypeOf<AsyncStream<string>>();
expectTypeOf(numbers.flatMap(pages, { concurrency: 2, ordered: false })).toEqualTypeOf<AsyncStream<string>>();
expectTypeOf(numbers.flatMap(async (n) => [n])).toEqualTypeOf<AsyncStream<number>>();
expectTypeOf(numbers.flatMap(pages)).toEqualTypeOf<AsyncStream<string>>();
expectTypeOf(numbers.chunk(2, { maxWaitMs: 5 })).toEqualTypeOf<AsyncStream<number[]>>();
expectTypeOf(numbers.catch(pages)).toEqualTypeOf<AsyncStream<number | string>>();
expectTypeOf(numbers.catch(() => [])).toEqualTypeOf<AsyncStream<number>>();
expectTypeOf(numbers.scan(async (text, n) => text + n, '')).toEqualTypeOf<AsyncStream<string>>();

expectTypeOf(numbers.first()).toEqualTypeOf<Promise<number | undefined>>();
expectTypeOf(numbers.sum(async (n) => n)).toEqualTypeOf<Promise<number>>();
expectTypeOf(numbers.reduce(async (text, n) => text + n, '')).toEqualTypeOf<Promise<string>>();
expectTypeOf(numbers.toGroups(async (n) => n > 1)).toEqualTypeOf<Promise<Map<boolean, number[]>>>();
expectTypeOf(numbers.forEach(String, { concurrency: 2 })).toEqualTypeOf<Promise<void>>();
expectTypeOf(mixed.find((item) => typeof item === 'string')).toEqualTypeOf<Promise<Optional<string>>>();
expectTypeOf(numbers).toExtend<AsyncIterable<number>>();
expectTypeOf(numbers).toExtend<AsyncStream<number | string>>();

const afterTwelveSteps = mixed
  .filter((item) => typeof item === 'number')
  .map(async (n) => n + 1)
  .prefetch(2)
  .drop(1)
  .chunk(2)
  .flat()
  .distinct()
  .tap(async () => {})
  .flatMap((n) => [n], { concurrency: 2 })
  .sort(async (left, right) => left - right)
  .takeWhile(async (n) => n < 9)
  .concat([1])
  .take(3);
expectTypeOf(afterTwelveSteps).toEqualTypeOf<AsyncStream<number>>();

{
  using iterator = Stream.of(1)[Symbol.iterator]();
  await using asyncIterator = numbers[Symbol.asyncIterator]();
  expectTypeOf(iterator).toExtend<Iterator<number>>();
  expectTypeOf(asyncIterator).toExtend<AsyncIterator<number>>();
}

// @ts-expect-error The items are numbers by now.
afterTwelveSteps.map((text: string) => text);
// @ts-expect-error A number is no source.
AsyncStream.from(42);
// @ts-expect-error Text is not flattened.
numbers.flatMap(async () => 'text');
// @ts-expect-error The option is misspelt.
numbers.map(String, { concurency: 2 });
// @ts-expect-error Text has no sum.
AsyncStream.from(pages).sum();
// @ts-expect-error An asynchronous run cannot block.
numbers.toSync(String);
// @ts-expect-error An asynchronous stream is no synchronous source.
Stream.from(numbers);
