import { type AsyncStream, agg, desc } from 'millrace';
import { type Progress, readCsv, readNdjson, writeCsv, writeNdjson } from 'millrace/io';
import { evaluate } from '../shared/evaluate.js';
import { serveJob, throttled } from '../shared/serve-job.js';
import { tableOf } from './cells.js';
import { inspect } from './inspect.js';
import { sampleOrders } from './sample.js';
import { type FileRequest, type FileUpdate, type Format, ROWS_SHOWN } from './types.js';

/** A response's body becomes a blob as it arrives, which the browser may keep on disk. */
async function writeFile(rows: AsyncStream<object>, name: string, format: Format): Promise<File> {
  const { readable, writable } = new TransformStream<Uint8Array>();
  const target = format === 'csv' ? writeCsv(writable) : writeNdjson(writable);
  const [written, blob] = [rows.to(target), new Response(readable).blob()];
  // The response hides the cause of a failure, so the stream's error must be the one that is thrown.
  blob.catch(() => {});
  await written;
  return new File([await blob], `${name}.${format}`);
}

/** Evaluates the code that the page shows, with the visitor's file in place of its path. */
function open(chain: string, file: File, onProgress: (progress: Progress) => void): AsyncStream<object> {
  return evaluate(`return ${chain};`, {
    agg,
    desc,
    readCsv: (_path: string, options?: object) => readCsv(file, { ...options, onProgress }),
    readNdjson: () => readNdjson(file, { onProgress }),
  });
}

serveJob<FileRequest, FileUpdate>(async (request, send, signal) => {
  if (request.task === 'inspect') return send({ source: await inspect(request.file) });

  const start = performance.now();
  let latest: { fraction: number; bytes?: number; records: number } = { fraction: 0, records: 0 };
  const report = () => send({ progress: { ...latest, ms: performance.now() - start } });
  const reportSometimes = throttled(report);

  if (request.task === 'generate') {
    const orders = sampleOrders(request.rows).tap((_, records) => {
      if (records % 4096 !== 0) return;
      latest = { fraction: records / request.rows, records };
      reportSometimes();
    });
    return send({ file: await writeFile(orders.toAsync().withSignal(signal), 'orders', 'csv') });
  }

  const rows = open(request.chain, request.file, ({ bytes, records }) => {
    latest = { fraction: bytes / request.file.size, bytes, records };
    reportSometimes();
  });
  send({ plan: (request.task === 'show' ? rows.take(ROWS_SHOWN) : rows).explain() });
  const result =
    request.task === 'show'
      ? { table: tableOf(await rows.take(ROWS_SHOWN).withSignal(signal).toArray()) }
      : { file: await writeFile(rows.withSignal(signal), 'result', request.format) };
  report();
  send(result);
});
