import type { Chain } from '../engine/shape.js';
import { closeInTurn, type Ending } from '../host/closing.js';
import { type Fed, Feed } from './feed.js';
import { ended } from './reader.js';
import { type Answer, Stage } from './stage.js';

/** `chunk` with `maxWaitMs`. A read that is pending when time runs out goes toward the next chunk. */
export class TimedChunks extends Stage implements Fed {
  private readonly upstream: Feed;
  private readonly size: number;
  private readonly maxWaitMs: number;
  private chunk: unknown[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private due = false;
  private state: 'open' | 'ended' | 'failed' = 'open';
  private error: unknown;

  constructor(upstream: Chain, size: number, maxWaitMs: number) {
    super();
    this.upstream = new Feed(upstream, this);
    this.size = size;
    this.maxWaitMs = maxWaitMs;
  }

  protected advance(): void {
    if (this.awaited) this.upstream.resume();
  }

  accept(item: unknown): boolean {
    if (this.stopped) return false;
    if (this.chunk.push(item) === 1) this.timer = setTimeout(this.onDue, this.maxWaitMs);
    if (this.chunk.length === this.size) this.update();
    return this.awaited;
  }

  private readonly onDue = (): void => {
    this.due = true;
    this.update();
  };

  end(): void {
    this.state = 'ended';
    this.update();
  }

  fail(error: unknown): void {
    this.state = 'failed';
    this.error = error;
    this.update();
  }

  protected poll(): Answer | undefined {
    if (this.state === 'failed') return this.failWith(this.error);
    const { chunk } = this;
    if (chunk.length === 0) return this.state === 'ended' ? ended() : undefined;
    if (chunk.length < this.size && !this.due && this.state !== 'ended') return undefined;
    clearTimeout(this.timer);
    this.chunk = [];
    this.due = false;
    return { value: chunk, done: false };
  }

  protected release(ending: Ending): Promise<void> {
    clearTimeout(this.timer);
    return closeInTurn([this.upstream], ending);
  }
}
