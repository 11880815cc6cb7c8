// The connections that runs hold of a pool, and the rule that keeps them from waiting for each other for ever.
//
// A run holds a connection while its consumer works, and the consumer may need one too. So loads never hold the last
// connection between items, and a reader that stands in the way of a waiting query takes its rows out and lets go.
import { cancelStatement } from './cancelling.js';
import { type Answer, type Client, type PostgresPool, RAW_ROWS } from './driver.js';
import { Tables } from './tables.js';

/** Nobody is left to hear it, and a stack trace for each run would show in the time of a short query. */
const ENDED = /* @__PURE__ */ new Error('The run has ended.');
const WATCH_MS = 25;
/** How long nothing may move while a query waits: if runs hold every connection, and if others hold some. */
const [SURELY_STUCK_MS, MAYBE_STUCK_MS] = [50, 5000];

/**
 * The server hangs up a moment after such an error, and in the pool that would be an error event. The severity is
 * translated, so the codes of a shutdown count too. After the driver's own timeout, the server is still at work.
 */
function endsConnection(error: unknown): boolean {
  const { severity, code } = error as { severity?: string; code?: string };
  return (
    severity === undefined || severity === 'FATAL' || severity === 'PANIC' || /^(57P|08)/.test(code ?? '')
  );
}

export class Lease {
  readonly client: Client;
  private readonly owner: Connections;
  private interrupt: ((error: unknown) => void) | undefined = undefined;
  private loss: [error: unknown] | undefined = undefined;
  private isHeld = true;

  constructor(owner: Connections, client: Client) {
    this.owner = owner;
    this.client = client;
    // A pool does not listen to a connection that it has lent, and an error that nobody hears ends the process.
    client.on('error', this.lose);
    owner.leases.add(this);
  }

  get isBusy(): boolean {
    return this.interrupt !== undefined;
  }

  readonly lose = (error: unknown): void => {
    this.loss ??= [error];
    this.interrupt?.(error);
  };

  /** One request at a time. It fails when the connection does, which a cursor does not always notice. */
  async ask<T>(request: () => Promise<T>): Promise<T> {
    if (this.loss !== undefined) throw this.loss[0];
    try {
      return await new Promise<T>((resolve, reject) => {
        this.interrupt = reject;
        request().then(resolve, reject);
      });
    } catch (error) {
      if (endsConnection(error)) this.loss ??= [error];
      throw error;
    } finally {
      this.interrupt = undefined;
      this.owner.stuckMs = 0;
    }
  }

  query(text: string, values: readonly unknown[] = []): Promise<Answer> {
    return this.ask(() => this.client.query({ text, values, ...RAW_ROWS }));
  }

  /** A connection that is broken, busy or not `clean` is closed, and the pool opens another when it needs one. */
  release(clean = true): void {
    if (!this.isHeld) return;
    const { isBusy } = this;
    const isSpoilt = !clean || isBusy || this.loss !== undefined;
    this.isHeld = false;
    this.lose(ENDED);
    this.owner.leases.delete(this);
    this.client.release(isSpoilt);
    this.client.off('error', this.lose);
    if (isBusy) cancelStatement(this.owner.pool, this.client);
  }
}

export class Connections {
  private static readonly all = new WeakMap<PostgresPool, Connections>();
  readonly leases = new Set<Lease>();
  readonly tables = new Tables();
  stuckMs = 0;
  readonly pool: PostgresPool;
  private readonly readers = new Set<{ park(): void }>();
  private watch: ReturnType<typeof setInterval> | undefined = undefined;
  private loads = 0;

  private constructor(pool: PostgresPool) {
    this.pool = pool;
  }

  static of(pool: PostgresPool): Connections {
    const connections = Connections.all.get(pool) ?? new Connections(pool);
    Connections.all.set(pool, connections);
    return connections;
  }

  async lease(): Promise<Lease> {
    return new Lease(this, (await this.pool.connect()) as Client);
  }

  /** Whether a load may hold a connection between items. If so, call `endLoad` later. */
  beginLoad(): boolean {
    const hasRoom = this.loads + 1 < (this.pool.options?.max ?? 1);
    if (hasRoom) this.loads++;
    return hasRoom;
  }

  endLoad(): void {
    this.loads--;
  }

  addReader(reader: { park(): void }): void {
    this.readers.add(reader);
    this.watch ??= setInterval(() => this.inspect(), WATCH_MS);
    this.watch.unref?.();
  }

  removeReader(reader: { park(): void }): void {
    this.readers.delete(reader);
    if (this.readers.size > 0) return;
    clearInterval(this.watch);
    this.watch = undefined;
  }

  private inspect(): void {
    const { pool, leases } = this;
    const isStuck =
      pool.waitingCount > 0 && pool.idleCount === 0 && ![...leases].some((lease) => lease.isBusy);
    this.stuckMs = isStuck ? this.stuckMs + WATCH_MS : 0;
    if (this.stuckMs >= (leases.size >= pool.totalCount ? SURELY_STUCK_MS : MAYBE_STUCK_MS)) {
      this.readers.values().next().value?.park();
    }
  }
}
