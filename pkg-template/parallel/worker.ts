// The entry point of a worker thread or a Web Worker.
import { configure } from '../engine/configure.js';
import type { Reply, Request } from './messages.js';
import { adoptModules } from './modules.js';
import { Server } from './server.js';

const port = (globalThis.process?.getBuiltinModule?.('worker_threads').parentPort ??
  globalThis) as unknown as MessagePort;
const server = new Server((reply: Reply) => port.postMessage(reply));

port.addEventListener('message', ({ data: request }: MessageEvent<Request>) => {
  if (typeof request === 'object' && 'job' in request) {
    configure(request.job.configuration);
    adoptModules(request.modules);
  }
  server.receive(request);
});
