import { byId, element, onPress } from '../shared/dom.js';
import { formatCount, shorten } from '../shared/format.js';
import { filterCode, NULL_TESTS } from './code.js';
import {
  COLUMNS_SHOWN,
  type Column,
  type ColumnType,
  CSV_TYPES,
  type Filter,
  type Query,
  type Source,
} from './types.js';

const ORDERED = ['=', '!=', '>', '>=', '<', '<='];
const OPERATORS: Record<ColumnType, string[]> = {
  string: ['=', '!=', 'contains', 'startsWith', 'endsWith'],
  number: ORDERED,
  bigint: ORDERED,
  date: ORDERED,
  boolean: ['='],
  mixed: [],
};
const AGGREGATES = ['sum', 'average', 'min', 'max'] as const;

const operatorsOf = ({ type }: Column) => [...OPERATORS[type], ...NULL_TESTS.keys()];
const blankFilter = (column: Column): Filter => ({
  column,
  operator: operatorsOf(column)[0] as string,
  value: column.type === 'boolean' ? 'true' : '',
});

/** The columns of a file, and the controls that edit a query over them in place. */
export class QueryForm {
  readonly #root = byId('div', 'query-form');
  readonly #addFilter = byId('button', 'add-filter');
  readonly #onChange: () => void;
  #columns: Column[] = [];
  #typesAreEditable = false;
  #query: Query = { filters: [] };

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    onPress(this.#addFilter, () => {
      const count = this.#query.filters.push(blankFilter(this.#columns[0] as Column));
      this.#changed(`Filter ${count} column`);
    });
  }

  show({ columns, format }: Source, query: Query): void {
    this.#columns = columns.slice(0, COLUMNS_SHOWN);
    this.#typesAreEditable = format === 'csv';
    this.#query = query;
    byId('p', 'columns-note').textContent =
      columns.length > COLUMNS_SHOWN
        ? `The first ${COLUMNS_SHOWN} of ${formatCount(columns.length)} columns.`
        : '';
    this.#draw();
  }

  /** Drawing replaces the controls, so the focus goes back to one by its label. */
  #changed(focusLabel: string): void {
    this.#draw();
    const controls = [...this.#root.querySelectorAll('select')];
    (controls.find(({ ariaLabel }) => ariaLabel === focusLabel) ?? this.#addFilter).focus();
    this.#onChange();
  }

  #draw(): void {
    byId('ul', 'columns').replaceChildren(...this.#columns.map((column) => this.#column(column)));
    byId('div', 'filters').replaceChildren(
      ...this.#query.filters.map((filter, index) => this.#filter(filter, index)),
    );
    byId('div', 'grouping').replaceChildren(...this.#grouping());
  }

  #select<T>(
    label: string,
    options: readonly T[],
    chosen: T,
    name: (option: T) => string,
    choose: (option: T) => void,
  ) {
    const select = element('select', { ariaLabel: label });
    for (const option of options)
      select.add(new Option(shorten(name(option), 60), undefined, false, option === chosen));
    select.onchange = () => {
      choose(options[select.selectedIndex] as T);
      this.#changed(label);
    };
    return select;
  }

  #column(column: Column): HTMLElement {
    const query = this.#query;
    const retype = (type: ColumnType) => {
      column.type = type;
      query.filters = query.filters.map((filter) =>
        filter.column === column ? blankFilter(column) : filter,
      );
      if (query.measure?.column === column) query.measure = undefined;
    };
    return element(
      'li',
      {},
      element('strong', { title: column.name }, column.name),
      this.#typesAreEditable
        ? this.#select<ColumnType>(`Type of ${column.name}`, CSV_TYPES, column.type, String, retype)
        : element('code', {}, column.type),
      element('span', { className: 'hint' }, column.examples.slice(0, 3).join(', ')),
    );
  }

  #filter(filter: Filter, index: number): HTMLElement {
    const { filters } = this.#query;
    const label = `Filter ${index + 1}`;
    const remove = () => {
      filters.splice(index, 1);
      this.#changed(`${label} column`);
    };
    return element(
      'div',
      { className: 'filter' },
      this.#select(
        `${label} column`,
        this.#columns,
        filter.column,
        ({ name }) => name,
        (column) => {
          filters[index] = blankFilter(column);
        },
      ),
      this.#select(`${label} operator`, operatorsOf(filter.column), filter.operator, String, (operator) => {
        filter.operator = operator;
      }),
      NULL_TESTS.has(filter.operator) ? element('span') : this.#value(filter, `${label} value`),
      element('button', { type: 'button', ariaLabel: `Remove filter ${index + 1}`, onclick: remove }, '×'),
      element('span', { className: 'hint' }, `Not applied until it has a ${filter.column.type} value.`),
    );
  }

  #value(filter: Filter, label: string): HTMLElement {
    const { type } = filter.column;
    if (type === 'boolean') {
      return this.#select(label, ['true', 'false'], filter.value, String, (value) => {
        filter.value = value;
      });
    }
    const input = element('input', {
      type: type === 'number' || type === 'date' ? type : 'text',
      step: 'any',
      ariaLabel: label,
      placeholder: 'value',
      value: filter.value,
    });
    const flag = () => input.classList.toggle('incomplete', filterCode(filter) === undefined);
    input.oninput = () => {
      filter.value = input.value;
      flag();
    };
    input.onchange = this.#onChange;
    flag();
    return input;
  }

  #grouping(): HTMLElement[] {
    const query = this.#query;
    const groups = [undefined, ...this.#columns.filter(({ type }) => type !== 'mixed')];
    const group = this.#select(
      'Group by',
      groups,
      query.group,
      (column) => column?.name ?? 'No groups',
      (column) => {
        query.group = column;
      },
    );
    if (!query.group) return [group];

    const measures = this.#columns
      .filter(({ type }) => type === 'number')
      .flatMap((column) => AGGREGATES.map((aggregate) => ({ aggregate, column })));
    const measure = this.#select(
      'Measure',
      [undefined, ...measures],
      measures.find(
        ({ aggregate, column }) => aggregate === query.measure?.aggregate && column === query.measure.column,
      ),
      (option) => (option ? `${option.aggregate} of ${option.column.name}` : 'count of rows'),
      (option) => {
        query.measure = option;
      },
    );
    return [group, measure];
  }
}
