// Turns the keys that methods are given into described steps.
import { refuse } from '../arguments.js';
import { DESCRIBED, type DescribedStep } from '../engine/shape.js';
import { Expr, MOST_NODES } from './expr.js';

export const ITEM: Expr = new Expr('item', [], 'col');

export function fieldName(method: string, name: unknown): string {
  // A lone surrogate would not survive the way into Rust.
  const fits = typeof name === 'string' && !/\p{Surrogate}/u.test(name);
  return fits ? name : refuse(TypeError, method, 'a field name that is well-formed text', name);
}

export function fieldOf(method: string, owner: Expr, given: unknown): Expr {
  const name = fieldName(method, given);
  return new Expr(name in Object.prototype ? 'ownField' : 'field', [owner], name);
}

export function expression(method: string, value: unknown): Expr {
  return value instanceof Expr
    ? value
    : refuse(TypeError, method, 'a function or an expression made with col()', value);
}

export function keyOf(method: string, key: unknown): Expr {
  if (key instanceof Expr) return key;
  if (typeof key === 'function') return new Expr('callback', [], '', [key]);
  if (typeof key === 'string') return fieldOf(method, ITEM, key);
  return refuse(TypeError, method, 'a key: a field name, an expression or a function', key);
}

export function described(name: string, keys: Expr[], fields: string[] = []): DescribedStep {
  let signature = name;
  let nodes = 0;
  const values: unknown[] = [];
  for (const key of keys) {
    signature += `,${key._signature}`;
    nodes += key._nodes;
    values.push(...key._values);
  }
  if (nodes > MOST_NODES) {
    throw new RangeError(
      `${name}() can have at most ${MOST_NODES} nodes in its keys, a field counting two. Use map().`,
    );
  }
  for (const field of fields) signature += `${field.length}:${field}`;
  if (fields.length > 1 && new Set(fields).size < fields.length) {
    const repeated = fields.find((field, index) => fields.indexOf(field) < index);
    throw new TypeError(
      `${name}() would make the field ${JSON.stringify(repeated)} twice. Drop or rename one.`,
    );
  }
  return { id: DESCRIBED, name, keys, fields, signature, values, nodes };
}
