// Runs a whole chain over a typed array on the SIMD kernels, where that is quicker than a loop.
import { argumentOf, type Offer, type Plan } from '../engine/plan.js';
import type { Chain } from '../engine/shape.js';
import { type Element, elementOf, type NumberArray } from './elements.js';
import { type Instance, type Loaded, withInstance } from './instance.js';

/** Gives nothing to decline, and the caller then runs its ordinary loop. */
type Run = (
  array: ArrayBufferView,
  stream: Chain,
  first: unknown,
  fallbackIsFused: boolean,
) => { result: unknown } | undefined;

/** Below these lengths, a run's fixed cost outweighs what it can save. */
const SHORTEST_AGAINST_VM = 16;
const SHORTEST_AGAINST_FUSED = 4096;

/**
 * A plan leaves this many items to the fused loop at first, and again after a sample has favoured that loop. So short
 * work never pays for compiling the module, and sampling costs next to nothing.
 */
const ITEMS_BEFORE_SAMPLE = 500_000;
/** At most a block of the kernels. */
const SAMPLE_LENGTH = 512;

function start({ exports }: Instance, { slot, literals }: Loaded, stream: Chain, first: unknown): void {
  exports.startRun(slot);
  for (let index = 0; index < literals.length; index += 2) {
    exports.addLiteral(
      argumentOf(stream, first, literals[index] as number, literals[index + 1] as number) as number,
    );
  }
}

function samplePays(instance: Instance, slot: number, array: NumberArray, element: Element): boolean {
  // An array's start is often unlike the rest. So is its very middle, when sorted items meet a threshold there.
  instance.copyIn(array, element, Math.floor(array.length * 0.38), SAMPLE_LENGTH);
  return instance.exports.samplePays(slot, element.code, SAMPLE_LENGTH);
}

function drain(
  instance: Instance,
  slot: number,
  array: NumberArray,
  element: Element,
  collects: boolean,
): unknown {
  const items: number[] | undefined = collects ? [] : undefined;
  for (let offset = 0; offset < array.length; offset += instance.batchLength) {
    const length = Math.min(instance.batchLength, array.length - offset);
    instance.copyIn(array, element, offset, length);
    const kept = instance.exports.feedBatch(slot, element.code, length);
    if (items !== undefined) instance.copyOut(kept, items);
  }
  return items ?? instance.exports.runResult(slot);
}

function prepare(plan: Plan): Run {
  const collects = plan.steps[plan.steps.length - 1]?.name === 'toArray';
  let isRunnable = true;
  let itemsBeforeSample = ITEMS_BEFORE_SAMPLE;

  return (view, stream, first, fallbackIsFused) => {
    const array = view as NumberArray;
    if (!isRunnable || array.length < (fallbackIsFused ? SHORTEST_AGAINST_FUSED : SHORTEST_AGAINST_VM))
      return undefined;
    if (fallbackIsFused) {
      itemsBeforeSample = Math.max(0, itemsBeforeSample - array.length);
      if (itemsBeforeSample > 0) return undefined;
    }
    const element = elementOf(array);
    if (element === undefined) return undefined;
    return withInstance((instance) => {
      const loaded = instance.load(plan);
      if (loaded === undefined) {
        isRunnable = false;
        return undefined;
      }
      start(instance, loaded, stream, first);
      if (fallbackIsFused && !samplePays(instance, loaded.slot, array, element)) {
        itemsBeforeSample = ITEMS_BEFORE_SAMPLE;
        return undefined;
      }
      return { result: drain(instance, loaded.slot, array, element, collects) };
    });
  };
}

export const typedArrayKernels: { offer: Offer; prepare(plan: Plan): Run } = {
  offer: {
    place: 'the SIMD kernels',
    steps: ['where', 'map', 'count', 'sum', 'average', 'min', 'max', 'toArray'],
    last: [],
    operations: [
      'item',
      'number',
      'eq',
      'ne',
      'gt',
      'gte',
      'lt',
      'lte',
      'isNull',
      'add',
      'sub',
      'mul',
      'div',
      'mod',
      'and',
      'or',
      'not',
    ],
    whole: true,
  },
  prepare,
};
