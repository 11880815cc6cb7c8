// Stops a statement on the server, which would not notice a closed connection before it had something to send.
import { ignore } from '../../async/reader.js';
import type { Client, PostgresPool } from './driver.js';

const PATIENCE_MS = 2000;

/** pg's own `cancel` knows only a query that its caller holds, and reads a deprecated property. */
interface Backend {
  readonly host: string;
  readonly port: number;
  readonly processID: number;
  readonly secretKey: number;
  readonly connection: {
    readonly stream: { destroy(): void };
    connect(portOrPath: number | string, host?: string): void;
    cancel(processID: number, secretKey: number): void;
    on(event: 'connect' | 'end' | 'error', listener: () => void): void;
  };
}

/** The request needs no login and no free connection. It has no answer, so nobody waits for it. */
export function cancelStatement(pool: PostgresPool, client: Client): void {
  const { host, port, processID, secretKey } = client as unknown as Backend;
  // The pool's options may have a socket factory of their own.
  const { connection } = new (client.constructor as new (options: unknown) => Backend)(pool.options);
  const timer = setTimeout(() => connection.stream.destroy(), PATIENCE_MS);
  connection.on('error', ignore);
  connection.on('end', () => clearTimeout(timer));
  connection.on('connect', () => connection.cancel(processID, secretKey));
  if (host.startsWith('/')) connection.connect(`${host}/.s.PGSQL.${port}`);
  else connection.connect(port, host);
}
