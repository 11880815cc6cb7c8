import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { build } from 'esbuild';
import { node24, runtime } from '../../scripts/toolchain.mjs';
import { asCommonJs, EXPECTED, installedApp, tool, WITHOUT_CODE_GENERATION } from './app.mjs';

const project = await installedApp();
project.write({
  'server.cjs': asCommonJs(project, 'server.js'),
  'pipelines.cjs': asCommonJs(project, 'pipelines.js'),
});

const env = { BUN_ENABLE_CRASH_REPORTING: '0', DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
const outcomeOf = async (command, ...args) =>
  JSON.parse(await project.run(command, args, { env, timeout: 60_000 }));

const RUNTIMES = {
  [`Node ${process.versions.node}`]: [process.execPath],
  'Node 24': [node24()],
  Bun: [tool('bun'), '--no-install'],
  Deno: [runtime('deno'), 'run', '--cached-only', '--allow-read', '--allow-write'],
};

for (const [name, command] of Object.entries(RUNTIMES)) {
  describe(name, () => {
    test('import', async () => assert.deepEqual(await outcomeOf(...command, 'server.js'), EXPECTED));
    test('require', async () => assert.deepEqual(await outcomeOf(...command, 'server.cjs'), EXPECTED));
    // Deno's require knows no condition that would tell it from Jest's.
    if (name !== 'Deno')
      test('both give one copy of each entry point', async () =>
        assert.deepEqual(await outcomeOf(...command, 'one-copy.cjs'), [true, true, true, true]));
    test('an abandoned parallel run lets the process exit', async () =>
      assert.equal(await outcomeOf(...command, 'abandoned.js'), 0));
  });
}

for (const name of ['Node 24', 'Deno']) {
  test(`node:sqlite on ${name}`, async () => {
    assert.deepEqual(await outcomeOf(...RUNTIMES[name], 'sqlite.js'), [
      { odd: 0, total: 18 },
      { odd: 1, total: 24 },
    ]);
  });
}

const workerdConfiguration = (modules, flags) => `
using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [(name = "main", worker = (
  modules = [${modules}], compatibilityDate = "2025-10-01", compatibilityFlags = ${JSON.stringify(flags)},
))]);`;

for (const flags of [[], ['nodejs_compat']]) {
  test(`workerd with the flags [${flags}]`, async () => {
    // As Wrangler bundles.
    const { metafile } = await build({
      absWorkingDir: project.folder,
      entryPoints: ['workerd.js'],
      outdir: 'edge',
      bundle: true,
      format: 'esm',
      conditions: ['workerd', 'worker', 'browser'],
      loader: { '.wasm': 'copy' },
      metafile: true,
    });
    const wasm = Object.keys(metafile.outputs).filter((path) => path.endsWith('.wasm'));
    const modules = [
      '(name = "edge/workerd.js", esModule = embed "edge/workerd.js")',
      ...wasm.map((path) => `(name = "${path}", wasm = embed "${path}")`),
    ];
    project.write({ 'workerd.capnp': workerdConfiguration(modules, flags) });
    const { places: _, ...parts } = EXPECTED.parts;
    assert.deepEqual(await outcomeOf(tool('workerd'), 'test', 'workerd.capnp'), {
      ...WITHOUT_CODE_GENERATION,
      parts,
    });
  });
}
