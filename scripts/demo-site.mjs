import { join } from 'node:path';
import { ensureDependencies, node24, root, run, step } from './toolchain.mjs';

/** Runs on Node 24, because Vite refuses the oldest Node that the package supports. */
export function runVite(args) {
  const www = join(root, 'www');
  ensureDependencies(www);
  run(node24(), [join(www, 'node_modules', 'vite', 'bin', 'vite.js'), ...args], { cwd: www });
}

export function buildDemo(args = []) {
  step('Building the demo');
  runVite(['build', ...args]);
}
