// Writes numbered lines to a path. Prints the error's code and its cause's if that fails.
import { Stream } from 'millrace';
import { writeLines } from 'millrace/io';

const [path, count, mode] = process.argv.slice(2);
const dieHalfway = (number) => mode === 'die' && number === count / 2 && process.kill(process.pid, 'SIGKILL');

await Stream.range(Number(count))
  .tap(dieHalfway)
  .map((number) => `line ${number}`)
  .to(writeLines(path, { append: mode === 'append' }))
  .catch((error) => console.log(error.code, error.cause.code));
