import { ensureDependencies, run, runPackageBinary, rustEnvironment, step } from './toolchain.mjs';

ensureDependencies();
step('Formatting Rust');
run('cargo', ['fmt'], { env: rustEnvironment() });
step('Formatting JavaScript and TypeScript');
runPackageBinary('biome', ['check', '--write', '--linter-enabled=false']);
