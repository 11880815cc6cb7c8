import { classHighlighter, highlightCode } from '@lezer/highlight';
import { parser } from '@lezer/javascript';
import { element } from './dom.js';

export function highlighted(code: string): DocumentFragment {
  const fragment = new DocumentFragment();
  highlightCode(
    code,
    parser.parse(code),
    classHighlighter,
    (text, className) => fragment.append(className ? element('span', { className }, text) : text),
    () => fragment.append('\n'),
  );
  return fragment;
}
