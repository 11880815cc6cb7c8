/** What the page sends to a worker: one request, and perhaps a cancellation. */
export type Order<Request> = { request: Request } | 'cancel';

/** What a worker sends back: any number of updates, and then its outcome. */
export type Reply<Update> = { update: Update } | Outcome;
export type Outcome = { ended: 'done' | 'cancelled' } | { ended: 'failed'; message: string };

/** Runs one request at a time, each in a new worker, so that nothing of one run can affect the next. */
export class JobRunner<Request, Update> {
  readonly #makeWorker: () => Worker;
  #job: { worker: Worker; onEnd: (outcome: Outcome) => void } | undefined;

  constructor(makeWorker: () => Worker) {
    this.#makeWorker = makeWorker;
  }

  /** A job that is still running is dropped, and its callbacks are not called again. */
  start(request: Request, onUpdate: (update: Update) => void, onEnd: (outcome: Outcome) => void): void {
    this.#job?.worker.terminate();
    const worker = this.#makeWorker();
    const receive = (reply: Reply<Update>) => {
      if (this.#job?.worker !== worker) return;
      if ('update' in reply) onUpdate(reply.update);
      else this.#end(reply);
    };
    this.#job = { worker, onEnd };
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = ({ message }) =>
      receive({ ended: 'failed', message: message ?? 'The worker could not be loaded. Reload the page.' });
    worker.postMessage({ request } satisfies Order<Request>);
  }

  /** Aborts the job's signal. Only work that awaits can notice. */
  cancel(): void {
    this.#job?.worker.postMessage('cancel' satisfies Order<Request>);
  }

  /** Ends the job wherever it is, even in an endless loop. */
  terminate(): void {
    this.#end({ ended: 'cancelled' });
  }

  #end(outcome: Outcome): void {
    const job = this.#job;
    this.#job = undefined;
    job?.worker.terminate();
    job?.onEnd(outcome);
  }
}
