// The places where parts run, behind one interface.
import { ignore } from '../async/reader.js';
import { causedBy, MillraceError } from '../errors.js';
import { builtin } from '../node.js';
import type { Reply, Request } from './messages.js';
import { Server } from './server.js';

export interface Thread {
  post(request: Request): void;
  /** Whether it keeps the process alive. A run that its consumer has abandoned must not. */
  hold(isHeld: boolean): void;
  stop(): unknown;
}

export interface Listener {
  receive(reply: Reply): void;
  lose(error: MillraceError): void;
}

function workerFailed(reason: string, cause?: unknown): MillraceError {
  return new MillraceError('WORKER_FAILED', `A worker of parallel() ${reason}`, causedBy(cause));
}

const transferOf = (request: Request): ArrayBuffer[] =>
  typeof request === 'object' && 'part' in request && 'array' in request.part
    ? [request.part.array.buffer as ArrayBuffer]
    : [];

function webWorker({ receive, lose }: Listener): Thread {
  // Bundlers know this very form, and bring the file along.
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }) => receive(data);
  worker.onmessageerror = () =>
    lose(workerFailed('sent an item that cannot be copied. Make the udf give plain data.'));
  worker.onerror = (event) => {
    event.preventDefault();
    const unloaded =
      "could not be loaded. Serve millrace's worker.js from the page's origin, and allow it in worker-src.";
    lose(workerFailed(event.message ? `failed: ${event.message}` : unloaded, event.error));
  };
  return {
    post: (request) => worker.postMessage(request, transferOf(request)),
    // Bun's have these methods of Node's.
    hold: (isHeld) => (worker as Partial<Record<'ref' | 'unref', () => void>>)[isHeld ? 'ref' : 'unref']?.(),
    stop: () => worker.terminate(),
  };
}

function nodeWorker({ receive, lose }: Listener): Thread {
  if (import.meta.url === undefined)
    throw workerFailed("cannot find millrace's worker.js from a CommonJS bundle. Mark millrace as external.");
  // A worker inherits the process's flags, and with `--input-type` among them it refuses a file as its entry.
  const entry = `import(${JSON.stringify(import.meta.url.replace(/[^/]*$/, 'worker.js'))})`;
  const worker = new (builtin('worker_threads').Worker)(entry, { eval: true });
  const failed = (error: Error): void => lose(workerFailed(`failed: ${error?.message ?? error}`, error));
  worker.on('message', receive).on('error', failed).on('messageerror', failed);
  worker.on('exit', (code) =>
    lose(
      workerFailed(`exited with code ${code} before its work was done. Does the udf call process.exit()?`),
    ),
  );
  return {
    post: (request) => worker.postMessage(request, transferOf(request)),
    hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    stop: () => worker.terminate(),
  };
}

export function startWorker(listener: Listener): Thread {
  // Deno has both kinds, and only Node's can let the process exit.
  if (typeof Worker === 'function' && !('Deno' in globalThis)) return webWorker(listener);
  // A service worker has no threads, and workerd has only a stub of Node's.
  const hasThreads =
    globalThis.process?.versions?.node && globalThis.navigator?.userAgent !== 'Cloudflare-Workers';
  return (hasThreads ? nodeWorker : thisThread)(listener);
}

export function thisThread({ receive }: Listener): Thread {
  const server = new Server(receive);
  return { post: (request) => server.receive(request), hold: ignore, stop: () => server.receive('cancel') };
}
