// The form of an expression, or of a step that has some, is all of it but the values of its literals. Equal forms are
// one object, so that building a chain again takes a few lookups and makes no text.
import type { Op } from './plan.js';

const DEEPEST = 256;
const MOST_NODES = 2000;
const MOST_FORMS = 50_000;

/** The forms that have others built on them. When there are too many, all start afresh. */
const extended = new Set<Form>();
let forms = 0;

export class Form {
  /** An operation, or for a step `'step'` followed by a `'key'` or `'named'` for each of its keys and fields. */
  readonly op: Op | 'step' | 'key' | 'named';
  readonly left: Form | undefined;
  /** The second operand, or a name. */
  readonly right: Form | string | undefined;
  readonly depth: number;
  readonly nodes: number;
  /** By second operand or name, and then a short list by operation. */
  private next: Map<Form | string | undefined, Form> | undefined = undefined;
  private sibling: Form | undefined = undefined;

  constructor(op: Form['op'], left?: Form, right?: Form | string) {
    const operand = typeof right === 'object' ? right : undefined;
    const isStep = op === 'key' || op === 'named';
    this.op = op;
    this.left = left;
    this.right = right;
    this.depth = isStep || left === undefined ? 0 : Math.max(left.depth, operand?.depth ?? 0) + 1;
    this.nodes = (left?.nodes ?? 0) + (operand?.nodes ?? 0) + (isStep || op === 'step' ? 0 : 1);
    if (this.depth > DEEPEST || this.nodes > MOST_NODES) {
      throw new RangeError(
        `An expression can nest at most ${DEEPEST} levels, and one step's can have at most ${MOST_NODES} nodes in ` +
          'all. For a long list of values use isIn(), and otherwise a callback.',
      );
    }
  }

  /** The form that applies `op` to this one and `right`, if it has been made. */
  known(op: Form['op'], right?: Form | string): Form | undefined {
    let form = this.next?.get(right);
    while (form !== undefined && form.op !== op) form = form.sibling;
    return form;
  }

  with(op: Form['op'], right?: Form | string): Form {
    return this.known(op, right) ?? this.extend(op, right);
  }

  private extend(op: Form['op'], right: Form | string | undefined): Form {
    const form = new Form(op, this, right);
    if (++forms > MOST_FORMS) {
      for (const old of extended) old.next = undefined;
      extended.clear();
      forms = 0;
    }
    this.next ??= new Map();
    form.sibling = this.next.get(right);
    this.next.set(right, form);
    extended.add(this);
    return form;
  }
}
