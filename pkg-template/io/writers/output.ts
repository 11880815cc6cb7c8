// Gathers records into batches, and writes one while the next is being made.
import { ignore } from '../../async/reader.js';
import { Batch } from './batch.js';
import type { Layout } from './format.js';

/** Where the text goes. Writes never overlap, but `abort` may come during one. */
export interface Outlet {
  /** Whether anyone sees the text before `commit`, so that it must not lie in a buffer. */
  readonly isLive: boolean;
  write(bytes: Uint8Array): Promise<unknown>;
  /** If it fails, it has cleaned up. */
  commit(): Promise<unknown>;
  /** `rest` is the whole records that were not written yet. */
  abort(error: unknown, rest: Uint8Array): Promise<unknown>;
}

const BATCH_LENGTH = 64 * 1024;
const LONGEST_WAIT_MS = 20;

export class Output {
  readonly batch = new Batch();
  readonly layout: Layout;
  private readonly outlet: Outlet;
  private batchBegan = 0;
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  /** It never rejects. */
  private writing: Promise<void> | undefined = undefined;
  private failure: { error: unknown } | undefined = undefined;

  constructor(outlet: Outlet, layout: Layout) {
    this.outlet = outlet;
    this.layout = layout;
  }

  /** To be called after each record. Gives a promise only if the outlet has fallen behind. */
  advance(): Promise<void> | undefined {
    if (this.failure !== undefined) throw this.failure.error;
    const isDue = this.batch.length >= BATCH_LENGTH || (this.outlet.isLive && this.isOverdue());
    return isDue ? this.send() : undefined;
  }

  /** The timer serves a source that waits, and the clock one that computes and so lets no timer fire. */
  private isOverdue(): boolean {
    if (this.timer !== undefined) return Date.now() - this.batchBegan > LONGEST_WAIT_MS;
    this.batchBegan = Date.now();
    this.timer = setTimeout(() => this.send()?.catch(ignore));
    return false;
  }

  private take(): Uint8Array {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.batch.take();
  }

  private send(): Promise<void> | undefined {
    if (this.writing !== undefined) return this.writing.then(() => this.send());
    if (this.failure !== undefined) return Promise.reject(this.failure.error);
    const bytes = this.take();
    if (bytes.length === 0) return undefined;
    const finish = (failure?: { error: unknown }): void => {
      this.failure ??= failure;
      this.writing = undefined;
    };
    this.writing = this.outlet.write(bytes).then(
      () => finish(),
      (error) => finish({ error }),
    );
    return undefined;
  }

  /** Resolves when all that has been added so far is written. */
  async flush(): Promise<void> {
    await this.send();
    await this.writing;
    if (this.failure !== undefined) throw this.failure.error;
  }

  async close(finish: () => void): Promise<void> {
    try {
      finish();
      await this.flush();
    } catch (error) {
      await this.abort(error);
      throw error;
    }
    await this.outlet.commit();
  }

  async abort(error: unknown): Promise<void> {
    const rest = this.take();
    const isSound = this.failure === undefined;
    this.failure ??= { error };
    await this.outlet.abort(error, isSound ? rest : new Uint8Array(0)).catch(ignore);
  }
}
