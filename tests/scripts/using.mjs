// A file of its own, because older runtimes cannot parse it.
import { AsyncStream, Stream } from 'millrace';

function* numbers(name) {
  try {
    yield* [1, 2];
  } finally {
    console.log(`${name} closed`);
  }
}

{
  using iterator = Stream.from(numbers('sync'))[Symbol.iterator]();
  console.log(iterator.next().value);
}
{
  await using iterator = AsyncStream.from(numbers('async'))[Symbol.asyncIterator]();
  console.log((await iterator.next()).value);
}
console.log('after');
