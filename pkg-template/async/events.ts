import * as check from '../arguments.js';
import { describe } from '../describe.js';
import { MillraceError } from '../errors.js';
import { Queue } from './queue.js';
import { ended, HostSource } from './reader.js';
import { type Answer, Stage } from './stage.js';

// biome-ignore lint/suspicious/noExplicitAny: typed emitters narrow their names and listeners in ways only `any` admits
type Subscribe = (name: any, listener: any) => unknown;

/** A Node `EventEmitter` or a DOM `EventTarget`. */
export type EventSource =
  { on: Subscribe; off: Subscribe } | { addEventListener: Subscribe; removeEventListener: Subscribe };

/** The options of `AsyncStream.fromEvents`. */
export interface EventOptions {
  /** The event that ends the stream. */
  end?: string | symbol;
  /** How many events may wait for the consumer. The default is 1,024. */
  limit?: number;
  /** What happens to an event beyond the limit. The default is an error. */
  overflow?: 'error' | 'dropOldest' | 'dropNewest';
}

type Listeners = Map<unknown, (value: unknown) => void>;

class EventReader extends Stage {
  private readonly emitter: EventSource;
  private readonly listeners: Listeners;
  private readonly queue = new Queue<unknown>();
  private state: 'new' | 'listening' | 'ended' | 'failed' = 'new';
  private error: unknown;

  constructor(emitter: EventSource, name: unknown, { end, limit = 1024, overflow = 'error' }: EventOptions) {
    super();
    this.emitter = emitter;
    const onError = (event: unknown): void =>
      this.finish('failed', 'on' in emitter ? event : ((event as ErrorEvent).error ?? event));
    const onEvent = (value: unknown): void => {
      if (this.queue.length >= limit && overflow === 'dropOldest') this.queue.shift();
      if (this.queue.length < limit) this.queue.push(value);
      else if (overflow === 'error') this.finish('failed', overflowError(name, limit));
      // One event that both carries an item and ends the stream is its only item.
      if (end === name) this.finish('ended');
      this.update();
    };
    this.listeners = new Map([['error', onError]]);
    if (end !== undefined) this.listeners.set(end, () => this.finish('ended'));
    this.listeners.set(name, onEvent);
  }

  advance(): void {
    if (this.state !== 'new') return;
    this.state = 'listening';
    for (const [name, listener] of this.listeners) {
      if ('on' in this.emitter) this.emitter.on(name, listener);
      else this.emitter.addEventListener(name, listener);
    }
  }

  private finish(state: 'ended' | 'failed', error?: unknown): void {
    this.release();
    this.state = state;
    this.error = error;
    this.update();
  }

  protected poll(): Answer | undefined {
    if (this.queue.length > 0) return { value: this.queue.shift(), done: false };
    if (this.state === 'failed') return this.failWith(this.error);
    return this.state === 'ended' ? ended() : undefined;
  }

  protected release(): undefined {
    if (this.state !== 'listening') return;
    for (const [name, listener] of this.listeners) {
      if ('on' in this.emitter) this.emitter.off(name, listener);
      else this.emitter.removeEventListener(name, listener);
    }
  }
}

function overflowError(name: unknown, limit: number): MillraceError {
  return new MillraceError(
    'QUEUE_OVERFLOW',
    `fromEvents() has ${limit} ${describe(name)} events waiting, and more keep coming. Consume them faster, raise ` +
      "limit, or set overflow to 'dropOldest' or 'dropNewest'.",
  );
}

export function eventSource(
  emitter: EventSource,
  name: string | symbol,
  given: EventOptions | undefined,
): HostSource {
  const method = 'fromEvents';
  const { on, addEventListener } = Object(emitter);
  if (typeof (on ?? addEventListener) !== 'function') {
    check.refuse(TypeError, method, 'an EventEmitter or an EventTarget', emitter);
  }
  const options = { ...check.options(method, given, ['end', 'limit', 'overflow']) };
  for (const [what, event] of [
    ['the name', name],
    ['end', options.end ?? name],
  ]) {
    if (typeof event !== 'string' && typeof event !== 'symbol') {
      check.refuse(TypeError, method, `${what as string} to be the name of an event`, event);
    }
  }
  check.limit(method, 'limit', options.limit ?? 1);
  check.oneOf(method, 'overflow', options.overflow ?? 'error', ['error', 'dropOldest', 'dropNewest']);
  const early: EventReader[] = [];
  const reader = (): EventReader => new EventReader(emitter, name, options);
  const source = new HostSource(`fromEvents(${describe(name)})`, undefined, () => early.shift() ?? reader());
  source.listen = () => early[early.push(reader()) - 1]?.advance();
  return source;
}
