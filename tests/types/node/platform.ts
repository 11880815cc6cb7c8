import { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { expectTypeOf } from 'expect-type';
import { AsyncStream, Target } from 'millrace';

declare const socket: Socket;
declare const writable: Writable;
declare const webText: ReadableStream<string>;
const words = AsyncStream.of('a', 'b');

expectTypeOf(AsyncStream.from<Buffer>(socket)).toEqualTypeOf<AsyncStream<Buffer>>();
expectTypeOf(AsyncStream.from(webText)).toEqualTypeOf<AsyncStream<string>>();
expectTypeOf(AsyncStream.fromEvents<Socket>(new EventEmitter(), 'connection')).toEqualTypeOf<
  AsyncStream<Socket>
>();
expectTypeOf(words.withSignal(AbortSignal.timeout(5)).to(process.stdout)).toEqualTypeOf<Promise<number>>();
expectTypeOf(words.to(Target.from(socket, { end: false }))).toEqualTypeOf<Promise<number>>();
expectTypeOf(words.map((url, _, signal) => fetch(url, { signal }))).toEqualTypeOf<AsyncStream<Response>>();
expectTypeOf(words.toReadableStream()).toExtend<ReadableStream<string>>();
expectTypeOf(Readable.from(words)).toEqualTypeOf<Readable>();
expectTypeOf(pipeline(words, writable)).toEqualTypeOf<Promise<void>>();

// @ts-expect-error There is no such way to overflow.
AsyncStream.fromEvents(new EventEmitter(), 'item', { overflow: 'drop' });
