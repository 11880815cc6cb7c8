import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const CHILD = fileURLToPath(new URL('./child.mjs', import.meta.url));
// Longer than the longest endurance run.
const TIMEOUT_MS = 900_000;

function outputOf(executable, args) {
  const child = spawnSync(executable, args, { encoding: 'utf8', timeout: TIMEOUT_MS });
  if (child.error) throw child.error;
  if (child.status !== 0) throw new Error(child.stderr.trim() || `ended by ${child.signal ?? child.status}`);
  return child.stdout.trim();
}

function timeWholeProcess(executable, programPath) {
  const start = performance.now();
  const answer = outputOf(executable, [programPath]);
  return { samples: [performance.now() - start], answer };
}

/** Measures each program in a process of its own. */
const processHost = (name, executable, flagsFor) => ({
  name,
  measure: (programPath, settings) =>
    settings.measure === 'cold'
      ? timeWholeProcess(executable, programPath)
      : JSON.parse(
          outputOf(executable, [...flagsFor(settings), CHILD, programPath, JSON.stringify(settings)]),
        ),
  close() {},
});

export const openNode = () =>
  processHost(`Node ${process.versions.node}`, process.execPath, ({ nodeFlags = [] }) => nodeFlags);

export async function openBun() {
  const bun = (await import('../../scripts/toolchain.mjs')).runtime('bun');
  return processHost(`Bun ${outputOf(bun, ['--version'])}`, bun, () => ['--no-install']);
}
