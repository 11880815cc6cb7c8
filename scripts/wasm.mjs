// Compiles the crate's wasm modules, and writes each with its glue into pkg-template/generated/.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root, run, runPackageBinary, rustEnvironment, step, stop, WASM_TARGET } from './toolchain.mjs';

/** Each is a Cargo feature. The engine compiles plans and is built for size; the others crunch data. */
const MODULES = {
  engine: { profile: 'small', level: '-Oz', imported: 'applyPrimitive' },
  kernels: { profile: 'release', level: '-O3' },
  parallel: { profile: 'small', level: '-Oz' },
  sql: { profile: 'small', level: '-Oz' },
  readers: { profile: 'release', level: '-O3' },
};

/** An engine optimises small functions sooner, and spends no time on the cold code that would be pasted into them. */
const APART = '--one-caller-inline-max-function-size=100';

const generated = join(root, 'pkg-template/generated');
const target = join(root, 'target');
/** The places of panics are in the wasm, and must not name the builder's home folder. */
const WITHOUT_HOME = `target.${WASM_TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${homedir()}=~`])}`;

/** `decoded` in pkg-template/engine/module.ts describes the form. */
function encodedText(bytes) {
  const spell = (byte) => {
    const value = (byte + 16) % 256;
    return ['', '%', '&', "'"][Math.floor(value / 82)] + String.fromCharCode(40 + (value % 82));
  };
  return JSON.stringify(Array.from(bytes, spell).join(''));
}

/** The glue keeps its instance in a variable. Inside a function, each call makes a fresh one. */
async function glueFactory(directory, imported = '') {
  const glue = readFileSync(join(directory, 'millrace.js'), 'utf8');
  // Naming the exports leaves out the default one, which would fetch the module.
  const names = [...glue.matchAll(/^export (?:function|class) (\w+)/gm)].map(([, name]) => name);
  const { outputFiles } = await build({
    stdin: { contents: `export { initSync, ${names} } from './millrace.js'`, resolveDir: directory },
    absWorkingDir: directory,
    bundle: true,
    format: 'iife',
    globalName: 'glue',
    write: false,
    logLevel: 'error',
  });
  // The import takes and gives only integers, so it needs no wrapper, and the VM calls it several times an item.
  const wrapper = new RegExp(`(__wbg_${imported}_\\w+): function\\(.*?\\) \\{[^}]*\\}`);
  if (imported !== '' && !wrapper.test(outputFiles[0].text))
    stop(`The glue has no wrapper around ${imported}.`);
  return `export function instantiate(module, ${imported}) {
${imported === '' ? outputFiles[0].text : outputFiles[0].text.replace(wrapper, `$1: ${imported}`)}
const { memory } = glue.initSync({ module });
return { ...glue, memory };
}\n`;
}

async function buildModule(name, { profile, level, imported }) {
  const env = rustEnvironment();
  const directory = join(target, 'glue', name);
  step(`Compiling the ${name} module`);
  const selection = ['--profile', profile, '--no-default-features', '--features', name];
  const places = ['--target', WASM_TARGET, '--target-dir', target, '--config', WITHOUT_HOME];
  // Cargo skips link-time optimisation if it builds an rlib too, so the crate's type is given only here.
  run('cargo', ['rustc', '--locked', '--lib', '--crate-type', 'cdylib', ...selection, ...places], { env });
  const compiled = join(target, WASM_TARGET, profile, 'millrace.wasm');
  run('wasm-bindgen', [compiled, '--target', 'web', '--no-typescript', '--out-dir', directory], { env });
  const wasm = join(directory, 'millrace_bg.wasm');
  runPackageBinary('wasm-opt', [
    level,
    ...(level === '-O3' ? [APART] : []),
    '--strip-debug',
    '--strip-producers',
    wasm,
    '-o',
    wasm,
  ]);
  const encoded = encodedText(readFileSync(wasm));
  const factory = await glueFactory(directory, imported);
  writeFileSync(join(generated, `${name}.js`), `${factory}export const encoded = ${encoded};\n`);
}

async function writeDispatcher() {
  const { instantiate } = await import(pathToFileURL(join(generated, 'engine.js')).href);
  const engine = instantiate(
    new WebAssembly.Module(readFileSync(join(target, 'glue/engine/millrace_bg.wasm'))),
    () => 0,
  );
  writeFileSync(
    join(generated, 'dispatcher.js'),
    `export const createDispatcher = ${engine.dispatcherSource()};\n`,
  );
}

/** Builds the named modules, or all. */
export async function buildModules(names = Object.keys(MODULES)) {
  mkdirSync(generated, { recursive: true });
  for (const name of names) await buildModule(name, MODULES[name]);
  if (names.includes('engine')) await writeDispatcher();
}
