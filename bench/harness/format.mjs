export const figure = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

export const times = (ratio) => (Number.isNaN(ratio) ? '' : `${ratio.toFixed(2)}x`);

export const rowName = (row) => `${row.case}, ${row.source}, ${row.size.toLocaleString('en-US')}`;

export const scenarioName = (row) => `${rowName(row)}, sites ${row.sites}`;

export function cost(row, result) {
  if (!result) return '';
  if (row.measure === 'memory') return `${figure(result.cost)} MB`;
  if (row.measure === 'cold') return `${figure(result.cost)} ms`;
  if (row.bytes) return `${figure(row.bytes / 1e3 / result.cost)} MB/s`;
  if (row.items) return `${figure((result.cost * 1e6) / row.items)} ns/item`;
  return `${figure(result.cost * 1e6)} ns/call`;
}

export const markdownTable = (headings, rows) =>
  [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
