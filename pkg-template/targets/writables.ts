// Web and Node writable streams as targets.
import { ignore } from '../async/reader.js';
import { MillraceError } from '../errors.js';
import type { Opener } from './sink.js';

/** The part of a Node `Writable` that a target uses. */
export interface NodeWritable {
  write(chunk: never, callback?: (error?: Error | null) => void): boolean;
  end(callback?: () => void): unknown;
  on(event: 'error' | 'close', listener: (error?: unknown) => void): unknown;
  off(event: 'error' | 'close', listener: (error?: unknown) => void): unknown;
  destroy?(): unknown;
}

export function isWebWritable(value: unknown): value is WritableStream {
  return typeof (value as WritableStream | undefined)?.getWriter === 'function';
}

export function isNodeWritable(value: unknown): value is NodeWritable {
  const stream = value as NodeWritable | undefined;
  return typeof stream?.write === 'function' && typeof stream.on === 'function';
}

/** The use of one writable, which overlapping runs share. */
interface Connection {
  runs: number;
  write(item: unknown): unknown;
  /** Resolves when everything written so far has been accepted. */
  flush(): Promise<void>;
  end(): Promise<void>;
  destroy(error: unknown): unknown;
  release(): void;
}

function connectWeb(stream: WritableStream): Connection {
  const writer = stream.getWriter();
  return {
    runs: 0,
    write: (item) => writer.write(item),
    flush: async () => {},
    end: () => writer.close(),
    // It would wait for a write that may never end.
    destroy: (error) => void writer.abort(error).catch(ignore),
    release: () => writer.releaseLock(),
  };
}

function closedError(): MillraceError {
  return new MillraceError(
    'TARGET_CLOSED',
    'The writable stream was closed before the run had written all its items. To use one for several runs, make ' +
      'its target with Target.from(stream, { end: false }).',
  );
}

function connectNode(stream: NodeWritable): Connection {
  const { writableEnded, destroyed, errored } = stream as Partial<Record<string, unknown>> & NodeWritable;
  if (writableEnded || destroyed) throw errored ?? closedError();
  let failure: unknown;
  let unconfirmed = 0;
  const waiting: (() => void)[] = [];
  const wake = (): void => {
    for (const resume of waiting.splice(0)) resume();
  };
  const fail = (error: unknown): void => {
    failure ??= error;
    wake();
  };
  let closed = false;
  const onClose = (): void => {
    closed = true;
    fail(closedError());
  };
  const confirm = (error?: unknown): void => {
    if (error) fail(error);
    else if (--unconfirmed === 0) wake();
  };
  const flush = async (): Promise<void> => {
    if (unconfirmed > 0 && failure === undefined) await new Promise<void>((resume) => waiting.push(resume));
    if (unconfirmed > 0 && failure !== undefined) throw failure;
  };
  stream.on('error', fail);
  stream.on('close', onClose);
  return {
    runs: 0,
    write(item) {
      if (failure !== undefined) throw failure;
      const hasRoom = stream.write(item as never, confirm);
      unconfirmed++;
      return hasRoom ? undefined : flush();
    },
    flush,
    end() {
      if (failure !== undefined && !(failure instanceof MillraceError)) throw failure;
      // A peer that closed after taking everything has lost nothing.
      if (failure !== undefined) return Promise.resolve();
      unconfirmed++;
      stream.end(confirm);
      return flush();
    },
    destroy(error) {
      fail(error ?? closedError());
      stream.destroy?.();
    },
    release() {
      stream.off('close', onClose);
      // A failed stream emits its error a tick later, and without a listener that would end the process.
      if (failure === undefined || closed) stream.off('error', fail);
    },
  };
}

const connections = new WeakMap<object, Connection>();

function isStandardOutput(stream: unknown): boolean {
  const { process } = globalThis as { process?: { stdout: unknown; stderr: unknown } };
  return process !== undefined && (stream === process.stdout || stream === process.stderr);
}

/** Of overlapping runs, the last to finish ends the stream. */
export function writableOpener(stream: WritableStream | NodeWritable, end: boolean): Opener {
  const owned = end && !isStandardOutput(stream);
  const open: Opener['open'] = () => {
    const connection =
      connections.get(stream) ?? (isWebWritable(stream) ? connectWeb(stream) : connectNode(stream));
    connections.set(stream, connection);
    connection.runs++;
    const leave = async (finish: () => unknown): Promise<void> => {
      if (--connection.runs > 0) return;
      connections.delete(stream);
      try {
        if (owned) await finish();
      } finally {
        connection.release();
      }
    };
    const abort = (error: unknown): Promise<void> => leave(() => connection.destroy(error));
    const close = async (): Promise<void> => {
      try {
        await connection.flush();
      } catch (error) {
        await abort(error);
        throw error;
      }
      await leave(connection.end);
    };
    return { write: connection.write, close, abort };
  };
  return { open, waits: true };
}
