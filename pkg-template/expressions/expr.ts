import { refuse } from '../arguments.js';
import { Form } from '../engine/form.js';
import type { Op } from '../engine/plan.js';
import { Members } from '../host/members.js';
import { isDate } from '../host/realms.js';
import type { Calculated, Condition, Path } from './types.js';

/** A literal, or another expression. */
type Operand<P extends Path, Literal = NonNullable<unknown>> = Expr<P, unknown> | Literal;

/**
 * A computation on an item that, unlike a callback, millrace can understand: it may be rewritten, run on SIMD, or sent
 * to the source. `col()` begins one. `P` is the fields that it reads, and `V` describes its value.
 *
 * Null, undefined and a missing field are all null, and an operation on null gives null, which no filter keeps.
 *
 * @example
 * Stream.of({ price: 4, count: 3 }).map(col('price').mul(col('count'))).first(); // 12
 */
export class Expr<out P extends Path = Path, out V = unknown> {
  /** Only a type. */
  declare readonly fields: P;
  /** Only a type. */
  declare readonly result: V;
  /** @internal */ readonly _form: Form;
  /** @internal The literals and callbacks, from left to right. */
  readonly _values: readonly unknown[];

  /** @internal */
  constructor(form: Form, values: readonly unknown[]) {
    this._form = form;
    this._values = values;
  }

  /**
   * Whether the two are equal. Dates are equal by time, and text is never compared with a number.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().eq(2)).toArray(); // [2]
   */
  eq<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return this._binary('eq', other);
  }

  /**
   * Whether the two differ.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().ne(2)).toArray(); // [1, 3]
   */
  ne<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return this._binary('ne', other);
  }

  /**
   * Whether this is greater.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().gt(2)).toArray(); // [3]
   */
  gt<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return this._binary('gt', other);
  }

  /**
   * Whether this is greater or equal.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().gte(2)).toArray(); // [2, 3]
   */
  gte<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return this._binary('gte', other);
  }

  /**
   * Whether this is less.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().lt(2)).toArray(); // [1]
   */
  lt<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return this._binary('lt', other);
  }

  /**
   * Whether this is less or equal.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().lte(2)).toArray(); // [1, 2]
   */
  lte<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return this._binary('lte', other);
  }

  /**
   * Whether this is from `low` to `high`, both included.
   *
   * @example
   * Stream.range(9).where(col().between(2, 4)).toArray(); // [2, 3, 4]
   */
  between<Q extends Path = never, R extends Path = never>(
    low: Operand<Q>,
    high: Operand<R>,
  ): Expr<P | Q | R, Condition> {
    return this._binary('gte', low, 'between')._binary('and', this._binary('lte', high, 'between'));
  }

  /**
   * Whether this is one of the values. It is a set lookup, however many there are.
   *
   * @example
   * Stream.range(9).where(col().isIn([1, 5])).toArray(); // [1, 5]
   */
  isIn(values: Iterable<NonNullable<unknown>> & object): Expr<P, Condition> {
    if (typeof values !== 'object' || typeof values?.[Symbol.iterator] !== 'function') {
      refuse(TypeError, 'isIn', 'a list of values', values);
    }
    const members = new Members([...values].map((value) => literal('isIn', value)));
    return this._binary('isIn', new Expr(formOfList(members.values), [members]));
  }

  /**
   * Whether this is null, undefined or missing.
   *
   * @example
   * Stream.of(1, null).where(col().isNull()).count(); // 1
   */
  isNull(): Expr<P, boolean> {
    return this._unary('isNull');
  }

  /**
   * Whether this has a value.
   *
   * @example
   * Stream.of(1, null).where(col().isNotNull()).toArray(); // [1]
   */
  isNotNull(): Expr<P, boolean> {
    return this.isNull()._unary('not');
  }

  /**
   * Whether this text begins with the other. Letter case matters.
   *
   * @example
   * Stream.of('fig', 'pear').where(col().startsWith('f')).toArray(); // ['fig']
   */
  startsWith<Q extends Path = never>(other: Operand<Q, string>): Expr<P | Q, Condition> {
    return this._binary('startsWith', other);
  }

  /**
   * Whether this text ends with the other. Letter case matters.
   *
   * @example
   * Stream.of('fig', 'pear').where(col().endsWith('g')).toArray(); // ['fig']
   */
  endsWith<Q extends Path = never>(other: Operand<Q, string>): Expr<P | Q, Condition> {
    return this._binary('endsWith', other);
  }

  /**
   * Whether this text contains the other. Letter case matters.
   *
   * @example
   * Stream.of('fig', 'pear').where(col().contains('i')).toArray(); // ['fig']
   */
  contains<Q extends Path = never>(other: Operand<Q, string>): Expr<P | Q, Condition> {
    return this._binary('contains', other);
  }

  /**
   * The sum. Text is an error, and is never joined.
   *
   * @example
   * Stream.of(7).map(col().add(2)).first(); // 9
   */
  add<Q extends Path = never>(other: Operand<Q, number | bigint | Date>): Expr<P | Q, Calculated> {
    return this._binary('add', other);
  }

  /**
   * The difference.
   *
   * @example
   * Stream.of(7).map(col().sub(2)).first(); // 5
   */
  sub<Q extends Path = never>(other: Operand<Q, number | bigint | Date>): Expr<P | Q, Calculated> {
    return this._binary('sub', other);
  }

  /**
   * The product.
   *
   * @example
   * Stream.of(7).map(col().mul(2)).first(); // 14
   */
  mul<Q extends Path = never>(other: Operand<Q, number | bigint | Date>): Expr<P | Q, Calculated> {
    return this._binary('mul', other);
  }

  /**
   * The quotient, as JavaScript divides.
   *
   * @example
   * Stream.of(7).map(col().div(2)).first(); // 3.5
   */
  div<Q extends Path = never>(other: Operand<Q, number | bigint | Date>): Expr<P | Q, Calculated> {
    return this._binary('div', other);
  }

  /**
   * The remainder, with the sign of this operand.
   *
   * @example
   * Stream.of(7).map(col().mod(2)).first(); // 1
   */
  mod<Q extends Path = never>(other: Operand<Q, number | bigint | Date>): Expr<P | Q, Calculated> {
    return this._binary('mod', other);
  }

  /**
   * Whether both hold. It is false if either is false, and otherwise null if either is null.
   *
   * @example
   * Stream.range(9).where(col().gt(2).and(col().lt(5))).toArray(); // [3, 4]
   */
  and<Q extends Path = never>(other: Operand<Q, boolean>): Expr<P | Q, Condition> {
    return this._binary('and', other);
  }

  /**
   * Whether either holds. It is true if either is true, and otherwise null if either is null.
   *
   * @example
   * Stream.range(9).where(col().lt(1).or(col().gt(7))).toArray(); // [0, 8]
   */
  or<Q extends Path = never>(other: Operand<Q, boolean>): Expr<P | Q, Condition> {
    return this._binary('or', other);
  }

  /**
   * The opposite. The opposite of null is null.
   *
   * @example
   * Stream.of(1, null, 3).where(col().eq(1).not()).toArray(); // [3]
   */
  not(): Expr<P, Condition> {
    return this._unary('not');
  }

  /** @internal */
  _unary<Q extends Path, W>(op: Op): Expr<Q, W> {
    return new Expr(this._form.with(op), this._values);
  }

  /** @internal */
  _binary<Q extends Path, W>(op: Op, other: unknown, method: string = op): Expr<Q, W> {
    const isExpr = other instanceof Expr;
    const values = isExpr ? other._values : [literal(method, other)];
    const form = this._form.with(op, isExpr ? other._form : formOfLiteral(other));
    return new Expr(form, joined(this._values, values));
  }

  /** @internal `col('n') > 5` would otherwise be false for every item, without a word. */
  [Symbol.toPrimitive](): never {
    throw new TypeError(
      "An expression has no value until a stream runs it. Use its methods, as in col('n').gt(5).",
    );
  }
}

