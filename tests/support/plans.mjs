// A plan is plain data, so that it can run over any source, be printed, and be sent to a worker.
//
//   plan        { steps, terminal }, each of them { method, args }
//   argument    a field name, a count, an expression, { desc: key }, or { aggregates: [[name, method, key?]] }
//   expression  { op: 'col', path }, { op: 'literal', value }, or { op: a method's name, operands }
import assert from 'node:assert/strict';
import { inspect, isDeepStrictEqual } from 'node:util';
import { agg, col, desc } from 'millrace';

export const column = (...path) => ({ op: 'col', path });
export const literal = (value) => ({ op: 'literal', value });
export const operation = (op, ...operands) => ({ op, operands });
export const call = (method, ...args) => ({ method, args });

function buildArgument(argument) {
  if (argument.op === 'col') return col(...argument.path);
  if (argument.op === 'literal') return argument.value;
  if (argument.op) {
    const [receiver, ...others] = argument.operands.map(buildArgument);
    return receiver[argument.op](...others);
  }
  if (argument.desc !== undefined) return desc(buildArgument(argument.desc));
  if (!argument.aggregates) return argument;
  return Object.fromEntries(
    argument.aggregates.map(([name, method, ...key]) => [name, agg[method](...key.map(buildArgument))]),
  );
}

const descriptions = new WeakMap();

/** Builds an argument for the library, and remembers its data for the model, which cannot look inside it. */
export function described(argument) {
  const built = buildArgument(argument);
  descriptions.set(built, argument);
  return built;
}

export const descriptionOf = (built) => descriptions.get(built) ?? built;

/** A `tap` step takes no arguments in a plan. It adds what it sees to `seen`. */
export function applySteps(stream, steps, seen = []) {
  return steps.reduce(
    (built, { method, args }) =>
      method === 'tap'
        ? built.tap((item) => void seen.push(item))
        : built[method](...args.map(buildArgument)),
    stream,
  );
}

/** The terminal 'loop' stands for `for await`, and shows which items came before an error. */
export async function runPlan(source, { steps, terminal }) {
  const seen = [];
  const stream = applySteps(source, steps, seen);
  try {
    if (terminal.method !== 'loop')
      return { seen, result: await stream[terminal.method](...terminal.args.map(buildArgument)) };
    for await (const item of stream) seen.push(item);
    return { seen, result: undefined };
  } catch (error) {
    return { seen, error };
  }
}

/** `deepEqual` ignores the order of keys and entries, and finds no two invalid dates equal before Node 24. */
function comparable(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(comparable);
  if (value instanceof Date) return { time: value.getTime() };
  if (value instanceof Error) return { name: value.name, code: value.code, message: value.message };
  if (value instanceof Map) return { entries: comparable([...value]) };
  return { fields: comparable(Object.entries(value)) };
}

function assertSame(actual, expected) {
  const isSameList = (list) =>
    list?.length === actual.length && list.every((item, index) => Object.is(item, actual[index]));
  if (Array.isArray(actual) && isSameList(expected)) return;
  const both = [comparable(actual), comparable(expected)];
  if (!isDeepStrictEqual(...both)) assert.deepEqual(...both);
}

/** Two runs of the library agree down to the words of an error. */
export function assertSameOutcome(actual, expected) {
  for (const part of ['error', 'result', 'seen']) assertSame(actual[part], expected[part]);
}

/** The reference words no errors. It knows their type, and the fields of which a message must name one. */
export function assertMatchesReference(actual, reference) {
  assert.equal(actual.error?.name, reference.error?.name, `${actual.error} against ${reference.error}`);
  const fields = reference.error?.fields ?? [];
  assert.ok(
    fields.length === 0 || fields.some((field) => actual.error.message.includes(field)),
    `${actual.error} names none of ${fields}`,
  );
  for (const part of ['result', 'seen']) assertSame(actual[part], reference[part]);
}

const show = (value) => inspect(value, { breakLength: Infinity, compact: true, maxArrayLength: 20 });
const describeCall = (name, args) => `${name}(${args.map(describeArgument).join(', ')})`;

function describeArgument(argument) {
  if (argument.op === 'col') return describeCall('col', argument.path);
  if (argument.op === 'literal') return show(argument.value);
  if (argument.op)
    return `${describeArgument(argument.operands[0])}.${describeCall(argument.op, argument.operands.slice(1))}`;
  if (argument.desc !== undefined) return describeCall('desc', [argument.desc]);
  if (!argument.aggregates) return show(argument);
  return `{ ${argument.aggregates.map(([name, method, ...key]) => `${name}: agg.${describeCall(method, key)}`).join(', ')} }`;
}

/** Runs `check`, and puts in front of its failure all that is needed to repeat it. */
export async function withPlanInFailure({ seed, items, plan }, check) {
  try {
    return await check();
  } catch (failure) {
    const chain = [...plan.steps, plan.terminal].map(({ method, args }) => describeCall(method, args));
    throw new Error(`Seed ${seed}: from(${show(items)})\n.${chain.join('.')}\n${failure.message}`, {
      cause: failure,
    });
  }
}
