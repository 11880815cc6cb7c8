// The declarative operators, which are the same on both kinds of stream.
import * as check from './arguments.js';
import type { AsyncStream } from './async-stream.js';
import { Form } from './engine/form.js';
import { Expr } from './expressions/expr.js';
import { described, fieldName, fieldOf, ITEM, ITEM_COUNT, keyOf } from './expressions/steps.js';
import type {
  Aggregate,
  Aggregates,
  At,
  Checked,
  CheckedAggregates,
  CheckedOrder,
  Comparable,
  Descending,
  Field,
  Grouped,
  Key,
  OperandOf,
  Operator,
  Path,
  Rows,
  Selected,
  Statistic,
} from './expressions/types.js';
import type { Stream } from './stream.js';
import type { AsyncSource, Source } from './types.js';

type Same<Kind, T> = Kind extends 'async' ? AsyncStream<T> : Stream<T>;

/** No argument fits it. It only tells a callback inside `desc()` the type of its item. */
type CallbackContext<R> = Descending<(item: NoInfer<R>, index: number) => never>[];

type WithValue<T, F extends string> = unknown extends T ? T : T & { [N in F]: NonNullable<At<T, [N]>> };

export interface DeclarativeMethods<Kind extends 'sync' | 'async'> {
  /**
   * Keeps the rows whose field equals a value, compares with it as the operator says, or for which an expression is
   * true. A row whose field is null is never kept. After `groupBy` it filters the groups.
   *
   * @example
   * const orders = Stream.of({ city: 'Bonn', amount: 5 }, { city: 'Ulm', amount: 20 });
   * orders.where('city', 'Ulm').count(); // 1
   * orders.where('amount', 'between', [1, 10]).count(); // 1
   * orders.where(col('amount').mul(2).gt(5)).count(); // 2
   */
  where<R, P extends Path>(this: Rows<R>, condition: Expr<P, unknown> & Checked<R, P>): Same<Kind, R>;
  where<R, F extends Field<R>>(this: Rows<R>, field: F, value: Comparable<At<R, [F]>>): Same<Kind, R>;
  where<R, F extends Field<R>, O extends Operator>(
    this: Rows<R>,
    field: F,
    operator: O,
    value: OperandOf<O, At<R, [F]>>,
  ): Same<Kind, R>;

  /**
   * Keeps the rows whose field is null, undefined or missing.
   *
   * @example
   * Stream.of({ id: 1 }, { id: null }).whereNull('id').count(); // 1
   */
  whereNull<R>(this: Rows<R>, field: Field<R>): Same<Kind, R>;

  /**
   * Keeps the rows whose field has a value.
   *
   * @example
   * Stream.of({ id: 1 }, { id: null }).whereNotNull('id').map(row => row.id + 1).first(); // 2
   */
  whereNotNull<R, F extends Field<R>>(this: Rows<R>, field: F): Same<Kind, WithValue<R, F>>;

  /**
   * Rows of only these fields, in this order. A missing field is null.
   *
   * @example
   * Stream.of({ id: 1, name: 'Ada' }).select('name').first(); // { name: 'Ada' }
   */
  select<R, F extends Field<R>>(this: Rows<R>, ...fields: F[]): Same<Kind, Selected<R, F>>;

  /**
   * Sorts stably by the first key, then the second, and so on, with nulls last. It reads all its input first, but
   * before `take` or `first` it keeps only the items that can make the cut.
   *
   * @example
   * Stream.of({ n: 1 }, { n: 3 }, { n: 2 }).orderBy(desc('n')).take(2).toArray(); // [{ n: 3 }, { n: 2 }]
   */
  orderBy<R, const K extends (Key<R> | Descending<Key<R>>)[]>(
    this: Rows<R>,
    ...keys: (K & CheckedOrder<R, K>) | CallbackContext<R>
  ): Same<Kind, R>;

  /**
   * One flat row for each value of the fields, with its aggregates, in order of first appearance. Nulls form one group.
   *
   * @example
   * Stream.of({ city: 'Ulm' }, { city: 'Ulm' }).groupBy('city', { n: agg.count() }).first(); // { city: 'Ulm', n: 2 }
   */
  groupBy<R, F extends Field<R>, const A extends Aggregates<R> = Record<never, never>>(
    this: Rows<R>,
    fields: F | readonly F[],
    aggregates?: A & CheckedAggregates<R, A>,
  ): Same<Kind, Grouped<R, F, A>>;

  /**
   * Gives a copy of each row with its match from `other` under the field `as`, or null if it has none. `other` is read
   * into a table once a run, and may have each key only once. A null key matches nothing.
   *
   * @example
   * const cities = [{ code: 'KI', name: 'Kiel' }];
   * Stream.of({ code: 'KI' }, { code: 'UL' })
   *   .lookup(cities, { on: 'code', as: 'city' })
   *   .map(row => row.city?.name ?? null)
   *   .toArray(); // ['Kiel', null]
   */
  lookup<
    R extends object,
    U,
    const As extends string,
    const Required extends boolean = false,
    F extends Field<U> = never,
  >(
    this: Rows<R>,
    other: Kind extends 'async' ? AsyncSource<U> : Source<U>,
    options: { otherField?: F; on: NoInfer<LookupKey<R, U, F>>; as: As; required?: Required },
  ): Same<Kind, Joined<R, As, Required extends true ? U : U | null>>;
}

/** `on` is the key of both sides, unless `otherField` names the field that holds it in `other`. */
type LookupKey<R, U, OtherField> = [OtherField] extends [never]
  ? (Field<R> & Field<U>) | Expr | ((row: R | U, index: number) => unknown)
  : Key<R>;

type Joined<R, As extends string, Match> = {
  [N in keyof (R & Record<As, unknown>)]: N extends As ? Match : R[N & keyof R];
};

