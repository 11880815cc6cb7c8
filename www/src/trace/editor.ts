import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, syntaxHighlighting } from '@codemirror/language';
import { EditorView, keymap } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { minimalSetup } from 'codemirror';

/** Tab is left unbound, so that it moves the focus on. */
export function createEditor(parent: HTMLElement, doc: string, on: { run(): void; edit(): void }) {
  let written = doc;
  const run = () => {
    on.run();
    return true;
  };
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      keymap.of([{ key: 'Mod-Enter', run }]),
      minimalSetup,
      javascript(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Chain to run' }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && state.doc.toString() !== written && on.edit(),
      ),
    ],
  });
  return {
    read: () => view.state.doc.toString(),
    write(code: string) {
      written = code;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code } });
    },
  };
}
