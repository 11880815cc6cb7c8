// Makes random rows, and random plans that suit them. A source with narrower values or fewer steps passes its own.
import { call, column, literal, operation } from './plans.mjs';

export const AWKWARD_VALUES = {
  number: [0, -0, 1, 1, 2, 2, 3, -1, 0.1, 0.2, -2.5, 1e308, 2 ** 31, 2 ** 53, NaN, Infinity, -Infinity],
  bigint: [0n, 1n, 2n, -3n, 2n ** 53n + 1n, 2n ** 64n],
  text: ['', 'a', 'a', 'ab', 'B', '1', 'null', 'é', '\uffff', '😀', 'a😀', '\ud83d'],
  date: [0, 1, 1, 2, -1, 1.7e12, NaN].map((time) => new Date(time)),
  boolean: [true, false],
};

export const COLUMNS = [
  { path: ['amount'], kind: 'number' },
  { path: ['quantity'], kind: 'number' },
  { path: ['serial'], kind: 'bigint' },
  { path: ['city'], kind: 'text' },
  { path: ['placed'], kind: 'date' },
  { path: ['paid'], kind: 'boolean' },
  { path: ['buyer', 'age'], kind: 'number' },
];

const COMPARISONS = ['eq', 'ne', 'gt', 'gte', 'lt', 'lte'];
const ARITHMETIC = ['add', 'sub', 'mul', 'div', 'mod'];
const COUNTS = [0, 1, 1, 2, 3, 5, 8, Infinity];
const STATISTICS = ['sum', 'average', 'min', 'max'];

// A name is repeated to make it likelier.
const STEPS = [
  ...['where', 'where', 'where', 'whereNull', 'whereNotNull', 'select', 'select', 'map', 'groupBy'],
  ...['orderBy', 'orderBy', 'take', 'take', 'drop', 'distinct', 'tap'],
];
const TERMINALS = ['toArray', 'toArray', 'loop', 'loop', 'first', 'last', 'count', 'toGroups', ...STATISTICS];

/** With `strays`, a few cells hold a value of another column's kind, so that runs fail part of the way through. */
export function randomRows(random, length, { columns = COLUMNS, values = AWKWARD_VALUES, strays } = {}) {
  return random.list(length, () => {
    const row = {};
    for (const { path, kind } of columns) {
      const roll = random.below(24);
      if (roll === 0) continue;
      const value = random.pick(values[strays && roll === 3 ? random.pick(columns).kind : kind]);
      const cell = roll > 2 ? (value instanceof Date ? new Date(value) : value) : [null, undefined][roll - 1];
      row[path[0]] = path.slice(1).reduceRight((inner, name) => ({ [name]: inner }), cell);
    }
    return row;
  });
}

class PlanMaker {
  #random;
  #values;
  #mistakes;
  /** What the items hold after the steps made so far. */
  #columns;

  constructor(random, { columns, values, mistakes }) {
    this.#random = random;
    this.#columns = columns;
    this.#values = values;
    this.#mistakes = mistakes;
  }

