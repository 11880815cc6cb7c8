import { drawBars } from '../shared/bars.js';
import { byId, element } from '../shared/dom.js';
import { counted, formatNumber } from '../shared/format.js';
import { COLUMNS_SHOWN, ROWS_SHOWN, type Table } from './types.js';

const BARS_SHOWN = 10;

/** Only aggregates are rounded. Other numbers may be years or ids, and stay as they are. */
function drawTable({ columns, rows }: Table, grouped: boolean): void {
  const shown = columns.slice(0, COLUMNS_SHOWN);
  const alignments = shown.map((_, index) =>
    rows.some((row) => typeof row[index] === 'number') ? 'number' : '',
  );
  const head = shown.map((name, index) =>
    element('th', { scope: 'col', className: alignments[index] }, name),
  );
  const body = rows.map((row) => {
    const cells = row.slice(0, COLUMNS_SHOWN).map((cell, index) => {
      const text = grouped && index > 0 && typeof cell === 'number' ? formatNumber(cell) : String(cell);
      return element('td', { className: alignments[index], title: String(cell) }, text);
    });
    return element('tr', {}, ...cells);
  });
  byId('table', 'table').replaceChildren(
    element('thead', {}, element('tr', {}, ...head)),
    element('tbody', {}, ...body),
  );
}

function drawChart(rows: Table['rows']): void {
  const bars = rows.slice(0, BARS_SHOWN).map((row) => {
    const measure = row.at(-1);
    const value = typeof measure === 'number' ? measure : undefined;
    return {
      label: String(row[0]) || '(empty)',
      value,
      text: value === undefined ? '' : formatNumber(value),
    };
  });
  drawBars(byId('ol', 'chart'), bars);
}

export function drawResults(table: Table, grouped: boolean): void {
  const { length } = table.rows;
  const count = counted(length, grouped ? 'group' : 'row');
  byId('h3', 'result-title').textContent = length === ROWS_SHOWN ? `The first ${count}` : count;
  byId('p', 'chart-note').textContent = grouped
    ? length > BARS_SHOWN
      ? `The chart shows the top ${BARS_SHOWN}.`
      : ''
    : 'Group by a column to get a chart.';
  drawTable(table, grouped);
  drawChart(grouped ? table.rows : []);
}
