// Ends an endless parallel run in the way that its argument names. The process must then exit by itself.
import { col, Stream } from 'millrace';
import { parallel } from 'millrace/parallel';

const udf = (body) => `data:text/javascript,${encodeURIComponent(`export default ${body}`)}`;
const endless = (body = 'part => part') =>
  parallel(Stream.range(Infinity), { udf: udf(body), workers: 2, partSize: 50_000 });
const endings = {
  take: () => endless().take(3).toArray(),
  abandoned: async () => (await endless()[Symbol.asyncIterator]().next()).value,
  abort: () => endless('() => { for (;;); }').withSignal(AbortSignal.timeout(200)).count(),
  abortedSum: () =>
    parallel(Stream.range(Infinity).where(col().gt(1)))
      .withSignal(AbortSignal.timeout(200))
      .sum(),
  exit: () => endless('part => part.tap(n => n === 70000 && process.exit(3))').count(),
  crash: () => endless('part => new Promise(() => setTimeout(() => { throw new Error("stray"); }))').count(),
  consumer: () => endless().to(() => Promise.reject(new RangeError('from the consumer'))),
};
console.log(
  await endings[process.argv[2]]().then(
    JSON.stringify,
    (error) => `${error.code ?? error.name} ${error.message}`,
  ),
);
