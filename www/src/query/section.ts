import { byId, onPress } from '../shared/dom.js';
import { formatBytes } from '../shared/format.js';
import { highlighted } from '../shared/highlight.js';
import { chainCode, programCode } from './code.js';
import { firstQuery, sampleQuery } from './first-query.js';
import { QueryForm } from './form.js';
import { drawResults } from './results.js';
import { Tasks } from './tasks.js';
import { copyText, download, onFile } from './transfer.js';
import type { Format, Query, Source } from './types.js';

export function setUpQuery(): void {
  const workspace = byId('div', 'workspace');
  const results = byId('div', 'results');
  const code = byId('pre', 'code');
  const copied = byId('span', 'copied');
  const saveSample = byId('button', 'save-sample');
  const tasks = new Tasks();
  // A filter without a value changes nothing, and must not restart a long read.
  const form = new QueryForm(() => programCode(source, query) !== code.textContent && run());
  // Set whenever the workspace, which holds every control that reads them, is visible.
  let source: Source;
  let query: Query;

  function close(): void {
    workspace.hidden = results.hidden = true;
  }

  function open(file: File, makeQuery: (source: Source) => Query): void {
    close();
    tasks.run({ task: 'inspect', file }, (result) => {
      if (!result.source) return;
      source = result.source;
      query = makeQuery(source);
      byId('h3', 'file-name').textContent = `${file.name} · ${formatBytes(file.size)}`;
      form.show(source, query);
      saveSample.hidden = makeQuery !== sampleQuery;
      workspace.hidden = false;
      run();
    });
  }

  function run(): void {
    code.replaceChildren(highlighted(programCode(source, query)));
    copied.textContent = '';
    results.inert = true;
    tasks.run({ task: 'show', file: source.file, chain: chainCode(source, query) }, (result) => {
      if (result.table) drawResults(result.table, query.group !== undefined);
      results.hidden = !result.table;
      results.inert = false;
    });
  }

  function save(format: Format): void {
    const request = { task: 'export', file: source.file, chain: chainCode(source, query), format } as const;
    tasks.run(request, (result) => result.file && download(result.file));
  }

  onFile((file) => open(file, firstQuery));
  onPress(byId('button', 'generate'), () => {
    close();
    const rows = Number(byId('select', 'sample-size').value);
    tasks.run({ task: 'generate', rows }, (result) => result.file && open(result.file, sampleQuery));
  });
  onPress(saveSample, () => download(source.file));
  onPress(byId('button', 'run-query'), run);
  onPress(byId('button', 'save-csv'), () => save('csv'));
  onPress(byId('button', 'save-ndjson'), () => save('ndjson'));
  onPress(byId('button', 'copy'), async () => {
    copied.textContent = await copyText(code);
  });
}
