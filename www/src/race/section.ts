import { type Bar, drawBars } from '../shared/bars.js';
import { byId, choices, element, onPress } from '../shared/dom.js';
import { formatCount, formatDuration, formatRoughly } from '../shared/format.js';
import { highlighted } from '../shared/highlight.js';
import { JobRunner } from '../shared/job.js';
import { CONTENDERS, COURSES, type Course } from './courses.js';
import type { Standings } from './measure.js';

function barsOf(course: Course, standings?: Standings): Bar[] {
  const best = Math.min(...Object.values(standings?.times ?? {}));
  return CONTENDERS.map((label) => {
    const value = standings?.times[label];
    const absent = standings ? 'not in this browser' : '–';
    return {
      label,
      value,
      text: value === undefined ? absent : `${formatDuration(value)} · ${formatRoughly(value / best)}×`,
      detail: element('code', { className: 'detail' }, highlighted(course.code[label])),
      muted: label !== 'millrace',
    };
  });
}

export function setUpRace(): void {
  const status = byId('p', 'race-status');
  const error = byId('p', 'race-error');
  const jobs = new JobRunner<Course, Standings>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  let course = COURSES[0];

  function draw(standings?: Standings): void {
    byId('p', 'course').textContent = course.description;
    drawBars(byId('ol', 'race-bars'), barsOf(course, standings));
  }

  function receive(standings: Standings): void {
    const { round, rounds, answer, times } = standings;
    draw(standings);
    status.textContent =
      round < rounds
        ? `Round ${round} of ${rounds}…`
        : `All ${Object.keys(times).length} gave the same answer, ${formatCount(answer)}. Each time is the median of ${rounds} rounds, after a warm-up. Shorter is better.`;
  }

  function start(): void {
    draw();
    error.textContent = '';
    status.textContent = 'Warming up…';
    jobs.start(course, receive, (outcome) => {
      if (outcome.ended !== 'failed') return;
      draw();
      status.textContent = '';
      error.textContent = outcome.message;
    });
  }

  choices(byId('div', 'courses'), COURSES, (chosen) => {
    course = chosen;
    start();
  });
  onPress(byId('button', 'run-race'), start);
  draw();
}
