// How TypeScript checks the fields that an expression names against a row type, and infers its value.
import type { Nullish, Ordered, Sum, Summable } from '../types.js';
import type { Expr } from './expr.js';

export type { Expr };

/** The names that lead to a field. */
export type Path = readonly string[];

/** The value of an expression that is one field. */
export interface FieldValue {
  readonly kind: 'field';
}

/** The value of arithmetic. */
export interface Calculated {
  readonly kind: 'calculated';
}

/** The value of a condition that is null where an operand is. */
export interface Condition {
  readonly kind: 'condition';
}

/** The names of a row type's fields. A row of unknown type may have any. */
export type Field<T> = unknown extends T
  ? string
  : T extends Nullish
    ? never
    : `${keyof T & (string | number)}`;

type Get<T, F> = unknown extends T
  ? T
  : T extends Nullish
    ? null
    : F extends keyof T
      ? T[F]
      : F extends `${infer N extends number & keyof T}`
        ? T[N]
        : null;

/** Undefined becomes null. */
export type OrNull<V> = V extends undefined ? null : V;

export type At<T, P> = P extends readonly [infer F, ...infer Rest] ? At<OrNull<Get<T, F>>, Rest> : T;

/** The first name along each path that the row type lacks. */
type Unknown<T, P> = P extends readonly [infer F, ...infer Rest]
  ? F extends Field<T>
    ? Unknown<Get<T, F>, Rest>
    : string extends F
      ? never
      : F
  : never;

/** Nothing more is asked of an expression whose fields all exist. */
export type Checked<T, P> = [Unknown<T, P>] extends [never] ? unknown : { 'no such field': Unknown<T, P> };

type NullIn<V> = V extends Nullish ? null : unknown extends V ? null : never;

/** The value that an expression gives for a row. */
export type Derived<T, P, V> = V extends FieldValue
  ? At<T, P>
  : V extends Calculated
    ?
        | (0 extends 1 & T ? number : [Extract<At<T, P>, bigint>] extends [never] ? number : bigint)
        | NullIn<At<T, P>>
    : V extends Condition
      ? boolean | NullIn<At<T, P>>
      : V;

/** A key that the Rust core understands. */
export type NamedKey<T> = Field<T> | Expr<Path, unknown>;

/** What a step derives from an item: a field name, an expression or a callback. */
export type Key<T> = NamedKey<T> | ((item: T, index: number) => unknown);

export type KeyValue<T, K> = K extends string
  ? At<T, [K]>
  : K extends Expr<infer P, infer V>
    ? Derived<T, P, V>
    : K extends (item: never, index: never) => infer V
      ? V
      : never;

/** Nothing more is asked of a key whose fields exist and whose value is an `Allowed`. */
export type CheckedKey<T, K, Allowed = unknown> = (K extends Expr<infer P, unknown>
  ? Checked<T, P>
  : K extends string
    ? Checked<T, [K]>
    : unknown) &
  (unknown extends KeyValue<T, K>
    ? unknown
    : [Awaited<KeyValue<T, K>>] extends [Allowed]
      ? unknown
      : { 'wrong type of value': KeyValue<T, K> });

/** A key of `orderBy` that sorts from greatest to least. */
export interface Descending<K> {
  readonly descending: K;
}

export type CheckedOrder<T, Keys> = {
  [I in keyof Keys]: CheckedKey<T, Keys[I] extends Descending<infer K> ? K : Keys[I], Ordered>;
};

export type Statistic = 'count' | 'sum' | 'average' | 'min' | 'max';

/** What `groupBy` computes for each group. */
export interface Aggregate<S extends Statistic, K> {
  readonly statistic: S;
  readonly key: K;
}

export type Aggregates<T> = Record<string, Aggregate<Statistic, Key<T> | undefined>>;

export type CheckedAggregates<T, A> = {
  [N in keyof A]: A[N] extends Aggregate<infer S, infer K>
    ? S extends 'count'
      ? unknown
      : CheckedKey<T, K, S extends 'min' | 'max' ? Ordered : Summable>
    : never;
};

type Aggregated<T, A> =
  A extends Aggregate<infer S, infer K>
    ? S extends 'count'
      ? number
      : S extends 'sum'
        ? Sum<Awaited<KeyValue<T, K>>>
        : S extends 'average'
          ? number | NullIn<Awaited<KeyValue<T, K>>>
          : OrNull<Awaited<KeyValue<T, K>>>
    : never;

export type Selected<T, F extends string> = { [N in F]: At<T, [N]> };

export type Grouped<T, F extends string, A> = {
  [N in F | (keyof A & string)]: N extends keyof A ? Aggregated<T, A[N]> : At<T, [N]>;
};

/** What a field of this type can be compared with. */
export type Comparable<V> = unknown extends V
  ? NonNullable<unknown>
  : V extends number | bigint
    ? number | bigint
    : NonNullable<V>;

/** How `where` compares a field with a value. */
export type Operator =
  | ('=' | '!=' | '>' | '>=' | '<' | '<=')
  | ('in' | 'not in' | 'between' | 'startsWith' | 'endsWith' | 'contains');

export type OperandOf<O extends Operator, V> = O extends 'in' | 'not in'
  ? Iterable<Comparable<V>> & object
  : O extends 'between'
    ? readonly [Comparable<V>, Comparable<V>]
    : O extends 'startsWith' | 'endsWith' | 'contains'
      ? unknown extends V
        ? string
        : V extends string
          ? string
          : never
      : Comparable<V>;

/**
 * The `this` of a method that checks fields. It learns the row type from here, because the class's own type parameter
 * in those checks would keep a stream of numbers from counting as a stream of numbers or text.
 */
export type Rows<R> = Iterable<R> | AsyncIterable<R>;
