// `npm test` runs every stage. `npm test -- build package` runs only those named, in the order below.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildDemo } from './demo-site.mjs';
import {
  browser,
  chromiumArguments,
  ensureBetterSqlite3,
  ensureDependencies,
  node24,
  nodeTest,
  postgresPrograms,
  root,
  run,
  runPackageBinary,
  rustEnvironment,
  step,
  stop,
  WASM_TARGET,
} from './toolchain.mjs';

function cargo(args, variables = {}) {
  run('cargo', args, { env: { ...rustEnvironment(), ...variables } });
}

function wasmBindgenTest(variables) {
  cargo(['test', '--target', WASM_TARGET, '--test', 'wasm'], variables);
}

function writeWebdriverSettings(chromium) {
  const path = join(root, 'target', 'webdriver.json');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    JSON.stringify({ 'goog:chromeOptions': { binary: chromium, args: chromiumArguments() } }),
  );
  return path;
}

const stages = {
  rustfmt() {
    step('Checking the format of the Rust code');
    cargo(['fmt', '--check']);
  },
  clippy() {
    const everything = ['--all-targets', '--all-features', '--', '-D', 'warnings'];
    step('Linting Rust for this machine');
    cargo(['clippy', ...everything]);
    step('Linting Rust for wasm');
    cargo(['clippy', '--target', WASM_TARGET, ...everything]);
  },
  biome() {
    step('Linting JavaScript and TypeScript, and checking their format');
    runPackageBinary('biome', ['check', '--error-on-warnings']);
  },
  build() {
    run(process.execPath, ['scripts/build.mjs']);
  },
  tsc() {
    step('Checking types');
    runPackageBinary('tsc', ['-p', '.', '--noEmit']);
  },
  native() {
    step('Testing the crate natively');
    cargo(['test', '--all-features']);
  },
  'wasm-node'() {
    step('Testing the crate as wasm in Node');
    wasmBindgenTest();
  },
  'wasm-browser'() {
    const { chromium, chromedriver } = browser();
    step('Testing the crate as wasm in headless Chromium');
    wasmBindgenTest({
      WASM_BINDGEN_USE_BROWSER: '1',
      WASM_BINDGEN_TEST_WEBDRIVER_JSON: writeWebdriverSettings(chromium),
      CHROMEDRIVER: chromedriver,
    });
  },
  package() {
    for (const node of new Set([process.execPath, node24()])) {
      step(`Testing the built package on ${node}`);
      nodeTest(node, ['--expose-gc'], 'tests/package');
    }
  },
  'no-codegen'() {
    step('Testing the built package where code generation is forbidden');
    nodeTest(node24(), ['--expose-gc', '--disallow-code-generation-from-strings'], 'tests/package');
  },
  sql() {
    postgresPrograms();
    ensureBetterSqlite3();
    const runs = [
      [process.execPath, []],
      ...(node24() === process.execPath ? [] : [[node24(), []]]),
      [node24(), ['--disallow-code-generation-from-strings']],
    ];
    for (const [node, flags] of runs) {
      step(`Testing SQLite and PostgreSQL on ${[node, ...flags].join(' ')}`);
      const env = { ...process.env, WITHOUT_BETTER_SQLITE3: node === process.execPath ? '' : '1' };
      nodeTest(node, flags, 'tests/sql', { env });
    }
  },
  consumer() {
    // Installed here, where progress is visible: the test runner holds back a file's output.
    browser();
    step('Testing as a consumer: types, the packed tarball, a browser');
    // One file at a time, because `npm pack` before npm 11 rebuilds pkg/ even under --ignore-scripts.
    nodeTest(process.execPath, ['--test-concurrency=1'], 'tests/consumer');
  },
  demo() {
    browser();
    buildDemo();
    step('Checking the types of the demo');
    runPackageBinary('tsc', ['-p', 'www']);
    step('Testing the demo in headless Chromium');
    nodeTest(process.execPath, ['--test-concurrency=1'], 'tests/demo');
  },
};

const names = Object.keys(stages);
const requested = process.argv.slice(2);
const unknown = requested.find((name) => !names.includes(name));
if (unknown !== undefined) stop(`There is no stage "${unknown}". The stages are: ${names.join(', ')}.`);
const selected = requested.length > 0 ? names.filter((name) => requested.includes(name)) : names;

ensureDependencies();
for (const name of selected) stages[name]();
step(`Passed: ${selected.join(', ')}`);
