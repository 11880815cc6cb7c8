import { byId, onPress, setAvailable } from '../shared/dom.js';
import { counted, formatBytes, formatCount, formatDuration } from '../shared/format.js';
import { JobRunner } from '../shared/job.js';
import type { FileRequest, FileUpdate, Progress, Source, Table } from './types.js';

const ACTIVITIES = {
  generate: 'Generating…',
  inspect: 'Looking at the columns…',
  show: 'Reading…',
  export: 'Writing…',
};

type Result = { source?: Source; table?: Table; file?: File };

/** Runs one task on a file at a time, and shows its progress and its error. */
export class Tasks {
  readonly #jobs = new JobRunner<FileRequest, FileUpdate>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  readonly #cancel = byId('button', 'cancel');

  constructor() {
    onPress(this.#cancel, () => this.#jobs.cancel());
  }

  /** A task that fails or is cancelled gives an empty result. */
  run(request: FileRequest, onEnd: (result: Result) => void): void {
    const bar = byId('progress', 'progress');
    const status = byId('span', 'file-status');
    const figures = byId('span', 'figures');
    const error = byId('p', 'file-error');
    const plan = byId('pre', 'query-plan');
    byId('div', 'activity').hidden = false;
    bar.value = 0;
    status.textContent = ACTIVITIES[request.task];
    figures.textContent = error.textContent = plan.textContent = '';
    setAvailable(this.#cancel, true);

    let result: Result = {};
    const receive = (update: FileUpdate) => {
      if ('plan' in update) plan.textContent = update.plan;
      else if ('progress' in update) showProgress(update.progress);
      else result = update;
    };
    const showProgress = ({ fraction, bytes, records, ms }: Progress) => {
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
      onEnd(result);
    });
  }
}
