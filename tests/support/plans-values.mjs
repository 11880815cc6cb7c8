// What an expression, an order and a statistic must give, written to be obvious. It shares no code with the library.

class Refusal extends TypeError {
  constructor(reason, keys) {
    super(reason);
    const paths = keys.map((key) => (typeof key === 'string' ? [key] : key?.path));
    // A value that was computed belongs to no one field.
    this.fields = keys.some((key) => key?.operands) ? [] : paths.flatMap((path) => path?.slice(-1) ?? []);
  }
}

const SCALAR_KINDS = { number: 'number', bigint: 'number', string: 'text', boolean: 'boolean' };
const kindOf = (value) => SCALAR_KINDS[typeof value] ?? (value instanceof Date ? 'date' : 'object');
const isNumeric = (value) => kindOf(value) === 'number' || kindOf(value) === 'date';
const timeOrSelf = (value) => (value instanceof Date ? value.getTime() : value);
const isUnordered = (value) => Number.isNaN(timeOrSelf(value));
const truthOf = (value) => (value === null ? null : Boolean(value));

function clash(left, right) {
  const kinds = [kindOf(left), kindOf(right)];
  return kinds[0] !== kinds[1] && kinds.includes('text') && !kinds.includes('object');
}

function equal(left, right) {
  if (!isNumeric(left) || !isNumeric(right)) return left === right;
  return timeOrSelf(left) <= timeOrSelf(right) && timeOrSelf(left) >= timeOrSelf(right);
}

export function sameKey(left, right) {
  if (left instanceof Date && right instanceof Date) return Object.is(left.getTime(), right.getTime());
  return [left].includes(right);
}

function fieldOf(item, name) {
  if (item === null || (name in Object.prototype && !Object.hasOwn(item, name))) return null;
  return item[name] ?? null;
}

const equality = (compute) => ({ accepts: (left, right) => !clash(left, right), compute });
const ordering = (compute) => ({
  accepts: (left, right) => !clash(left, right) && kindOf(left) !== 'object' && kindOf(right) !== 'object',
  compute,
});
const textual = (method) => ({
  accepts: (left, right) => typeof left === 'string' && typeof right === 'string',
  compute: (left, right) => left[method](right),
});
const arithmetic = (compute, kinds = ['number', 'boolean', 'date']) => ({
  accepts: (left, right) =>
    kinds.includes(kindOf(left)) &&
    kinds.includes(kindOf(right)) &&
    (typeof left === 'bigint') === (typeof right === 'bigint'),
  compute,
});

const BINARY = {
  eq: equality(equal),
  ne: equality((left, right) => !equal(left, right)),
  gt: ordering((left, right) => left > right),
  gte: ordering((left, right) => left >= right),
  lt: ordering((left, right) => left < right),
  lte: ordering((left, right) => left <= right),
  startsWith: textual('startsWith'),
  endsWith: textual('endsWith'),
  contains: textual('includes'),
  add: arithmetic((left, right) => left + right, ['number', 'boolean']),
  sub: arithmetic((left, right) => left - right),
  mul: arithmetic((left, right) => left * right),
  div: arithmetic((left, right) => left / right),
  mod: arithmetic((left, right) => left % right),
  isIn: {
    accepts: (value, list) =>
      list.some((listed) => kindOf(listed) === kindOf(value)) || !list.some((listed) => clash(listed, value)),
    compute: (value, list) =>
      list.some((listed) => equal(listed, value) || (isUnordered(listed) && isUnordered(value))),
  },
};

function withoutBetween(expression) {
  if (expression.op !== 'between') return expression;
  const [value, low, high] = expression.operands;
  const bounds = [
    { op: 'gte', operands: [value, low] },
    { op: 'lte', operands: [value, high] },
  ];
  return { op: 'and', operands: bounds };
}

function connect(decisive, [first, second], item) {
  const left = truthOf(evaluate(first, item));
  if (left === decisive) return decisive;
  const right = truthOf(evaluate(second, item));
  if (right === decisive) return decisive;
  return left === null || right === null ? null : !decisive;
}

/** `key` is a field name, an expression or a callback. The result is never undefined. */
export function evaluate(key, item, index) {
  if (typeof key === 'function') return key(item, index) ?? null;
  if (typeof key === 'string') return fieldOf(item ?? null, key);
  const { op, operands } = withoutBetween(key);
  if (op === 'col') return key.path.reduce(fieldOf, item ?? null);
  if (op === 'literal') return key.value;
  if (op === 'and' || op === 'or') return connect(op === 'or', operands, item);
  const left = evaluate(operands[0], item);
  if (op === 'isNull') return left === null;
  if (op === 'isNotNull') return left !== null;
  if (op === 'not') return left === null ? null : !left;
  const right = evaluate(operands[1], item);
  if (left === null || right === null) return null;
  if (!BINARY[op].accepts(left, right)) throw new Refusal(`${op} of ${left} and ${right}`, operands);
  return BINARY[op].compute(left, right);
}

export function passes(condition, item) {
  const { op, operands } = withoutBetween(condition);
  return op === 'and' ? operands.every((part) => passes(part, item)) : Boolean(evaluate(condition, item));
}

/** Gives a function that passes values on, as long as they are of one kind that has an order. */
export function oneOrderedKind(key) {
  let kind;
  return (value) => {
    if (value === null) return value;
    kind ??= kindOf(value);
    if (kind === 'object' || kind !== kindOf(value)) throw new Refusal(`${value} among ${kind}`, [key]);
    return value;
  };
}

export function compareForOrder(left, right, descending) {
  const rank = (value) => (value === null ? 2 : Number(isUnordered(value)));
  if (rank(left) > 0 || rank(right) > 0) return rank(left) - rank(right);
  return (Number(left > right) - Number(left < right)) * (descending ? -1 : 1);
}

function summation(key, finish) {
  const values = [];
  return {
    add(value) {
      if (kindOf(value) !== 'number') throw new Refusal(`the sum of ${value}`, [key]);
      values.push(value);
    },
    result() {
      const numbers = values.filter((value) => typeof value === 'number').reduce((a, b) => a + b, 0);
      const bigints = values.filter((value) => typeof value === 'bigint');
      if (bigints.length > 0 && numbers !== 0) throw new Refusal('the sum of numbers and bigints', [key]);
      return finish(bigints.length > 0 ? bigints.reduce((a, b) => a + b) : numbers, values.length);
    },
  };
}

/** Numbers are set against the other values only at the end, which decides when an error shows. */
function extreme(key, method) {
  const checked = oneOrderedKind(key);
  let ofNumbers;
  let best;
  function compete(value) {
    checked(value);
    if (best === undefined || isUnordered(value) || (method === 'min' ? value < best : value > best))
      best = value;
  }
  return {
    add(value) {
      if (typeof value === 'number') ofNumbers = Math[method](ofNumbers ?? value, value);
      else compete(value);
    },
    result() {
      if (ofNumbers !== undefined) compete(ofNumbers);
      return best;
    },
  };
}

/** Each makes an `{ add, result }` for the values of a key that are not null. */
export const statistics = {
  sum: (key) => summation(key, (total) => total),
  average: (key) => summation(key, (total, count) => (count === 0 ? undefined : Number(total) / count)),
  min: (key) => extreme(key, 'min'),
  max: (key) => extreme(key, 'max'),
};
