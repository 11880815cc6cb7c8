// The run is never closed, and the process must still exit.
import { Stream } from 'millrace';
import { parallel } from 'millrace/parallel';

const items = parallel(Stream.range(1e7), { workers: 2, partSize: 1e5 })[Symbol.asyncIterator]();
console.log(JSON.stringify((await items.next()).value));
