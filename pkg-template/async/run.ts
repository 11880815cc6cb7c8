// Starts runs of asynchronous streams, and puts the iterator protocol and signals around their machines.
import { type Chain, isChain, type Step } from '../engine/shape.js';
import { ITERATOR, TEE, WITH_SIGNAL } from '../engine/steps.js';
import { run } from '../engine/tiers.js';
import { EARLY_EXIT, type Ending, failure, STOP } from '../host/closing.js';
import { DONE, IDLE } from '../host/sync-run.js';
import type { Machine } from './machine.js';
import { ended, HostSource, type Reader, type Result } from './reader.js';
import { Interruptible } from './signals.js';

/** A reader that always answers with a promise. */
export interface Run extends Reader {
  next(): Promise<Result>;
}

/** The signals of a segment's `withSignal` steps. */
export function signalsOf(stream: Chain): AbortSignal[] {
  const signals: AbortSignal[] = [];
  for (let link: Chain | undefined = stream; link !== undefined; link = link._parent) {
    if (link._shape.step === WITH_SIGNAL) signals.push(link._first as AbortSignal);
  }
  return signals;
}

/** A run opens its targets before it reads, and events must not get lost while it waits for those. */
export function listenEarly(stream: Chain, mayWait = false): void {
  let [link, hasTarget] = [stream, mayWait];
  for (; link._parent !== undefined; link = link._parent) hasTarget ||= link._shape.step === TEE;
  const source = link._first;
  if (source instanceof HostSource && hasTarget) source.listen?.();
  const upstream = source instanceof HostSource ? source.upstream : source;
  if (isChain(upstream)) listenEarly(upstream, hasTarget);
}

class MachineRun implements Run {
  private readonly machine: Machine;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  next(): Promise<Result> {
    return this.machine.state === DONE ? Promise.resolve(ended()) : (this.machine.step() as Promise<Result>);
  }

  [STOP](ending: Ending): Promise<void> {
    return this.machine[STOP](ending);
  }
}

export function startRun(stream: Chain, machine = run(stream, ITERATOR) as Machine): Run {
  const plain = new MachineRun(machine);
  const signals = signalsOf(stream);
  return signals.length === 0 ? plain : new Interruptible(plain, signals, 'fail');
}

export function runTerminal(
  stream: Chain,
  terminal: Step,
  first: unknown,
  second: unknown,
): Promise<unknown> {
  const machine = run(stream, terminal, first, second) as Machine;
  listenEarly(stream);
  const signals = signalsOf(stream);
  if (signals.length === 0) return machine.step();
  // The whole run is one read, which ends with the terminal's result.
  const next = (): Promise<Result> => machine.step().then((value) => ({ value, done: true }));
  const whole = new Interruptible({ next, [STOP]: (ending) => machine[STOP](ending) }, signals, 'fail');
  return whole.next().then(({ value }) => value);
}

/** The iterator that users get. Unlike a reader, it takes overlapping calls. */
export class AsyncRun implements AsyncIterator<unknown> {
  private readonly machine: Machine;
  private readonly run: Run;
  private latest: Promise<Result> | undefined = undefined;
  private queued = 0;
  private readonly stream: Chain;

  constructor(stream: Chain) {
    this.stream = stream;
    this.machine = run(stream, ITERATOR) as Machine;
    this.run = startRun(stream, this.machine);
  }

  next(): Promise<Result> {
    if (this.latest === undefined && this.machine.state === IDLE) listenEarly(this.stream);
    this.latest = this.machine.state === IDLE && this.queued === 0 ? this.run.next() : this.enqueue();
    return this.latest;
  }

  private enqueue(): Promise<Result> {
    const take = (): Promise<Result> => {
      this.queued--;
      return this.run.next();
    };
    this.queued++;
    return (this.latest ?? Promise.resolve()).then(take, take);
  }

  async return(): Promise<Result> {
    // Later calls must not queue behind a read that may never end.
    this.latest = undefined;
    await this.run[STOP](EARLY_EXIT);
    return ended();
  }

  async throw(error: unknown): Promise<Result> {
    this.latest = undefined;
    await this.run[STOP](failure(error));
    throw error;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }
}

if (Symbol.asyncDispose !== undefined) {
  Object.defineProperty(AsyncRun.prototype, Symbol.asyncDispose, { value: AsyncRun.prototype.return });
}
