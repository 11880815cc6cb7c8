// Files, chunks and loopback connections for readers to read.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const folder = fs.mkdtempSync(join(tmpdir(), 'millrace-inputs-'));
process.once('exit', () => fs.rmSync(folder, { recursive: true }));

let files = 0;
export function saved(data, extension = '.txt') {
  const path = join(folder, `${files++}${extension}`);
  fs.writeFileSync(path, data);
  return path;
}

export const openDescriptors = () => fs.readdirSync('/dev/fd').length;

export function chunksOf(data, size) {
  const count = Math.ceil(data.length / size);
  return Array.from({ length: count }, (_, index) => data.slice(index * size, (index + 1) * size));
}

export const everyCut = (data) =>
  Array.from({ length: data.length + 1 }, (_, at) => [data.slice(0, at), data.slice(at)]);

/** Listens on a free loopback port until the test ends. */
async function portOf(context, server) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket)).listen(0, '127.0.0.1');
  context.after(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  await once(server, 'listening');
  return server.address().port;
}

export const serve = async (context, handler) =>
  `http://127.0.0.1:${await portOf(context, http.createServer(handler))}/data`;

export async function socketPair(context) {
  const server = net.createServer();
  const socket = net.connect(await portOf(context, server), '127.0.0.1');
  const [[peer]] = await Promise.all([once(server, 'connection'), once(socket, 'connect')]);
  return { socket, peer };
}

/** The items that come before the end or an error, and that error. */
export async function outcomeOf(stream) {
  const items = [];
  try {
    for await (const item of stream) items.push(item);
    return { items };
  } catch (error) {
    return { items, error };
  }
}
