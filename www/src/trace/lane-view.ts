import { element } from '../shared/dom.js';
import { formatCount } from '../shared/format.js';
import { highlighted } from '../shared/highlight.js';
import type { Lane } from './types.js';

const WIDEST_CHIP = 14;

/** How many steps a lane takes: one a mark, and one for its ending. */
export const lengthOf = (lane: Lane | undefined) => (lane ? lane.marks.length + 1 : 0);

function chip(text: string, column: number, kind: string): HTMLElement {
  const made = element(
    kind.includes('dropped') ? 's' : 'span',
    { className: `chip ${kind}`, title: text },
    text,
  );
  made.style.gridColumn = String(column + 1);
  return made;
}

/** Draws one run as it stood after a number of steps. */
export class LaneView {
  readonly #part: (name: string) => HTMLElement;
  readonly #givenKind: string;

  /** `givenKind` is the look of source items that have no mark. */
  constructor(root: HTMLElement, givenKind: 'unread' | 'given') {
    this.#part = (name) => root.querySelector(`.${name}`) as HTMLElement;
    this.#givenKind = givenKind;
  }

  draw(lane: Lane | undefined, position: number, running: boolean): void {
    const ended = position >= lengthOf(lane);
    const counts = ended ? lane?.counts : lane?.marks[position - 1]?.counts;
    this.#part('calls').textContent = formatCount(counts?.calls ?? 0);
    this.#part('arrays').textContent = formatCount(counts?.arrays ?? 0);

    const stages = this.#part('stages');
    stages.replaceChildren(...(lane ? this.#stages(lane, position) : []));
    const current = stages.querySelector<HTMLElement>('.current');
    if (!ended)
      stages.scrollLeft = current ? current.offsetLeft + 2 * current.offsetWidth - stages.clientWidth : 0;

    const unfinished = { kind: 'note', text: running ? 'Still running…' : 'Stopped before it ended.' };
    const ending = lane && ended ? (lane.ending ?? unfinished) : { kind: 'waiting', text: '' };
    const view = this.#part('ending');
    view.dataset.kind = ending.kind;
    // It is a live region, which would be read out again at each step.
    if (view.textContent !== ending.text) view.textContent = ending.text;
    this.#part('truncated').textContent =
      ended && lane?.truncated
        ? `Only the first ${lane.marks.length} steps are drawn. The counts cover all.`
        : '';
  }

  #stages(lane: Lane, position: number): HTMLElement[] {
    const shown = lane.marks.slice(0, position);
    const current = lane.marks[position - 1];
    const lengths = [...lane.given, ...lane.marks.map(({ text }) => text)].map(({ length }) => length);
    this.#part('stages').style.setProperty(
      '--characters',
      String(Math.min(Math.max(2, ...lengths), WIDEST_CHIP)),
    );

    return lane.stages.map((code, stage) => {
      const marks = shown.filter((mark) => mark.stage === stage);
      const chips = marks.map((mark) =>
        chip(mark.text, mark.column, `${mark.dropped ? 'dropped' : ''} ${mark === current ? 'current' : ''}`),
      );
      if (stage === 0) {
        const start = marks.length === 0 ? 0 : Math.max(...shown.map(({ column }) => column)) + 1;
        chips.push(
          ...lane.given.slice(marks.length).map((text, index) => chip(text, start + index, this.#givenKind)),
        );
      }
      const reached = position >= lengthOf(lane) || shown.some((mark) => mark.stage > stage);
      const badge =
        reached && lane.arrayStages.includes(stage)
          ? element('span', { className: 'badge' }, 'new array')
          : '';
      const isBareEnd = stage === lane.stages.length - 1 && !lane.marks.some((mark) => mark.stage === stage);
      return element(
        'div',
        { className: 'stage' },
        element('div', { className: 'caption' }, element('code', {}, highlighted(code)), badge),
        element('div', { className: 'chips', hidden: isBareEnd && stage > 0 }, ...chips),
      );
    });
  }
}
