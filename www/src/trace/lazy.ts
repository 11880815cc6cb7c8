import { Stream } from 'millrace';
import { type Call, type Chain, codeOf, givenArray, invoke, isTerminal } from './chain.js';
import { limitItems, Remark } from './limits.js';
import { Recorder } from './recorder.js';
import type { Lane } from './types.js';

const HOLDS_ITEMS = /^(sort|orderBy|groupBy|distinct|join|to[A-Z].*)$/;

/** The plan of the chain as written, without the taps that trace it. */
export function planOf(calls: Call[]): string {
  const stream = calls
    .filter((call, stage) => !isTerminal(call, stage))
    .reduce<unknown>((target, { name, args }) => invoke(target, name, args), Stream);
  return invoke(stream, 'explain', []) as string;
}

/** Runs the chain on millrace, with a `tap` after each stage. */
export function traceLazy(calls: Chain, send: (lane: Lane) => void): void {
  const recorder = new Recorder(calls.map(codeOf), givenArray(calls[0]), send);
  let column = -1;

  const tapped = (stream: Stream<unknown>, stage: number) => {
    const next = calls[stage + 1]?.name ?? '';
    const holds = HOLDS_ITEMS.test(next);
    return stream.tap((item, index) => {
      if (holds) limitItems(index + 1, `${next}() was still collecting`);
      if (stage === 0) recorder.ignore(item);
      else recorder.countIfNew(item);
      column = recorder.mark(stage, item, stage === 0 ? column + 1 : column);
    });
  };

  recorder.record(() => {
    const result = calls.reduce<unknown>((target, { name, args }, stage) => {
      const markDropped = (kept: unknown, item: unknown) => kept || recorder.mark(stage, item, column, true);
      const given =
        stage === 0 ? args : recorder.instrument(args, name === 'filter' ? markDropped : undefined);
      const returned = invoke(target, name, given);
      recorder.returned(stage, returned);
      return returned instanceof Stream ? tapped(returned, stage) : returned;
    }, Stream);
    if (result instanceof Stream)
      throw new Remark('Nothing ran: the chain has no terminal, such as .toArray().');
    return result;
  });
}
