// Steps as plain data with their literals, which can be sent to a worker and put on any stream.

import { Form } from '../engine/form.js';
import type { Op } from '../engine/plan.js';
import type { Chain } from '../engine/shape.js';
import { Expr } from '../expressions/expr.js';
import { fieldOf, ITEM, ITEM_COUNT } from '../expressions/steps.js';
import type { Stream } from '../stream.js';

export interface Term {
  readonly op: Op | 'literal';
  readonly name: string;
  readonly value: unknown;
  readonly operands: readonly Term[];
}

export type Recipe = readonly { name: string; keys: readonly Term[]; fields: readonly string[] }[];

const LEFT_OUT = /* @__PURE__ */ new Expr(/* @__PURE__ */ new Form('item'), []);

function expressionOf({ op, name, operands }: Term): Expr {
  const [first, ...others] = operands;
  if (first === undefined) return op === 'count' ? ITEM_COUNT : name === '' ? LEFT_OUT : ITEM;
  const left = expressionOf(first);
  if (op === 'field' || op === 'ownField') return fieldOf('parallel', left, name);
  if (op === 'isIn') return left.isIn(others[0]?.value as never);
  if (others.length === 0) return left._unary(op as Op);
  return others.reduce<Expr>(
    (joined, other) => joined._binary(op as Op, other.op === 'literal' ? other.value : expressionOf(other)),
    left,
  );
}

const countOf = ({ op, value, operands }: Term): number =>
  op === 'literal' ? (value as number) : operands.reduce((sum, operand) => sum + countOf(operand), 0);

export type Terminal = (stream: Chain) => unknown;

function terminalOf(name: string, keys: readonly Term[]): Terminal {
  if (name === 'count') return (stream) => (stream as Stream<unknown>).count();
  return (stream) => (stream as Stream<unknown>)._runDescribed(name, keys.map(expressionOf));
}

/** The stream with the recipe's steps, apart from a terminal at its end. */
export function cooked(root: Chain, recipe: Recipe): [stream: Chain, terminal?: Terminal] {
  let stream = root as Stream<unknown>;
  for (const { name, keys, fields } of recipe) {
    if (/^(count|sum|min|max)$/.test(name)) return [stream, terminalOf(name, keys)];
    if (name === 'take') {
      const count = countOf(keys[0] as Term);
      stream = stream.take(Number.isSafeInteger(count) ? count : Infinity);
    } else if (name === 'where') {
      // Merged filters may together be larger than one step can be.
      const [condition] = keys as [Term];
      const parts = (term: Term): readonly Term[] =>
        term.op === 'and' && term.operands.every(({ op }) => op !== 'literal')
          ? term.operands.flatMap(parts)
          : [term];
      for (const part of parts(condition)) stream = stream._describe(name, [expressionOf(part)]);
    } else {
      stream = stream._describe(name, keys.map(expressionOf), fields.length > 0 ? [...fields] : undefined);
    }
  }
  return [stream];
}
