import { ensureDependencies, run, step } from './toolchain.mjs';

ensureDependencies();
run(process.execPath, ['scripts/build.mjs']);
step('Running examples/lazy.mjs');
run(process.execPath, ['examples/lazy.mjs']);
