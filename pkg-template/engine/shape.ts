// The shape of a chain is its steps without their arguments. Shapes form a tree, so that chaining costs one array
// lookup, and a terminal finds its compiled loop on the shape that it reaches.
import type { Tiers } from './tiers.js';

/** `Key` in src/plan.rs. */
export type Key = 'Item' | 'Callback';

/** A kind of step. Its name selects a definition in the Rust core. */
export interface Step {
  readonly id: number;
  readonly name: string;
  readonly keys: readonly Key[];
}

/** `Plan` in src/plan.rs. */
export interface Plan {
  steps: { name: string; position: number; keys: readonly Key[] }[];
  asynchronous: boolean;
}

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

let steps = 0;

export function step(name: string, ...keys: Key[]): Step {
  return { id: steps++, name, keys };
}

/** What is cached on shapes may cost this much, a shape counting 1, before all of it is dropped. */
const BUDGET = 200_000;
let spent = 0;
const caching = new Set<Shape>();

export class Shape {
  readonly parent: Shape | undefined;
  readonly step: Step;
  readonly asynchronous: boolean;
  readonly position: number;
  children: (Shape | undefined)[] = [];
  tiers: Tiers | undefined = undefined;

  constructor(parent: Shape | undefined, step: Step, asynchronous: boolean) {
    this.parent = parent;
    this.step = step;
    this.asynchronous = asynchronous;
    this.position = parent === undefined ? 0 : parent.position + 1;
  }

  child(step: Step): Shape {
    return this.children[step.id] ?? this.grow(step);
  }

  private grow(step: Step): Shape {
    this.spend(4);
    const child = new Shape(this, step, this.asynchronous);
    this.children[step.id] = child;
    return child;
  }

  /** Accounts for something about to be cached here. Streams keep working on shapes that have been dropped. */
  spend(cost: number): void {
    spent += cost;
    if (spent > BUDGET) {
      for (const shape of caching) {
        shape.children = [];
        shape.tiers = undefined;
      }
      caching.clear();
      spent = cost;
    }
    caching.add(this);
  }

  plan(): Plan {
    const steps: Plan['steps'] = [];
    for (let shape: Shape | undefined = this; shape !== undefined; shape = shape.parent) {
      steps.push({ name: shape.step.name, position: shape.position, keys: shape.step.keys });
    }
    return { steps: steps.reverse(), asynchronous: this.asynchronous };
  }
}

export function isChain(value: unknown): value is Chain {
  return (value as Chain | undefined)?._shape instanceof Shape;
}
