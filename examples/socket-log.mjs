// A log server: the lines of all its connections are added to one file, and never mix within a line.
import { on, once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { AsyncStream } from 'millrace';
import { readLines, writeLines } from 'millrace/io';

const CLIENTS = ['north', 'east', 'south'];

function skipBrokenConnection(error) {
  console.error(`A connection broke: ${error.message}`);
  return [];
}

/** The limit keeps a client that never ends its line from filling the memory. */
const linesOf = (socket) => readLines(socket, { maxRecordBytes: 4096 }).catch(skipBrokenConnection);

async function sendInPieces(port, name) {
  const socket = connect(port, '127.0.0.1').resume();
  for (const piece of [`${name} is `, `up\r\n${name} is bu`, `sy\n${name} is done`]) {
    socket.write(piece);
    await setTimeout(5);
  }
  await once(socket.end(), 'close');
}

const folder = mkdtempSync(join(tmpdir(), 'millrace-'));
const server = createServer();
try {
  const path = join(folder, 'server.log');
  writeFileSync(path, 'an earlier line\n');

  // This listens at once, so it also has the connections that come while the file is being opened.
  const connections = on(server, 'connection', { close: ['close'] });
  const logging = AsyncStream.from(connections)
    .flatMap(([socket]) => linesOf(socket), { concurrency: Infinity, ordered: false })
    .to(writeLines(path, { append: true }));

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const sending = Promise.all(CLIENTS.map((name) => sendInPieces(server.address().port, name)));
  const [added] = await Promise.all([logging, sending.finally(() => server.close())]);

  console.log(`Added ${added} lines. The log now reads:`);
  await readLines(path).to(writeLines(process.stdout));
} finally {
  rmSync(folder, { recursive: true });
}
