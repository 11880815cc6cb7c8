import { refuse } from '../arguments.js';
import { ignore } from '../async/reader.js';
import { type Chain, isChain } from '../engine/shape.js';
import { MillraceError } from '../errors.js';
import { Stream } from '../stream.js';
import { importUrl } from './import-url.js';

type Udf = (part: Chain) => unknown;

async function load(address: string): Promise<Udf> {
  let module: { default?: unknown };
  try {
    module = await importUrl(address);
  } catch (cause) {
    const message = `parallel() could not load the udf ${address}: ${(cause as Error)?.message ?? cause}`;
    throw new MillraceError('WORKER_FAILED', message, { cause });
  }
  if (typeof module.default === 'function') return module.default as Udf;
  return refuse(TypeError, 'parallel', `the default export of ${address} to be a function`, module.default);
}

/** Tells a missing `return` from a terminal that found nothing, as `first()` or `max()` may in any part. */
async function runsItsStream(udf: Udf, part: Chain): Promise<boolean> {
  let hasRun = false;
  const empty = (part.constructor as typeof Stream).from(() => {
    hasRun = true;
    return [];
  });
  await (async () => udf(empty))().catch(ignore);
  return hasRun;
}

/** The items that the function makes of one part. */
export async function appliedUdf(
  address: string,
  part: Chain,
): Promise<Iterable<unknown> | AsyncIterable<unknown>> {
  const udf = await load(address);
  const result = await udf(part);
  if (result === undefined) {
    if (await runsItsStream(udf, part)) return [];
    throw new TypeError(
      `The udf ${address} returned nothing. Make it return a stream, or the result of a terminal.`,
    );
  }
  // A bundler may have given the module a copy of millrace of its own.
  const isStream = isChain(result) || (typeof result === 'object' && result !== null && '_shape' in result);
  if (isStream && typeof (result as Stream<unknown>).toArray !== 'function') {
    throw new TypeError(
      `The udf ${address} took its argument for a row, but it is the stream of a part. Write rows => rows.map(…).`,
    );
  }
  return isStream ? (result as Stream<unknown>) : Stream.of(result);
}
