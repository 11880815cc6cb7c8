import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const CHILD = fileURLToPath(new URL('./node-child.mjs', import.meta.url));
const TIMEOUT_MS = 600_000;

function runNode(args) {
  const child = spawnSync(process.execPath, args, { encoding: 'utf8', timeout: TIMEOUT_MS });
  if (child.error) throw child.error;
  if (child.status !== 0) throw new Error(child.stderr.trim() || `ended by ${child.signal ?? child.status}`);
  return child.stdout.trim();
}

function timeWholeProcess(programPath) {
  const start = performance.now();
  const answer = runNode([programPath]);
  return { samples: [performance.now() - start], answer };
}

/** Measures each program in a process of its own. */
export function openHost() {
  return {
    name: `Node ${process.versions.node}`,
    measure: (programPath, settings) =>
      settings.measure === 'cold'
        ? timeWholeProcess(programPath)
        : JSON.parse(runNode([...(settings.nodeFlags ?? []), CHILD, programPath, JSON.stringify(settings)])),
    close() {},
  };
}
