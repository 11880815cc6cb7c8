// Several queries in one message to the server, and so in one transaction. pg runs this as it runs a cursor.
import type { Answer, Client, Field } from './driver.js';

/** Without values it is only described. */
export interface Request {
  readonly text: string;
  readonly values?: readonly string[];
}

interface Wire {
  readonly stream: { cork?(): void; uncork?(): void };
  parse(message: { text: string }): void;
  bind(message: { values: readonly string[] }): void;
  describe(message: { type: 'S' | 'P' }): void;
  execute(): void;
  sync(): void;
}

export class RoundTrip {
  /** One for each request that the server has begun to answer. */
  readonly answers: Answer[] = [];
  /** pg replaces it, to stop the timer of its `query_timeout`. */
  callback: ((error?: unknown) => void) | undefined = undefined;
  private readonly requests: readonly Request[];
  private rows: Answer['rows'] = [];

  constructor(requests: readonly Request[]) {
    this.requests = requests;
  }

  send(client: Client): Promise<void> {
    return new Promise((resolve, reject) => {
      this.callback = (error) => (error ? reject(error) : resolve());
      client.query(this);
    });
  }

  submit(wire: Wire): void {
    wire.stream.cork?.();
    for (const { text, values } of this.requests) {
      wire.parse({ text });
      if (values !== undefined) wire.bind({ values });
      wire.describe({ type: values === undefined ? 'S' : 'P' });
      if (values !== undefined) wire.execute();
    }
    wire.sync();
    wire.stream.uncork?.();
  }

  handleRowDescription({ fields }: { fields: Field[] }): void {
    this.rows = [];
    this.answers.push({ fields, rows: this.rows });
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    this.rows.push(fields);
  }

  handleCommandComplete(): void {}

  handleError(error: unknown): void {
    this.callback?.(error);
  }

  handleReadyForQuery(): void {
    this.callback?.();
  }
}