const COMPARISONS = { '=': 'eq', '!=': 'ne', '>': 'gt', '>=': 'gte', '<': 'lt', '<=': 'lte' } as const;
const SEARCHES = ['startsWith', 'endsWith', 'contains'];
const OPERATORS = [...Object.keys(COMPARISONS), 'in', 'not in', 'between', ...SEARCHES] as Operator[];
const STATISTICS = ['count', 'sum', 'average', 'min', 'max'];

const [TEXT, BOOLEAN] = [new Form('text'), new Form('boolean')];

function condition(field: Expr, operator: Operator, value: unknown): Expr {
  switch (check.oneOf('where', 'the operator', operator, OPERATORS)) {
    case 'in':
      return field.isIn(value as never);
    case 'not in':
      return field.isIn(value as never).not();
    case 'between':
      if (!Array.isArray(value) || value.length !== 2) check.refuse(TypeError, 'where', '[low, high]', value);
      return field.between(value[0], value[1]);
    default:
      if (Array.isArray(value)) check.refuse(TypeError, 'where', "one value (for a list, use 'in')", value);
      return field._binary(COMPARISONS[operator as '='] ?? operator, value, 'where');
  }
}

function aggregateOf(name: string, given: unknown): Expr {
  const { statistic, key } = Object(given) as Aggregate<Statistic, unknown>;
  if (!STATISTICS.includes(statistic)) {
    check.refuse(TypeError, 'groupBy', `an aggregate such as agg.count() for ${JSON.stringify(name)}`, given);
  }
  return statistic === 'count' ? ITEM_COUNT : keyOf('groupBy', key)._unary(statistic);
}

type Self = Stream<unknown>;

/** A comparator would run as a key of the item and its index, and leave the items in some order, but not a sorted one. */
function sortKey(key: unknown): Expr {
  if (typeof key === 'function' && key.length === 2) {
    throw new TypeError(
      'orderBy() needs keys, but got a function of two parameters. If it compares two items, use sort(compare). If ' +
        'the second is the index, give it a default: (item, index = 0) => …',
    );
  }
  return keyOf('orderBy', key);
}

export const declarativeMethods = {
  where(this: Self, subject: unknown, ...rest: unknown[]): Self {
    if (rest.length === 0) {
      const forms = 'an expression, or a field and a value (for a callback, use filter())';
      return this._describe('where', [
        subject instanceof Expr ? subject : check.refuse(TypeError, 'where', forms, subject),
      ]);
    }
    const field = subject instanceof Expr ? subject : fieldOf('where', ITEM, subject);
    const [operator, value] = rest.length === 1 ? ['=', rest[0]] : rest;
    return this._describe('where', [condition(field, operator as Operator, value)]);
  },

  whereNull(this: Self, field: unknown): Self {
    return this._describe('where', [fieldOf('whereNull', ITEM, field).isNull()]);
  },

  whereNotNull(this: Self, field: unknown): Self {
    return this._describe('where', [fieldOf('whereNotNull', ITEM, field).isNotNull()]);
  },

  select(this: Self, ...fields: string[]): Self {
    if (fields.length === 0) fieldName('select', undefined);
    return this._describe(
      'select',
      fields.map((field) => fieldOf('select', ITEM, field)),
      fields,
    );
  },

  orderBy(this: Self, ...keys: unknown[]): Self {
    if (this._shape.step.name === 'orderBy') {
      throw new TypeError(
        "orderBy() straight after orderBy() would undo the first. Give all keys to one call: orderBy('a', desc('b')).",
      );
    }
    const directed = (key: unknown): Expr =>
      'descending' in Object(key)
        ? sortKey((key as Descending<unknown>).descending)._unary('desc')
        : sortKey(key);
    // Elsewhere this is a direction. Read as a field that no row has, it would leave the order ascending.
    if (keys.length === 2 && /^(a|de)sc$/i.test(typeof keys[1] === 'string' ? keys[1] : '')) {
      check.refuse(
        TypeError,
        'orderBy',
        "keys, with desc(key) for a direction and col('desc') for such a field",
        keys[1],
      );
    }
    return this._describe('orderBy', (keys.length === 0 ? [undefined] : keys).map(directed));
  },

  groupBy(this: Self, by: unknown, aggregates: object = {}): Self {
    const fields: string[] = Array.isArray(by) ? by : [by];
    if (typeof aggregates !== 'object' || aggregates === null) {
      check.refuse(TypeError, 'groupBy', 'an object of aggregates, such as { n: agg.count() }', aggregates);
    }
    const named = Object.entries(aggregates);
    const keys = [
      ...fields.map((field) => fieldOf('groupBy', ITEM, field)),
      ...named.map(([name, aggregate]) => aggregateOf(name, aggregate)),
    ];
    return this._describe('groupBy', keys, [...fields, ...named.map(([name]) => name)]);
  },

  lookup(this: Self, other: unknown, given: Record<string, unknown>): Self {
    const {
      on,
      as,
      required = false,
      otherField,
    } = check.options('lookup', given, ['on', 'as', 'required', 'otherField']);
    const nameOf = (option: string, name: unknown): Expr =>
      typeof name === 'string'
        ? new Expr(TEXT, [name])
        : check.refuse(TypeError, 'lookup', `${option} to be a field name`, name);
    const step = described('lookup', [
      on === undefined ? nameOf('on', on) : keyOf('lookup', on),
      nameOf('as', as),
      new Expr(BOOLEAN, [check.boolean('lookup', 'required', required as boolean)]),
      ...(otherField === undefined ? [] : [nameOf('otherField', otherField)]),
    ]);
    return this._then(step, step.values, this._wrap('lookup', other));
  },
};
