// The fields that a stream's rows are declared to have. Unlike an object's keys, they keep their order when they look
// like integers, and are known when there is no row.
import { HostSource } from '../async/reader.js';
import type { Form } from './form.js';
import { type Chain, isChain } from './shape.js';

/** The steps whose items are those of the step before, or begin with them. */
const PASSING_STEP = /^(filter|where|(take|drop)(While)?|tap|tee|distinct|sort|orderBy|concat|withSignal)$/;

function namesIn(form: Form): string[] {
  const names: string[] = [];
  for (let part: Form | undefined = form; part !== undefined; part = part.left) {
    if (part.op === 'named') names.push(part.right as string);
  }
  return names.reverse();
}

/** A reader knows its columns only once a run has read its header. */
export function fieldsOf(stream: Chain): readonly string[] | undefined {
  for (let link = stream; ; ) {
    const { _parent: parent, _first: source, _shape: shape } = link;
    if (parent !== undefined) {
      const names = namesIn(shape.step.form);
      if (names.length > 0) return names;
      if (!PASSING_STEP.test(shape.step.name)) return undefined;
      link = parent;
    } else if (isChain(source)) {
      link = source;
    } else if (source instanceof HostSource && source.upstream !== undefined) {
      if (!source.passesItems) return undefined;
      link = source.upstream;
    } else {
      const columns = (source as { columns?: unknown } | undefined)?.columns;
      return Array.isArray(columns) && columns.every((name) => typeof name === 'string')
        ? columns
        : undefined;
    }
  }
}
