import { expectTypeOf } from 'expect-type';
import { AsyncStream } from 'millrace';

declare const readable: ReadableStream<string>;
declare const writable: WritableStream<string>;
declare const controller: AbortController;
const words = AsyncStream.from(readable);

expectTypeOf(words).toEqualTypeOf<AsyncStream<string>>();
expectTypeOf(words.takeUntil(controller.signal).to(writable)).toEqualTypeOf<Promise<number>>();
expectTypeOf(words.toReadableStream()).toEqualTypeOf<ReadableStream<string>>();
expectTypeOf(words.map((url, _, signal) => fetch(url, { signal }))).toEqualTypeOf<AsyncStream<Response>>();
expectTypeOf(AsyncStream.fromEvents<MouseEvent>(document, 'click')).toEqualTypeOf<AsyncStream<MouseEvent>>();

// @ts-expect-error The stream takes text.
AsyncStream.range(3).to(writable);
// @ts-expect-error A controller is not its signal.
words.withSignal(controller);
