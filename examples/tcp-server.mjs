// A TCP server whose connections all feed one target, and which shuts down without losing what it has read.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { AsyncStream, Stream, Target, Tee } from 'millrace';

const CLIENTS = ['north', 'east', 'south'];
const LINES_EACH = 4;

function linesOf(socket) {
  let unfinished = '';
  return AsyncStream.from(socket.setEncoding('utf8')).flatMap((text) => {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop();
    return lines;
  });
}

function skipBrokenConnection(error) {
  console.error(`A connection broke: ${error.message}`);
  return [];
}

const journal = Target.from({
  open: () => ({
    write: (batch) => console.log(`Stored ${batch.length}: ${batch.join(', ')}`),
    close: () => console.log('The journal is committed.'),
    abort: (error) => console.log(`The journal is rolled back: ${error.message}`),
  }),
});

const server = createServer();
const shutdown = new AbortController();
process.once('SIGINT', () => shutdown.abort());

// A real server would run until it was told to stop. This one stops when its clients have had their say.
const received = Tee.count();
const stopAfterLastLine = () =>
  received.value === CLIENTS.length * LINES_EACH && setImmediate(() => shutdown.abort());

const serving = AsyncStream.fromEvents(server, 'connection')
  .flatMap((socket) => linesOf(socket).catch(skipBrokenConnection), { concurrency: Infinity, ordered: false })
  .tee(received)
  .tap(stopAfterLastLine)
  // Closes every connection. The steps below see an ordinary end, so the last short batch is stored too.
  .takeUntil(shutdown.signal)
  .chunk(5, { maxWaitMs: 1000 })
  .to(journal);

await once(server.listen(0, '127.0.0.1'), 'listening');

async function talkUntilDisconnected(name) {
  const socket = connect(server.address().port, '127.0.0.1').resume();
  const lines = Stream.range(LINES_EACH).map((index) => `${name} ${index}\n`);
  await Promise.all([lines.to(Target.from(socket, { end: false })), once(socket, 'close')]);
}

await Promise.all([serving, ...CLIENTS.map(talkUntilDisconnected)]);
await once(server.close(), 'close');
console.log(`Shut down after ${received.value} lines from ${CLIENTS.length} clients.`);
