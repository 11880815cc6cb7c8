import { Stream } from 'millrace';

for (const output of [process.stdout, process.stderr]) {
  await Stream.of('first ', 'run, ').to(output);
  await Stream.of('second run').to(output);
}
