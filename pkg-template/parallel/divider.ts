// The module that finds cuts in a file, and splits a chain into a recipe for each part and one that merges.

import { WasmModule } from '../engine/module.js';
import { ARGUMENT, type Plan, type PlanExpr } from '../engine/plan.js';
import type { Query } from '../engine/query.js';
import { encoded, instantiate } from '../generated/parallel.js';
import { Members } from '../host/members.js';
import type { Recipe, Term } from './recipes.js';

/** src/parallel/split.rs */
interface Split<Steps = Recipe> {
  readonly part: Steps;
  readonly merge: Steps;
  readonly condenses: boolean;
  readonly isItemwise: boolean;
  readonly hidesFields: boolean;
}

/** src/bindings/parallel.rs */
interface Exports {
  split(plan: Plan): Split<Plan['steps']>;
  cut(window: Uint8Array, delimiter: number | undefined): number | undefined;
}

export const divider = /* @__PURE__ */ new WasmModule<Exports>({ encoded, instantiate });
const splits = /* @__PURE__ */ new WeakMap<Plan, Split<Plan['steps']>>();

export function splitOf({ plan, argument }: Query): Split {
  const split = splits.get(plan) ?? divider.use((exports) => exports.split(plan));
  splits.set(plan, split);
  const termOf = ({ op, name, argument: { position, slot }, operands }: PlanExpr): Term => {
    if (op !== 'one' && !ARGUMENT.test(op)) {
      return { op, name, value: undefined, operands: operands.map(termOf) };
    }
    const value = op === 'one' ? 1 : argument(position, slot);
    return { op: 'literal', name, value: value instanceof Members ? value.values : value, operands: [] };
  };
  const recipeOf = (steps: Plan['steps']): Recipe =>
    steps.map(({ name, keys, fields }) => ({ name, keys: keys.map(termOf), fields }));
  return { ...split, part: recipeOf(split.part), merge: recipeOf(split.merge) };
}
