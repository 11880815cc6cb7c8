import { HostSource } from '../async/reader.js';
import { describe } from '../describe.js';
import { Members } from '../host/members.js';
import { core } from './core.js';
import { canGenerateCode } from './fused.js';
import { KERNEL_RUN, kernelPlan } from './kernel-loop.js';
import { type QuerySource, queryOf } from './query.js';
import { settings } from './settings.js';
import { type Chain, DESCRIBED, isChain, UNKNOWN_SIZE } from './shape.js';
import { CONCAT, TO_ARRAY } from './steps.js';
import { tiersOf } from './tiers.js';

function shown(argument: unknown): string {
  if (typeof argument === 'function') return argument.name || 'callback';
  if (argument instanceof Members) return `[${argument.size} values]`;
  return isChain(argument) ? 'a stream' : describe(argument);
}

/** By slot. */
function argumentsOf({ _shape: { step, parent }, _first, _second, _size }: Chain): string[] {
  if (step === CONCAT) return ['…'];
  if (step.id === DESCRIBED) return ['', '', ...(_first as unknown[]).map(shown)];
  if (parent !== undefined)
    return [_first, _second].map((argument) => (argument === undefined ? '' : shown(argument)));
  if (step.name !== 'range' && _size === UNKNOWN_SIZE) return [shown(_first)];
  const count = step.name === 'range' ? _first : _size;
  return [`${count} item${count === 1 ? '' : 's'}`];
}

function engineOf(stream: Chain): string {
  if (settings.engine === 'wasm') return 'wasm, as configured';
  if (settings.engine === 'fused') return 'fused, as configured';
  if (!tiersOf(stream, TO_ARRAY).interprets(stream)) return 'fused';
  return canGenerateCode()
    ? 'wasm for the first short runs, then fused'
    : 'wasm, as code generation is forbidden here';
}

export function explain(stream: Chain): string {
  const segments: string[] = [];
  for (let last: unknown = stream; isChain(last); ) {
    const links: Chain[] = [];
    for (let link: Chain | undefined = last; link !== undefined; link = link._parent) links.unshift(link);
    // The terminal is not known yet, and this one hides no step's work.
    const finished = last._shape.child(TO_ARRAY);
    tiersOf(last, TO_ARRAY);
    const plan = (last._size >= KERNEL_RUN && kernelPlan(finished)) || finished.plan();
    const text = core.use((engine) => engine.explain(plan, links.map(argumentsOf)));
    const source: unknown = links[0]?._first;
    const querying = finished.offer === undefined ? undefined : (source as QuerySource);
    const remark = querying?.explain?.(queryOf(last, plan, undefined)) ?? '';
    const named = source instanceof HostSource ? source : querying;
    last = source instanceof HostSource ? source.upstream : source;
    // A segment's first line only says that it reads the one before it, or a source of the host's.
    const lead = named === undefined ? '' : `${isChain(last) ? '  .' : ''}${named.label}\n`;
    const steps = lead !== '' || isChain(last) ? lead + text.slice(text.indexOf('\n') + 1) : text;
    segments.unshift(steps + remark);
  }
  return `${segments.join('')}engine: ${engineOf(stream)}`;
}
