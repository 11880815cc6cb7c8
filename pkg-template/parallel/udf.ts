import { refuse } from '../arguments.js';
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

/** The items that the function makes of one part. */
export async function appliedUdf(
  address: string,
  part: Chain,
): Promise<Iterable<unknown> | AsyncIterable<unknown>> {
  const result = await (await load(address))(part);
  // A bundler may have given the module a copy of millrace of its own.
  const isStream = isChain(result) || (typeof result === 'object' && result !== null && '_shape' in result);
  if (isStream && typeof (result as Stream<unknown>).toArray !== 'function') {
    throw new TypeError(
      `The udf ${address} took its argument for a row, but it is the stream of a part. Write rows => rows.map(…).`,
    );
  }
  return isStream ? (result as Stream<unknown>) : Stream.of(result);
}