/** A date is copied, so that changing it later does not change the stream. */
function literal(method: string, value: unknown): unknown {
  if (typeof value === 'number' || typeof value === 'string') return value;
  if (value === null || value === undefined) {
    throw new TypeError(
      `${method}() got ${value}, and a comparison with null keeps nothing. Use whereNull() or whereNotNull(), or ` +
        'isNull() in an expression.',
    );
  }
  if (typeof value === 'function' || value instanceof Expr) refuse(TypeError, method, 'a plain value', value);
  return isDate(value) ? new Date(value.getTime()) : value;
}

const [NUMBER, TEXT, BIGINT, BOOLEAN, DATE, OTHER, LIST] = (
  ['number', 'text', 'bigInt', 'boolean', 'date', 'other', 'list'] as const
).map((op) => new Form(op)) as [Form, Form, Form, Form, Form, Form, Form];

const LISTS = new Map([NUMBER, TEXT, DATE].map((form) => [form, new Form('list', undefined, form.op)]));

function formOfLiteral(value: unknown): Form {
  if (typeof value === 'number') return NUMBER;
  // Half a surrogate pair would not survive the way into a source.
  if (typeof value === 'string') return value.isWellFormed() ? TEXT : OTHER;
  if (typeof value === 'bigint') return BIGINT;
  if (typeof value === 'boolean') return BOOLEAN;
  return isDate(value) ? DATE : OTHER;
}

/** Its name is the type of all its values, where they have one. */
function formOfList(values: readonly unknown[]): Form {
  const first = formOfLiteral(values[0]);
  return values.every((value) => formOfLiteral(value) === first) ? (LISTS.get(first) ?? LIST) : LIST;
}

/** Lists of a literal or two are the rule, and for those a spread or `concat` takes several times as long. */
export function joined(first: readonly unknown[], second: readonly unknown[]): readonly unknown[] {
  if (first.length === 0 || second.length === 0) return first.length === 0 ? second : first;
  const values = new Array(first.length + second.length);
  for (let index = 0; index < first.length; index++) values[index] = first[index];
  for (let index = 0; index < second.length; index++) values[first.length + index] = second[index];
  return values;
}
