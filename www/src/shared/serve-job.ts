import { describeError } from './format.js';
import type { Order, Reply } from './job.js';

/** The worker's side of a `JobRunner`. */
export function serveJob<Request, Update>(
  work: (request: Request, send: (update: Update) => void, signal: AbortSignal) => unknown,
): void {
  const controller = new AbortController();
  const reply = (message: Reply<Update>) => self.postMessage(message);
  self.onmessage = async ({ data }: MessageEvent<Order<Request>>) => {
    if (data === 'cancel') return controller.abort();
    try {
      await work(data.request, (update) => reply({ update }), controller.signal);
      reply({ ended: 'done' });
    } catch (error) {
      reply(
        controller.signal.aborted
          ? { ended: 'cancelled' }
          : { ended: 'failed', message: describeError(error) },
      );
    }
  };
}

/** Skips calls that come sooner after the last than a person could read them. */
export function throttled(action: () => void): () => void {
  let due = 0;
  return () => {
    if (performance.now() < due) return;
    due = performance.now() + 100;
    action();
  };
}
