import { expectTypeOf } from 'expect-type';
import { AsyncStream, Stream, Target, Tee } from 'millrace';

const numbers = Stream.range(3);
const asyncNumbers = AsyncStream.range(3);
const ofNumbers = Target.from((n: number) => n);
const ofText = Target.from({ open: async () => ({ write: (text: string) => text }) });

expectTypeOf(ofNumbers).toEqualTypeOf<Target<number>>();
expectTypeOf(ofText).toEqualTypeOf<Target<string>>();
expectTypeOf(ofNumbers.tee(Tee.count())).toEqualTypeOf<Target<number>>();
expectTypeOf(numbers.toSync(ofNumbers)).toEqualTypeOf<number>();
expectTypeOf(numbers.to((n) => n.toFixed())).toEqualTypeOf<Promise<number>>();
expectTypeOf(asyncNumbers.to(Target.from((item: unknown) => item))).toEqualTypeOf<Promise<number>>();
expectTypeOf(numbers.tee(Tee.count((n) => n > 1))).toEqualTypeOf<Stream<number>>();
expectTypeOf(asyncNumbers.tee(Tee.collect<number>()).tee(ofNumbers)).toEqualTypeOf<AsyncStream<number>>();

expectTypeOf(Tee.count().value).toEqualTypeOf<number>();
expectTypeOf(Tee.collect<Date>().value).toEqualTypeOf<Date[]>();
expectTypeOf(Tee.collect<Date>().toStream()).toEqualTypeOf<Stream<Date>>();
expectTypeOf(Tee.fold(0, (total, text: string) => total + text.length).value).toEqualTypeOf<number>();
expectTypeOf(Tee.unique((user: { id: string }) => user.id).value).toEqualTypeOf<Set<string>>();

// @ts-expect-error The target takes text.
numbers.to(ofText);
// @ts-expect-error The target takes only some of the items.
AsyncStream.of(1, 'a').to(ofNumbers);
// @ts-expect-error The tee keeps text.
asyncNumbers.tee(Tee.collect<string>());
// @ts-expect-error A writer needs write.
Target.from({ open: () => ({}) });
// @ts-expect-error Resets would share an object seed.
Tee.fold([] as number[], (kept, n: number) => [...kept, n]);
// @ts-expect-error The state is changed only by runs and reset().
Tee.count().value = 1;
