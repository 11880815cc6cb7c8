// Offers chains over typed arrays to the SIMD kernels. They take a whole chain or none of it, so no user code can see
// that they read ahead.
import { core } from './core.js';
import { argumentOf, type Offer, type Plan } from './plan.js';
import { settings } from './settings.js';
import { type Chain, DESCRIBED, type Shape } from './shape.js';
import { SYNC } from './steps.js';
import type { Loop, Tiers } from './tiers.js';

/** Gives undefined to leave a run to the ordinary loop. */
type KernelRun = (
  array: ArrayBufferView,
  stream: Chain,
  first: unknown,
  fallbackIsFused: boolean,
) => { result: unknown } | undefined;

export interface TypedArrayKernels {
  offer: Offer;
  prepare(plan: Plan): KernelRun;
}

/** A shorter array does not pay for being copied into wasm. */
export const KERNEL_RUN = 1024;
const ALL_PUSHED = 4;

/** The plan with the kernels' offer, if the shape has any use for them. */
export function kernelPlan(shape: Shape): Plan | undefined {
  if (settings.kernels === undefined || shape.root() !== SYNC.typedArray) return undefined;
  for (let link: Shape | undefined = shape; link !== undefined; link = link.parent) {
    if (link.step.id === DESCRIBED) return { ...shape.plan(), offer: settings.kernels.offer };
  }
  return undefined;
}

export function kernelLoop(shape: Shape, tiers: Tiers): Loop | undefined {
  const plan = kernelPlan(shape);
  if (plan === undefined || (Number(core.use((engine) => engine.traits(plan))) & ALL_PUSHED) === 0)
    return undefined;
  let run: KernelRun | undefined;
  return (stream, first, second) => {
    run ??= settings.kernels?.prepare(plan);
    const outcome = run?.(
      argumentOf(stream, first, 0, 0) as ArrayBufferView,
      stream,
      first,
      !tiers.interprets(stream),
    );
    return outcome === undefined ? tiers.pickLoop(stream, first)(stream, first, second) : outcome.result;
  };
}
