import { element } from './dom.js';

export interface Bar {
  label: string;
  /** Without one there is no bar, only the text. */
  value: number | undefined;
  text: string;
  detail?: Node;
  muted?: boolean;
}

/** Draws bars from zero on a linear scale. The list reads as text too. */
export function drawBars(list: HTMLElement, bars: Bar[]): void {
  const values = bars.map(({ value = 0 }) => (Number.isFinite(value) ? value : 0));
  const low = Math.min(0, ...values);
  const span = Math.max(0, ...values) - low || 1;
  const items = bars.map(({ label, text, detail, muted }, index) => {
    const value = values[index] ?? 0;
    const fill = element('span', { className: muted ? 'fill muted' : 'fill', hidden: value === 0 });
    fill.style.marginLeft = `${((Math.min(value, 0) - low) / span) * 100}%`;
    fill.style.width = `${(Math.abs(value) / span) * 100}%`;
    return element(
      'li',
      {},
      element('span', { className: 'label', title: label }, label),
      element('span', { className: 'track' }, fill),
      element('span', { className: 'value' }, text),
      detail ?? '',
    );
  });
  list.replaceChildren(...items);
}
