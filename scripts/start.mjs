import { ensureDependencies, run, step } from './toolchain.mjs';

ensureDependencies();
run(process.execPath, ['scripts/build.mjs']);
for (const example of ['examples/lazy.mjs', 'examples/csv-query.mjs']) {
  step(`Running ${example}`);
  run(process.execPath, [example]);
}
