// Reads a paged HTTP API, four pages at a time and in order, and stops fetching once it has its answer.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { AsyncStream, Stream } from 'millrace';

const PAGE_COUNT = 40;
const PAGE_SIZE = 25;
const traffic = { requests: 0, underWay: 0, busiest: 0 };

const server = createServer(async (request, response) => {
  traffic.requests++;
  traffic.busiest = Math.max(traffic.busiest, ++traffic.underWay);
  const page = Number(new URL(request.url, 'http://127.0.0.1').searchParams.get('page'));
  const orders = Stream.range(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)
    .map((id) => ({ id, amount: (id * 37) % 100 }))
    .toArray();
  await sleep(page % 3 === 0 ? 15 : 5);
  traffic.underWay--;
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ pageCount: PAGE_COUNT, orders }));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

async function fetchPage(page, signal) {
  const response = await fetch(`http://127.0.0.1:${server.address().port}/orders?page=${page}`, { signal });
  if (!response.ok) throw new Error(`Page ${page} failed with status ${response.status}.`);
  return response.json();
}

// Only the first page can say how many others there are.
const orders = AsyncStream.of(0)
  .map((page, _, signal) => fetchPage(page, signal))
  .flatMap((first) =>
    AsyncStream.of(first).concat(
      AsyncStream.range(1, first.pageCount).map((page, _, signal) => fetchPage(page, signal), {
        concurrency: 4,
      }),
    ),
  )
  .flatMap((page) => page.orders)
  .withSignal(AbortSignal.timeout(30_000));

try {
  console.log(`Total of all orders: ${await orders.sum((order) => order.amount)}`);
  console.log(`Requests: ${traffic.requests}, at most ${traffic.busiest} at once`);

  traffic.requests = 0;
  const largest = orders.filter((order) => order.amount >= 98).map((order) => order.id);
  console.log(`The first three orders of 98 or more: ${await largest.take(3).join(', ')}`);
  console.log(`Requests for those: ${traffic.requests}`);
} finally {
  server.close();
  server.closeAllConnections();
}
