import { serveJob } from '../shared/serve-job.js';
import { parseChain } from './chain.js';
import { traceEager } from './eager.js';
import { planOf, traceLazy } from './lazy.js';
import type { TraceUpdate } from './types.js';

serveJob<string, TraceUpdate>((code, send) => {
  const makeChain = parseChain(code);
  send({ plan: planOf(makeChain()) });
  // The Array version goes first: it gives up on an endless source, where the stream would go on.
  traceEager(makeChain(), (lane) => send({ side: 'eager', lane }));
  traceLazy(makeChain(), (lane) => send({ side: 'lazy', lane }));
});
