import { Expr, Stream } from 'millrace';
import { ARRAY_STEPS } from './array-steps.js';
import { type Call, type Chain, codeOf, givenArray, invoke, isTerminal } from './chain.js';
import { limitItems, Remark } from './limits.js';
import { Recorder } from './recorder.js';
import type { Lane } from './types.js';

function labelOf(call: Call, stage: number): string {
  if (stage > 0)
    return ARRAY_STEPS.get(call.name)?.code?.replace('$', () => call.text) ?? codeOf(call, stage);
  if (!givenArray(call))
    return `Array.from(${call.name === 'from' ? call.text : `${call.name}(${call.text})`})`;
  return call.name === 'of' ? `[${call.text}]` : call.text;
}

function stepFor({ name, args }: Call) {
  const step = ARRAY_STEPS.get(name);
  const namesField = (name === 'sum' || name === 'distinct') && typeof args[0] === 'string';
  if (!step || namesField || args[0] instanceof Expr) {
    throw new Remark(`This page has no Array version of this ${name}() to compare with.`);
  }
  return step;
}

/** Runs the same chain on Array methods, each of which finishes before the next begins. */
export function traceEager(calls: Chain, send: (lane: Lane) => void): void {
  const [source, ...steps] = calls;
  const given = givenArray(source);
  const recorder = new Recorder(calls.map(labelOf), given, send);

  const collect = () =>
    Array.from(invoke(Stream, source.name, source.args) as Stream<unknown>, (item, index) => {
      limitItems(index + 1, 'Still filling the first array');
      recorder.mark(0, item, index);
      return item;
    });

  recorder.record(() => {
    let value: unknown = given ?? collect();
    recorder.returned(0, value);
    for (const item of value as unknown[]) recorder.ignore(item);
    let columns = (value as unknown[]).map((_, index) => index);

    for (const [index, call] of steps.entries()) {
      const stage = index + 1;
      const items = value as unknown[];
      const above = columns;
      columns = [];
      const mark = (item: unknown, position: number, dropped = false) => {
        const column = recorder.mark(stage, item, above[position] ?? 0, dropped);
        if (!dropped) columns.push(column);
      };
      // These two show each item as its callback returns. The others show theirs when the method does.
      const watch = {
        map: (result: unknown, _: unknown, position: number) => mark(result, position),
        filter: (kept: unknown, item: unknown, position: number) => mark(item, position, !kept),
      }[call.name];

      value = stepFor(call).run(items, ...(recorder.instrument(call.args, watch) as never[]));
      recorder.returned(stage, value);
      if (watch || isTerminal(call, stage)) continue;
      for (const [position, item] of (value as unknown[]).entries()) {
        recorder.countIfNew(item);
        mark(item, position);
      }
    }
    return value;
  });
}
