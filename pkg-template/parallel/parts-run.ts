// One run over the parts of a source. It hands them to threads, and gives their items in the parts' order.
//
// A part of a CSV is read on two assumptions: that a record begins at its cut, and that the file's cells have shown
// nothing new, such as a decimal comma, since the last part that was consumed. Its items are only used once the part
// before has confirmed both. Otherwise it is dropped, or read again.
import { Queue } from '../async/queue.js';
import { ended, ignore, type Reader, type Result } from '../async/reader.js';
import { type Ending, STOP } from '../host/closing.js';
import type { Parsing } from '../io/parsing/run.js';
import type { Parts } from './division.js';
import type { Job, Outcome, Reply } from './messages.js';
import { compiledModules } from './modules.js';
import { unpacked } from './packed-errors.js';
import { startWorker, type Thread, thisThread } from './threads.js';

/** How many parts for each worker may be under way or waiting. */
const AHEAD = 2;
/** Small parts run in the calling thread until they have taken about as long as starting a worker does. */
const PATIENCE_MS = 20;

interface Task {
  readonly index: number;
  readonly replies: Queue<Reply>;
  /** Until its last reply. */
  thread: Thread | undefined;
}

type Observers = Pick<Parsing, 'onBadRecord' | 'onProgress'>;

export class PartsRun implements Reader {
  readonly batched = true;
  private readonly job: Job;
  private readonly parts: Parts;
  private readonly workers: number;
  private readonly observers: Observers;
  /** With the task that each is busy with. */
  private readonly threads = new Map<Thread, Task | undefined>();
  private tasks: Task[] = [];
  private nextIndex = 0;
  /** Of all the parts that have been consumed. */
  private readonly past = { lines: 0, records: 0, carried: undefined as unknown };
  private localSince: number | undefined = undefined;
  private loss: [error: unknown] | undefined = undefined;
  private stopping: Promise<unknown> | undefined = undefined;
  private wake: () => void = ignore;

  constructor(job: Job, parts: Parts, workers: number, observers: Observers) {
    this.job = job;
    this.parts = parts;
    this.workers = Math.min(workers, parts.count);
    this.observers = observers;
  }

  async next(): Promise<Result> {
    try {
      while (this.stopping === undefined) {
        if (this.loss !== undefined) throw this.loss[0];
        this.dispatch();
        const [task] = this.tasks;
        if (task === undefined && this.nextIndex >= this.parts.count) break;
        const reply = task?.replies.length ? task.replies.shift() : await this.news();
        if (reply === undefined) continue;
        task?.thread?.post('more');
        if ('items' in reply) return { value: reply.items, done: false };
        if ('failure' in reply) throw unpacked(reply.failure, this.past.lines);
        if ('outcome' in reply) this.pass(reply.outcome);
        else await this.observers.onBadRecord?.(unpacked(reply.badRecord, this.past.lines) as never);
      }
      return ended();
    } catch (error) {
      await this.stop();
      throw error;
    } finally {
      if (this.tasks.length === 0) await this.stop();
    }
  }

  private async news(): Promise<undefined> {
    for (const thread of this.threads.keys()) thread.hold(true);
    await new Promise<void>((resolve) => (this.wake = resolve));
    if (this.stopping === undefined) for (const thread of this.threads.keys()) thread.hold(false);
  }

  /** Leaves the first task behind. */
  private pass(outcome: Outcome | undefined): void {
    this.tasks.shift();
    if (outcome === undefined) return;
    const { past } = this;
    const isAsAssumed = JSON.stringify(outcome.carried) === JSON.stringify(past.carried);
    const isVoid = ({ index }: Task): boolean => !isAsAssumed || index < outcome.next;
    for (const task of this.tasks.filter(isVoid)) task.thread?.post('cancel');
    this.tasks = this.tasks.filter((task) => !isVoid(task));
    if (this.tasks.length === 0) this.nextIndex = outcome.next;
    past.lines += outcome.lines;
    past.records += outcome.records;
    past.carried = outcome.carried;
    this.observers.onProgress?.({
      bytes: outcome.end,
      totalBytes: this.parts.totalBytes,
      records: past.records,
    });
  }

  private dispatch(): void {
    const { parts, threads } = this;
    if (threads.size === 0 && parts.areSmall) {
      this.localSince = performance.now();
      this.add(thisThread);
    }
    const isLocal = this.localSince !== undefined && performance.now() - this.localSince < PATIENCE_MS;
    if (!isLocal && this.localSince !== undefined) {
      if ([...threads.values()].some(Boolean) || this.nextIndex >= parts.count) return;
      this.localSince = undefined;
      threads.clear();
    }
    while (!isLocal && threads.size < this.workers) this.add(startWorker);
    for (const [thread, busyWith] of threads) {
      const mustWait = parts.waitForFirst && this.nextIndex > 0 && this.past.carried === undefined;
      if (mustWait || this.nextIndex >= parts.count || this.tasks.length >= AHEAD * this.workers) return;
      if (busyWith !== undefined) continue;
      const task = { index: this.nextIndex++, replies: new Queue<Reply>(), thread };
      this.tasks.push(task);
      threads.set(thread, task);
      thread.post({ part: parts.at(task.index, this.past.carried) });
    }
  }

  private add(start: typeof startWorker): void {
    const lose = (error: unknown): void => {
      this.loss ??= [error];
      this.wake();
    };
    const receive = (reply: Reply): void => {
      const task = this.threads.get(thread);
      if (task === undefined || this.stopping !== undefined) return;
      task.replies.push(reply);
      this.wake();
      if ('items' in reply || 'badRecord' in reply) return;
      task.thread = undefined;
      this.threads.set(thread, undefined);
      try {
        this.dispatch();
      } catch (error) {
        lose(error);
      }
    };
    const thread = start({ receive, lose });
    this.threads.set(thread, undefined);
    thread.hold(false);
    thread.post({ job: this.job, modules: compiledModules(this.parts.totalBytes !== undefined) });
  }

  private stop(): Promise<unknown> {
    this.stopping ??= Promise.all(
      [...this.threads.keys()].map((thread) => {
        thread.hold(true);
        return thread.stop();
      }),
    );
    this.wake();
    return this.stopping;
  }

  [STOP]({ hurried }: Ending): unknown {
    const stopping = this.stop();
    return hurried ? undefined : stopping;
  }
}
