// What every platform runs. ../app.mjs has the right answers.
import { agg, col, configure, Stream } from 'millrace';
import { readCsv } from 'millrace/io';
import { parallel } from 'millrace/parallel';

export const ORDERS = `city,amount\n${'Köln,5\n"Ulm, Donau",7\r\nKöln,2\n'.repeat(2000)}`;

const totalsIn = (input) =>
  readCsv(input, { types: { amount: 'number' } })
    .where('amount', '>', 2)
    .groupBy('city', { total: agg.sum('amount') });

const evenSquares = () =>
  Stream.range(10_000)
    .filter((n) => n % 2 === 0)
    .map((n) => n * n)
    .sum();

function withFusedEngine(run) {
  configure({ engine: 'fused' });
  try {
    return run();
  } catch (error) {
    return error.code;
  } finally {
    configure({ engine: 'auto' });
  }
}

export async function sequential() {
  const numbers = Float64Array.from({ length: 100_000 }, (_, index) => index);
  return {
    callbacks: evenSquares(),
    fused: withFusedEngine(evenSquares),
    expression: Stream.from(numbers).where(col().gte(50_000)).map(col().mul(2)).sum(),
    csv: await totalsIn(new Blob([ORDERS])).toArray(),
  };
}

/** `file` is a path of ORDERS. `udf` is the URL of udf.js, which tells whether it has these globals or a worker's. */
export async function inParts({ file = new Blob([ORDERS]), udf }) {
  globalThis.isCallingThread = true;
  return {
    csv: await parallel(totalsIn(file), { workers: 2, partSize: 10_000 }).toArray(),
    range: await parallel(Stream.range(1000).where(col().mod(2).eq(0)), { workers: 2, partSize: 300 }).sum(),
    places: udf && (await parallel(Stream.range(4), { workers: 2, partSize: 2, udf }).toArray()),
  };
}

export const everything = async (inputs) => ({ ...(await sequential()), parts: await inParts(inputs) });
