import { byId, element, onPress } from '../shared/dom.js';

/** Calls `open` with a file that is chosen, or dropped anywhere on the page. */
export function onFile(open: (file: File) => void): void {
  const zone = byId('div', 'drop');
  const picker = byId('input', 'picker');
  onPress(byId('button', 'choose'), () => picker.click());
  picker.onchange = () => {
    if (picker.files?.[0]) open(picker.files[0]);
    // So that the same file can be chosen again after it is mended.
    picker.value = '';
  };

  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    zone.classList.add('over');
  });
  addEventListener('dragleave', () => zone.classList.remove('over'));
  // In the capture phase, or the editor would take a file dropped on it for code.
  const drop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    zone.classList.remove('over');
    zone.scrollIntoView();
    open(file);
  };
  addEventListener('drop', drop, { capture: true });
}

let lastDownload = '';

export function download(file: File): void {
  URL.revokeObjectURL(lastDownload);
  lastDownload = URL.createObjectURL(file);
  element('a', { href: lastDownload, download: file.name }).click();
}

/** Gives what to tell the visitor. The clipboard is closed to pages that are not served securely. */
export async function copyText(from: HTMLElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(from.textContent ?? '');
    return 'Copied';
  } catch {
    getSelection()?.selectAllChildren(from);
    return 'Selected: copy it with the keyboard';
  }
}
