// Turns the keys that methods are given into described steps.
import { refuse } from '../arguments.js';
import { Form } from '../engine/form.js';
import { DESCRIBED, type DescribedStep } from '../engine/shape.js';
import { Expr, joined } from './expr.js';

/** Its name tells the core that the user wrote `col()`, and did not just leave a key out. */
export const ITEM: Expr = new Expr(new Form('item', undefined, 'col'), []);
export const ITEM_COUNT: Expr = new Expr(new Form('count'), []);
const CALLBACK = new Form('callback');
const STEPS = new Form('step');

export function fieldName(method: string, name: unknown): string {
  if (typeof name === 'function' || name instanceof Expr) {
    throw new TypeError(
      `${method}() needs a field name here. Make a field of a computed or nested value with map() first.`,
    );
  }
  if (typeof name !== 'string') refuse(TypeError, method, 'a field name', name);
  // A lone surrogate would not survive the way into Rust.
  return /\p{Surrogate}/u.test(name)
    ? refuse(TypeError, method, 'a field name that is well-formed text', name)
    : name;
}

export function fieldOf(method: string, { _form: owner, _values }: Expr, name: unknown): Expr {
  const known = owner.known('field', name as string);
  if (known !== undefined) return new Expr(known, _values);
  return new Expr(
    owner.with(fieldName(method, name) in Object.prototype ? 'ownField' : 'field', name as string),
    _values,
  );
}

export function expression(method: string, value: unknown): Expr {
  return value instanceof Expr
    ? value
    : refuse(TypeError, method, 'a function or an expression made with col()', value);
}

export function keyOf(method: string, key: unknown): Expr {
  if (key instanceof Expr) return key;
  if (typeof key === 'function') return new Expr(CALLBACK, [key]);
  if (typeof key === 'string') return fieldOf(method, ITEM, key);
  return refuse(TypeError, method, 'a key: a field name, an expression or a function', key);
}

function withField(form: Form, step: string, fields: readonly string[], index: number): Form {
  const field = fields[index] as string;
  const known = form.known('named', field);
  if (known !== undefined) return known;
  if (fields.indexOf(fieldName(step, field)) < index) {
    throw new TypeError(`${step}() would make the field ${JSON.stringify(field)} twice. Drop or rename one.`);
  }
  return form.with('named', field);
}

export function described(name: string, keys: Expr[], fields?: readonly string[]): DescribedStep {
  let form = STEPS.with('step', name);
  let values = ITEM._values;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as Expr;
    form = form.with('key', key._form);
    if (fields !== undefined) form = withField(form, name, fields, index);
    values = joined(values, key._values);
  }
  return { id: DESCRIBED, name, form, values };
}
