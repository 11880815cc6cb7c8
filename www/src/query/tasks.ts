import { byId, onPress, setAvailable } from '../shared/dom.js';
import { counted, formatBytes, formatCount, formatDuration } from '../shared/format.js';
import { JobRunner } from '../shared/job.js';
import type { FileRequest, FileUpdate } from './types.js';

const ACTIVITIES = {
  generate: 'Generating…',
  inspect: 'Looking at the columns…',
  show: 'Reading…',
  export: 'Writing…',
};

type Result = Exclude<FileUpdate, { progress: unknown }>;

/** Runs one task on a file at a time, and shows its progress and its error. */
export class Tasks {
  readonly #jobs = new JobRunner<FileRequest, FileUpdate>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  readonly #cancel = byId('button', 'cancel');

  constructor() {
    onPress(this.#cancel, () => this.#jobs.cancel());
  }

  run(request: FileRequest, onResult: (result: Result) => void): void {
    const bar = byId('progress', 'progress');
    const status = byId('span', 'file-status');
    const figures = byId('span', 'figures');
    const error = byId('p', 'file-error');
    byId('div', 'activity').hidden = false;
    bar.value = 0;
    status.textContent = ACTIVITIES[request.task];
    figures.textContent = error.textContent = '';
    setAvailable(this.#cancel, true);

    let result: Result | undefined;
    const receive = (update: FileUpdate) => {
      if (!('progress' in update)) {
        result = update;
        return;
      }
      const { fraction, bytes, records, ms } = update.progress;
      bar.value = fraction;
      const speed =
        bytes && ms ? [formatBytes(bytes), `${formatCount(Math.round(bytes / ms / 1000))} MB/s`] : [];
      figures.textContent = [counted(records, 'row'), formatDuration(ms), ...speed].join(' · ');
    };
    this.#jobs.start(request, receive, (outcome) => {
      setAvailable(this.#cancel, false);
      const done = request.task === 'show' && bar.value < 1 ? 'Done, without reading the rest' : 'Done';
      status.textContent = { done, cancelled: 'Cancelled', failed: 'Failed' }[outcome.ended];
      if (outcome.ended === 'failed') error.textContent = outcome.message;
      if (result) onResult(result);
    });
  }
}
