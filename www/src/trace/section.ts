import { byId, choices, onPress, setAvailable } from '../shared/dom.js';
import { JobRunner } from '../shared/job.js';
import { createEditor } from './editor.js';
import { LaneView, lengthOf } from './lane-view.js';
import { Player } from './player.js';
import { PRESETS } from './presets.js';
import type { Lane, TraceUpdate } from './types.js';

export function setUpTrace(): void {
  const stop = byId('button', 'stop-chain');
  const plan = byId('pre', 'plan');
  const error = byId('p', 'chain-error');
  const lazyView = new LaneView(byId('article', 'lazy'), 'unread');
  const eagerView = new LaneView(byId('article', 'eager'), 'given');
  const jobs = new JobRunner<string, TraceUpdate>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  let lanes: { lazy?: Lane; eager?: Lane } = {};
  let running = false;
  let redraw: number | undefined;

  const player = new Player((position) => {
    lazyView.draw(lanes.lazy, position, running);
    eagerView.draw(lanes.eager, position, running);
  });

  function refresh(): void {
    clearTimeout(redraw);
    redraw = undefined;
    setAvailable(stop, running);
    player.setLength(Math.max(lengthOf(lanes.lazy), lengthOf(lanes.eager)));
  }

  function receive(update: TraceUpdate): void {
    if ('plan' in update) plan.textContent = update.plan;
    else lanes[update.side] = update.lane;
    // A quick chain is drawn once, when it has ended. A slow one is followed while it runs.
    redraw ??= setTimeout(refresh, 250);
  }

  function run(): void {
    player.seek(Infinity);
    lanes = {};
    running = true;
    error.textContent = '';
    setAvailable(stop, true);
    jobs.start(editor.read(), receive, (outcome) => {
      running = false;
      if (outcome.ended === 'failed') error.textContent = outcome.message;
      if (!lanes.eager) plan.textContent = '';
      refresh();
      if (outcome.ended === 'done' && !matchMedia('(prefers-reduced-motion: reduce)').matches) player.play();
    });
  }

  const releasePreset = choices(byId('div', 'presets'), PRESETS, ({ code }) => {
    editor.write(code);
    run();
  });
  const editor = createEditor(byId('div', 'editor'), PRESETS[0].code, { run, edit: releasePreset });
  onPress(byId('button', 'run-chain'), run);
  onPress(stop, () => jobs.terminate());
  run();
}
