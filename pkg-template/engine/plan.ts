// The data that crosses to Rust. src/plan has the same types, with their meaning.
import type { Chain } from './shape.js';

export type Op =
  | ('item' | 'field' | 'ownField')
  | ('callback' | 'number' | 'text' | 'bigInt' | 'boolean' | 'date' | 'other' | 'list' | 'one')
  | ('eq' | 'ne' | 'gt' | 'gte' | 'lt' | 'lte' | 'isIn' | 'isNull' | 'startsWith' | 'endsWith' | 'contains')
  | ('add' | 'sub' | 'mul' | 'div' | 'mod' | 'and' | 'or' | 'not')
  | ('desc' | 'count' | 'sum' | 'average' | 'min' | 'max');

/** The operations that stand for a run-time argument. */
export const ARGUMENT = /^(callback|number|text|bigInt|boolean|date|other|list)$/;

export interface PlanExpr {
  op: Op;
  name: string;
  argument: { position: number; slot: number };
  operands: PlanExpr[];
}

export interface Offer {
  place: string;
  steps: string[];
  last: string[];
  operations?: Op[];
  kinds?: { bare: boolean; typed: [name: string, kind: Kind][] };
  whole?: boolean;
  screens?: boolean;
  relational?: boolean;
}

export type Kind = 'string' | 'number' | 'bigint' | 'boolean' | 'date' | 'other';

export interface Plan {
  steps: { name: string; position: number; keys: PlanExpr[]; fields: readonly string[] }[];
  asynchronous: boolean;
  optimize: boolean;
  blankIsNull: boolean;
  offer: Offer | undefined;
}

/** A run's value for an `Argument` of its plan. `first` is the terminal's first argument. */
export function argumentOf(stream: Chain, first: unknown, position: number, slot: number): unknown {
  let link = stream;
  while (link._shape.position > position) link = link._parent as Chain;
  const own = link._shape.position === position;
  if (slot === 1) return own ? link._second : undefined;
  const argument = own ? link._first : first;
  return slot === 0 ? argument : (argument as unknown[])[slot - 2];
}
