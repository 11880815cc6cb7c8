// The shape of a chain is its steps without their arguments. Shapes form a tree, so that chaining costs one array
// lookup, and a terminal finds its compiled loop on the shape that it reaches.
import type { Offer, Op, Plan, PlanExpr } from './plan.js';
import { settings } from './settings.js';
import type { Tiers } from './tiers.js';

/** An expression, as far as a plan is concerned. */
export interface Node {
  readonly _op: Op;
  readonly _name: string;
  readonly _operands: readonly Node[];
}

/** A kind of step. Its name selects a definition in the Rust core. */
export interface Step {
  readonly id: number;
  readonly name: string;
  readonly keys: readonly Node[];
}

/** A step that is made for one call, because expressions or field names are part of its shape. */
export interface DescribedStep extends Step {
  readonly fields: readonly string[];
  /** Equal for steps of equal shape. */
  readonly signature: string;
  /** The literals and callbacks in its keys, from left to right. This list is its first run-time argument. */
  readonly values: unknown[];
  readonly nodes: number;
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

export const UNKNOWN_SIZE = -1;

let steps = DESCRIBED;

/** Each key is the item, or stands for the step's argument at the key's own position. */
export function step(name: string, ...keys: ('item' | 'callback' | 'number')[]): Step {
  return { id: ++steps, name, keys: keys.map((_op) => ({ _op, _name: '', _operands: [] })) };
}

const ARGUMENT = /^(callback|number|text|bigInt|boolean|date|other|list)$/;

function planned(step: Step, position: number): Plan['steps'][number] {
  let listed = 2;
  const convert = ({ _op: op, _name: name, _operands }: Node, index: number): PlanExpr => {
    const slot = !ARGUMENT.test(op) ? 0 : step.id === DESCRIBED ? listed++ : index;
    return { op, name, argument: { position, slot }, operands: _operands.map(convert) };
  };
  return {
    name: step.name,
    position,
    keys: step.keys.map(convert),
    fields: (step as DescribedStep).fields ?? [],
  };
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
  private readonly planned: Plan['steps'][number];
  children: (Shape | undefined)[] = [];
  described: Map<string, Shape> | undefined = undefined;
  tiers: Tiers | undefined = undefined;

  constructor(parent: Shape | undefined, step: Step, asynchronous: boolean, offer?: Offer) {
    this.parent = parent;
    this.step = step.id === DESCRIBED ? { id: DESCRIBED, name: step.name, keys: [] } : step;
    this.asynchronous = asynchronous;
    this.position = parent === undefined ? 0 : parent.position + 1;
    this.weight = parent === undefined ? 0 : parent.weight + 1 + (((step as DescribedStep).nodes ?? 0) >> 4);
    this.offer = offer;
    this.planned = planned(step, this.position);
  }

  child(step: Step): Shape {
    return this.children[step.id] ?? this.grow(step as DescribedStep);
  }

  private grow(step: DescribedStep): Shape {
    const known = step.id === DESCRIBED ? this.described?.get(step.signature) : undefined;
    if (known !== undefined) return known;
    this.spend(step.id === DESCRIBED ? 6 + step.nodes + (step.signature.length >> 6) : 6);
    const child = new Shape(this, step, this.asynchronous, this.offer);
    if (step.id === DESCRIBED) this.described = (this.described ?? new Map()).set(step.signature, child);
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
      steps.push(shape.planned);
    return {
      steps: steps.reverse(),
      asynchronous: this.asynchronous,
      optimize: settings.optimize,
      offer: this.offer,
    };
  }
}

export function isChain(value: unknown): value is Chain {
  return (value as Chain | undefined)?._shape instanceof Shape;
}
