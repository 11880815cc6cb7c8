import { closeSync, openSync, readSync } from 'node:fs';
import { Stream } from 'millrace';

const lockFile = new URL('../package-lock.json', import.meta.url);
let linesRead = 0;
let isOpen = false;

function* linesOf(path) {
  const file = openSync(path);
  isOpen = true;
  try {
    const block = new Uint8Array(1024);
    const decoder = new TextDecoder();
    let unfinished = '';
    for (let size = readSync(file, block); size > 0; size = readSync(file, block)) {
      const lines = (unfinished + decoder.decode(block.subarray(0, size), { stream: true })).split('\n');
      unfinished = lines.pop();
      yield* lines;
    }
    if (unfinished) yield unfinished;
  } finally {
    closeSync(file);
    isOpen = false;
  }
}

const lines = Stream.from(() => linesOf(lockFile));
const firstPackages = lines
  .tap(() => linesRead++)
  .map((line) => line.match(/"node_modules\/(.+)":/)?.[1])
  .filter((name) => name !== undefined)
  .take(3);

console.log(`The plan:\n${firstPackages.explain()}\n`);
console.log(`Lines read so far: ${linesRead}`);
console.log('The first three packages in package-lock.json:', firstPackages.toArray());
console.log(`The file is ${isOpen ? 'still open' : 'closed'}.`);
console.log(`Lines read: ${linesRead} of ${lines.count()}`);
