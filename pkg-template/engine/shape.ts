// The shape of a chain is its steps without their arguments. Shapes form a tree, so that chaining costs one array
// lookup, and a terminal finds its compiled loop on the shape that it reaches.
import { Form } from './form.js';
import { ARGUMENT, type Offer, type Op, type Plan, type PlanExpr } from './plan.js';
import { settings } from './settings.js';
import type { Tiers } from './tiers.js';

/** A kind of step. Its name selects a definition in the Rust core. */
export interface Step {
  readonly id: number;
  readonly name: string;
  /** Its keys, and the fields that it makes. */
  readonly form: Form;
}

/** A step that is made for one call, because expressions or field names are part of its shape. */
export interface DescribedStep extends Step {
  /** The literals and callbacks in its keys, from left to right. This list is its first run-time argument. */
  readonly values: readonly unknown[];
}

/** The id of every described step. */
export const DESCRIBED = 0;

/** What the engine needs of a stream. Compiled loops read these fields by name. */
export interface Chain {
  readonly _parent: Chain | undefined;
  readonly _shape: Shape;
  /** How many items the source had when it was wrapped, or `UNKNOWN_SIZE`. It only guides the choice of a tier. */
  readonly _size: number;
  /** The step's run-time arguments. */
  readonly _first: unknown;
  _second: unknown;
}

/** The constructor of a stream class. */
export type Link<S> = new (
  parent: Chain | undefined,
  shape: Shape,
  size: number,
  first: unknown,
  second: unknown,
) => S;

export const UNKNOWN_SIZE = -1;

let steps = DESCRIBED;

/** Each key is the item, or stands for the step's argument at the key's own position. */
export function step(name: string, ...keys: ('item' | 'callback' | 'number')[]): Step {
  return {
    id: ++steps,
    name,
    form: keys.reduce((form, op) => new Form('key', form, new Form(op)), new Form('step')),
  };
}

function planned({ id, name, form }: Step, position: number): Plan['steps'][number] {
  const [keys, fields]: [Form[], string[]] = [[], []];
  for (let part: Form | undefined = form; part !== undefined; part = part.left) {
    if (part.op === 'key') keys.unshift(part.right as Form);
    if (part.op === 'named') fields.unshift(part.right as string);
  }
  let listed = 2;
  const convert = ({ op, left, right }: Form, index: number): PlanExpr => {
    const slot = !ARGUMENT.test(op) ? 0 : id === DESCRIBED ? listed++ : index;
    const operands = [left, right].filter((operand) => typeof operand === 'object').map(convert);
    return {
      op: op as Op,
      name: typeof right === 'string' ? right : '',
      argument: { position, slot },
      operands,
    };
  };
  return { name, position, keys: keys.map(convert), fields };
}

/** What is cached on shapes may cost this much before all of it is dropped. A unit is about 150 bytes. */
const BUDGET = 200_000;
let spent = 0;
const caching = new Set<Shape>();

/** Streams keep working on shapes that have been dropped. */
export function dropCaches(): void {
  for (const shape of caching) {
    shape.children = [];
    shape.described = undefined;
    shape.tiers = undefined;
  }
  caching.clear();
  spent = 0;
}

export class Shape {
  readonly parent: Shape | undefined;
  /** It holds none of the values of the call that first made this shape. */
  readonly step: Step;
  readonly asynchronous: boolean;
  readonly position: number;
  /** The steps so far, large expressions counting as several. */
  readonly weight: number;
  /** What the chain's source can run itself. */
  readonly offer: Offer | undefined;
  /** The items descend from the rows of a CSV, whose empty cells count as null. */
  readonly blankIsNull: boolean;
  children: (Shape | undefined)[] = [];
  described: Map<Form, Shape> | undefined = undefined;
  tiers: Tiers | undefined = undefined;

  constructor(
    parent: Shape | undefined,
    step: Step,
    asynchronous: boolean,
    offer?: Offer,
    blankIsNull = false,
  ) {
    this.parent = parent;
    this.step = step.id === DESCRIBED ? { id: DESCRIBED, name: step.name, form: step.form } : step;
    this.asynchronous = asynchronous;
    this.position = parent === undefined ? 0 : parent.position + 1;
    this.weight = parent === undefined ? 0 : parent.weight + 1 + (step.form.nodes >> 4);
    this.offer = offer;
    this.blankIsNull = blankIsNull;
  }

  child(step: Step): Shape {
    return this.children[step.id] ?? this.grow(step);
  }

  private grow(step: Step): Shape {
    const known = step.id === DESCRIBED ? this.described?.get(step.form) : undefined;
    if (known !== undefined) return known;
    this.spend(6 + step.form.nodes);
    const child = new Shape(this, step, this.asynchronous, this.offer, this.blankIsNull);
    if (step.id === DESCRIBED) this.described = (this.described ?? new Map()).set(step.form, child);
    else this.children[step.id] = child;
    return child;
  }

  /** Accounts for something about to be cached here. */
  spend(cost: number): void {
    if (spent + cost > BUDGET) dropCaches();
    spent += cost;
    caching.add(this);
  }

  root(): Shape {
    return this.parent?.root() ?? this;
  }

  plan(): Plan {
    const steps: Plan['steps'] = [];
    for (let shape: Shape | undefined = this; shape !== undefined; shape = shape.parent)
      steps.push(planned(shape.step, shape.position));
    return {
      steps: steps.reverse(),
      asynchronous: this.asynchronous,
      optimize: settings.optimize,
      blankIsNull: this.blankIsNull,
      offer: this.offer,
    };
  }
}

export function isChain(value: unknown): value is Chain {
  return (value as Chain | undefined)?._shape instanceof Shape;
}
