import { ensureDependencies, node24, run, step } from './toolchain.mjs';

ensureDependencies();
ensureDependencies('bench');
const node = node24();
run(process.execPath, ['scripts/build.mjs']);
step('Running the benchmarks');
run(node, ['bench/run.mjs', ...process.argv.slice(2)]);