  #oneIn(count) {
    return this.#random.below(count) === 0;
  }

  #kindLike(kind) {
    if (this.#mistakes && this.#oneIn(12)) return this.#random.pick(Object.keys(this.#values));
    return kind;
  }

  #value(kind) {
    return this.#random.pick(this.#values[this.#kindLike(kind)]);
  }

  #operand(kind, depth) {
    const wanted = this.#kindLike(kind);
    const alike = this.#columns.filter((known) => known.kind === wanted);
    if (alike.length === 0 || !this.#oneIn(3)) return literal(this.#value(kind));
    return this.#term(depth, alike).expression;
  }

  #term(depth, among = this.#columns) {
    const { path, kind } = this.#random.pick(among);
    const computable = ['number', 'bigint'].includes(this.#kindLike(kind));
    let expression = column(...path);
    for (let level = depth; computable && level > 0 && this.#oneIn(2); level--)
      expression = operation(this.#random.pick(ARITHMETIC), expression, this.#operand(kind, level - 1));
    return { expression, kind };
  }

  #condition(depth) {
    const random = this.#random;
    if (depth > 0 && this.#oneIn(3)) {
      const op = random.pick(['and', 'or', 'or', 'not']);
      return operation(op, ...random.list(op === 'not' ? 1 : 2, () => this.#condition(depth - 1)));
    }
    const { expression, kind } = this.#term(2);
    const textual = this.#kindLike(kind) === 'text' ? ['startsWith', 'endsWith', 'contains'] : [];
    const op = random.pick([...COMPARISONS, ...COMPARISONS, ...textual, 'between', 'isIn', 'null', 'truth']);
    if (op === 'truth') return expression;
    if (op === 'null') return operation(random.pick(['isNull', 'isNotNull']), expression);
    if (op === 'isIn')
      return operation(op, expression, literal(random.list(random.below(5), () => this.#value(kind))));
    const operandKind = textual.includes(op) ? 'text' : kind;
    const operands = random.list(op === 'between' ? 2 : 1, () => this.#operand(operandKind, 1));
    return operation(op, expression, ...operands);
  }

  #key(among) {
    const { expression, kind } = this.#term(1, among);
    return { key: expression.path?.length === 1 && !this.#oneIn(3) ? expression.path[0] : expression, kind };
  }

  #keyFor(statistic) {
    const numeric = this.#columns.filter(({ kind }) => kind === 'number' || kind === 'bigint');
    const needsNumbers = (statistic === 'sum' || statistic === 'average') && numeric.length > 0;
    return this.#key(needsNumbers ? numeric : this.#columns);
  }

  #fields(most, among = this.#columns) {
    if (among.length === 0) return [];
    return [...new Set(this.#random.list(most, () => this.#random.pick(among).path[0]))];
  }

  #keepOnly(fields) {
    this.#columns = this.#columns.filter(({ path }) => fields.includes(path[0]));
  }

  #groupBy(position) {
    const flat = this.#columns.filter(({ path }) => path.length === 1);
    const fields = this.#fields(this.#random.pick([0, 1, 1, 1, 2, 3]), flat);
    const made = this.#random.list(1 + this.#random.below(3), (_, index) => {
      const [name, method] = [`result${position}_${index}`, this.#random.pick(['count', ...STATISTICS])];
      if (method === 'count') return { aggregate: [name, method], kind: 'number' };
      const { key, kind } = this.#keyFor(method);
      return { aggregate: [name, method, key], kind: method === 'average' ? 'number' : kind };
    });
    this.#keepOnly(fields);
    this.#columns.push(...made.map(({ aggregate: [name], kind }) => ({ path: [name], kind })));
    return [fields, { aggregates: made.map(({ aggregate }) => aggregate) }];
  }

  #map() {
    const { expression, kind } = this.#oneIn(6)
      ? { expression: this.#condition(1), kind: 'boolean' }
      : this.#term(3);
    this.#columns = [{ path: [], kind }];
    return [expression];
  }

  allows(method, previous) {
    if (method === 'orderBy') return previous?.method !== 'orderBy';
    const hasFields = this.#columns[0].path.length > 0;
    return hasFields || !['select', 'whereNull', 'whereNotNull'].includes(method);
  }

  argumentsOf(method, position) {
    const random = this.#random;
    if (method === 'where') return [this.#condition(2)];
    if (method === 'whereNull' || method === 'whereNotNull') return this.#fields(1);
    if (method === 'take' || method === 'drop') return [random.pick(COUNTS)];
    if (method === 'distinct' || method === 'toGroups') return [this.#key().key];
    if (method === 'groupBy') return this.#groupBy(position);
    if (method === 'map') return this.#map();
    if (method === 'select') {
      const fields = this.#fields(1 + random.below(5));
      this.#keepOnly(fields);
      return fields;
    }
    if (method === 'orderBy') {
      const keys = random.list(1 + random.below(3), () => this.#key().key);
      return keys.map((key) => (this.#oneIn(2) ? { desc: key } : key));
    }
    if (!STATISTICS.includes(method)) return [];
    const { key } = this.#keyFor(method);
    return key.path?.length === 0 ? [] : [key];
  }
}

/**
 * `columns` says what the items hold, the path `[]` being the item itself. `values` has the literals of each kind.
 * With `mistakes`, an operand is now and then of the wrong kind.
 */
export function randomPlan(random, options = {}) {
  const { steps: methods = STEPS, terminals = TERMINALS, mostSteps = 6 } = options;
  const maker = new PlanMaker(random, { columns: COLUMNS, values: AWKWARD_VALUES, ...options });
  const steps = [];
  for (let left = 1 + random.below(mostSteps); left > 0; left--) {
    const method = random.pick(methods.filter((name) => maker.allows(name, steps.at(-1))));
    steps.push(call(method, ...maker.argumentsOf(method, steps.length)));
  }
  const terminal = random.pick(terminals);
  return { steps, terminal: call(terminal, ...maker.argumentsOf(terminal)) };
}
