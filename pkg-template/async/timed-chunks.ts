import { closeInTurn, type Ending } from '../host/closing.js';
import { ended, type Result } from './reader.js';
import type { Run } from './run.js';
import { type Answer, Stage } from './stage.js';

/** `chunk` with `maxWaitMs`. A read that is pending when time runs out goes toward the next chunk. */
export class TimedChunks extends Stage {
  private readonly upstream: Run;
  private readonly size: number;
  private readonly maxWaitMs: number;
  private chunk: unknown[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private due = false;
  private state: 'idle' | 'reading' | 'ended' | 'failed' = 'idle';
  private error: unknown;

  constructor(upstream: Run, size: number, maxWaitMs: number) {
    super();
    this.upstream = upstream;
    this.size = size;
    this.maxWaitMs = maxWaitMs;
  }

  protected advance(): void {
    if (!this.awaited || this.state !== 'idle') return;
    this.state = 'reading';
    this.upstream.next().then(this.onRead, (error) => {
      this.state = 'failed';
      this.error = error;
      this.update();
    });
  }

  private readonly onRead = (result: Result): void => {
    if (this.stopped) return;
    this.state = result.done ? 'ended' : 'idle';
    if (!result.done && this.chunk.push(result.value) === 1) {
      this.timer = setTimeout(() => {
        this.due = true;
        this.update();
      }, this.maxWaitMs);
    }
    this.update();
  };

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
