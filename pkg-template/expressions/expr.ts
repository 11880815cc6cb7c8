import { refuse } from '../arguments.js';
import type { Op } from '../engine/plan.js';
import { Members } from '../host/members.js';
import { isDate } from '../host/values.js';
import type { Calculated, Condition, Path } from './types.js';

const DEEPEST = 256;
/** @internal */
export const MOST_NODES = 2000;

/** A literal, or another expression. */
type Operand<P extends Path, Literal = NonNullable<unknown>> = Expr<P, unknown> | Literal;
type AnyExpr = Expr<Path, unknown>;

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
  /** @internal */ readonly _op: Op;
  /** @internal */ readonly _name: string;
  /** @internal */ readonly _operands: readonly AnyExpr[];
  /** @internal Equal for expressions that differ only in the values of their literals. */
  readonly _signature: string;
  /** @internal The literals and callbacks, from left to right. */
  readonly _values: readonly unknown[];
  /** @internal */ readonly _depth: number;
  /** @internal */ readonly _nodes: number;

  /** @internal */
  constructor(op: Op, operands: readonly AnyExpr[], name = '', values: readonly unknown[] = []) {
    this._op = op;
    this._name = name;
    this._operands = operands;
    this._signature = `${op}${name.length}:${name}(`;
    this._values = values;
    this._depth = 0;
    this._nodes = 1;
    for (const operand of operands) {
      this._signature += operand._signature;
      if (operand._values.length > 0) this._values = [...this._values, ...operand._values];
      this._depth = Math.max(this._depth, operand._depth + 1);
      this._nodes += operand._nodes;
    }
    this._signature += ')';
    if (this._depth > DEEPEST || this._nodes > MOST_NODES) {
      throw new RangeError(
        `An expression can nest at most ${DEEPEST} levels and have at most ${MOST_NODES} nodes. For a long list of ` +
          'values use isIn(), and otherwise a callback.',
      );
    }
  }

  /**
   * Whether the two are equal. Dates are equal by time, and text is never compared with a number.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().eq(2)).toArray(); // [2]
   */
  eq<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return new Expr('eq', [this, operand('eq', other)]);
  }

  /**
   * Whether the two differ.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().ne(2)).toArray(); // [1, 3]
   */
  ne<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return new Expr('ne', [this, operand('ne', other)]);
  }

  /**
   * Whether this is greater.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().gt(2)).toArray(); // [3]
   */
  gt<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return new Expr('gt', [this, operand('gt', other)]);
  }

  /**
   * Whether this is greater or equal.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().gte(2)).toArray(); // [2, 3]
   */
  gte<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return new Expr('gte', [this, operand('gte', other)]);
  }

  /**
   * Whether this is less.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().lt(2)).toArray(); // [1]
   */
  lt<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return new Expr('lt', [this, operand('lt', other)]);
  }

  /**
   * Whether this is less or equal.
   *
   * @example
   * Stream.of(1, 2, 3).where(col().lte(2)).toArray(); // [1, 2]
   */
  lte<Q extends Path = never>(other: Operand<Q>): Expr<P | Q, Condition> {
    return new Expr('lte', [this, operand('lte', other)]);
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
    const bound = (op: Op, value: unknown): AnyExpr => new Expr(op, [this, operand('between', value)]);
    return new Expr('and', [bound('gte', low), bound('lte', high)]);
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
    const members = new Members(Array.from(values, (value) => literal('isIn', value)));
    return new Expr('isIn', [this, new Expr('list', [], '', [members])]);
  }

  /**
   * Whether this is null, undefined or missing.
   *
   * @example
   * Stream.of(1, null).where(col().isNull()).count(); // 1
   */
  isNull(): Expr<P, boolean> {
    return new Expr('isNull', [this]);
  }

  /**
   * Whether this has a value.
   *
   * @example
   * Stream.of(1, null).where(col().isNotNull()).toArray(); // [1]
   */
  isNotNull(): Expr<P, boolean> {
    return new Expr('not', [this.isNull()]);
  }

  /**
   * Whether this text begins with the other. Letter case matters.
   *
   * @example
   * Stream.of('fig', 'pear').where(col().startsWith('f')).toArray(); // ['fig']
   */
  startsWith<Q extends Path = never>(other: Operand<Q, string>): Expr<P | Q, Condition> {
    return new Expr('startsWith', [this, operand('startsWith', other)]);
  }

  /**
   * Whether this text ends with the other. Letter case matters.
   *
   * @example
   * Stream.of('fig', 'pear').where(col().endsWith('g')).toArray(); // ['fig']
   */
  endsWith<Q extends Path = never>(other: Operand<Q, string>): Expr<P | Q, Condition> {
    return new Expr('endsWith', [this, operand('endsWith', other)]);
  }

  /**
   * Whether this text contains the other. Letter case matters.
   *
   * @example
   * Stream.of('fig', 'pear').where(col().contains('i')).toArray(); // ['fig']
   */
  contains<Q extends Path = never>(other: Operand<Q, string>): Expr<P | Q, Condition> {
    return new Expr('contains', [this, operand('contains', other)]);
  }

  /**
   * The sum. Text is an error, and is never joined.
   *
   * @example
   * Stream.of(7).map(col().add(2)).first(); // 9
   */
  add<Q extends Path = never>(other: Operand<Q, number | bigint | Date>): Expr<P | Q, Calculated> {
    return new Expr('add', [this, operand('add', other)]);
  }

  /**
   * The difference.
   *
   * @example
   * Stream.of(7).map(col().sub(2)).first(); // 5
   */
  sub<Q extends Path = never>(other: Operand<Q, number | bigint | Date>): Expr<P | Q, Calculated> {
    return new Expr('sub', [this, operand('sub', other)]);
  }

  /**
   * The product.
   *
   * @example
   * Stream.of(7).map(col().mul(2)).first(); // 14
   */
  mul<Q extends Path = never>(other: Operand<Q, number | bigint | Date>): Expr<P | Q, Calculated> {
    return new Expr('mul', [this, operand('mul', other)]);
  }

  /**
   * The quotient, as JavaScript divides.
   *
   * @example
   * Stream.of(7).map(col().div(2)).first(); // 3.5
   */
  div<Q extends Path = never>(other: Operand<Q, number | bigint | Date>): Expr<P | Q, Calculated> {
    return new Expr('div', [this, operand('div', other)]);
  }

  /**
   * The remainder, with the sign of this operand.
   *
   * @example
   * Stream.of(7).map(col().mod(2)).first(); // 1
   */
  mod<Q extends Path = never>(other: Operand<Q, number | bigint | Date>): Expr<P | Q, Calculated> {
    return new Expr('mod', [this, operand('mod', other)]);
  }

  /**
   * Whether both hold. It is false if either is false, and otherwise null if either is null.
   *
   * @example
   * Stream.range(9).where(col().gt(2).and(col().lt(5))).toArray(); // [3, 4]
   */
  and<Q extends Path = never>(other: Operand<Q, boolean>): Expr<P | Q, Condition> {
    return new Expr('and', [this, operand('and', other)]);
  }

  /**
   * Whether either holds. It is true if either is true, and otherwise null if either is null.
   *
   * @example
   * Stream.range(9).where(col().lt(1).or(col().gt(7))).toArray(); // [0, 8]
   */
  or<Q extends Path = never>(other: Operand<Q, boolean>): Expr<P | Q, Condition> {
    return new Expr('or', [this, operand('or', other)]);
  }

  /**
   * The opposite. The opposite of null is null.
   *
   * @example
   * Stream.of(1, null, 3).where(col().eq(1).not()).toArray(); // [3]
   */
  not(): Expr<P, Condition> {
    return new Expr('not', [this]);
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
  if (value === null || value === undefined) {
    throw new TypeError(
      `${method}() got ${value}, and a comparison with null keeps nothing. Use whereNull() or whereNotNull(), or ` +
        'isNull() in an expression.',
    );
  }
  if (typeof value === 'function' || value instanceof Expr) refuse(TypeError, method, 'a plain value', value);
  return isDate(value) ? new Date(value.getTime()) : value;
}

const LITERALS: Partial<Record<string, Op>> = {
  number: 'number',
  string: 'text',
  bigint: 'bigInt',
  boolean: 'boolean',
};

/** @internal */
export function operand(method: string, value: unknown): AnyExpr {
  if (value instanceof Expr) return value;
  return new Expr(LITERALS[typeof value] ?? (isDate(value) ? 'date' : 'other'), [], '', [
    literal(method, value),
  ]);
}
