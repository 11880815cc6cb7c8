import { HostSource } from '../async/reader.js';
import { describe } from '../describe.js';
import { settings } from './configure.js';
import { withCore } from './core.js';
import { canGenerateCode } from './fused.js';
import { type Chain, isChain, UNKNOWN_SIZE } from './shape.js';
import { CONCAT, TO_ARRAY } from './steps.js';
import { tiersOf } from './tiers.js';

function shown(argument: unknown): string {
  if (typeof argument === 'function') return argument.name || 'callback';
  return isChain(argument) ? 'a stream' : describe(argument);
}

function argumentsOf(link: Chain): string {
  const { step } = link._shape;
  if (step === CONCAT) return '…';
  if (link._parent !== undefined) {
    return [link._first, link._second]
      .flatMap((argument) => (argument === undefined ? [] : shown(argument)))
      .join(', ');
  }
  if (step.name === 'range') return `${link._first} items`;
  return link._size === UNKNOWN_SIZE ? shown(link._first) : `${link._size} items`;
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
    const plan = last._shape.plan();
    const text = withCore((core) => core.explain(plan, links.map(argumentsOf)));
    const source: unknown = links[0]?._first;
    last = source instanceof HostSource ? source.upstream : source;
    // A segment's first line only says that it reads the one before it, or a source of the host's.
    const lead = source instanceof HostSource ? `${isChain(last) ? '  .' : ''}${source.label}\n` : '';
    segments.unshift(lead !== '' || isChain(last) ? lead + text.slice(text.indexOf('\n') + 1) : text);
  }
  return `${segments.join('')}engine: ${engineOf(stream)}`;
}
