// Compiles the crate, and writes it with its glue as modules of pkg-template/generated/.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root, run, runPackageBinary, rustEnvironment, step, stop, WASM_TARGET } from './toolchain.mjs';

const generated = join(root, 'pkg-template/generated');

/** The glue keeps its instance in a variable. Inside a function, each call makes a fresh one. */
async function glueFactory(directory, exported, imported) {
  const { outputFiles } = await build({
    stdin: { contents: `export { initSync, ${exported} } from './millrace.js'`, resolveDir: directory },
    absWorkingDir: directory,
    bundle: true,
    format: 'iife',
    globalName: 'glue',
    write: false,
    logLevel: 'error',
  });
  // The import takes and gives only integers, so it needs no wrapper, and the VM calls it several times an item.
  const wrapper = new RegExp(`(__wbg_${imported}_\\w+): function\\(.*?\\) \\{[^}]*\\}`);
  if (!wrapper.test(outputFiles[0].text)) stop(`The glue has no wrapper around ${imported} to remove.`);
  return `export function instantiate(module, ${imported}) {
${outputFiles[0].text.replace(wrapper, `$1: ${imported}`)}
glue.initSync({ module });
return glue;
}\n`;
}

export async function buildCore() {
  const env = rustEnvironment();
  const target = join(root, 'target');
  const directory = join(target, 'glue');
  step('Compiling the Rust core');
  run('cargo', ['build', '--locked', '--release', '--target', WASM_TARGET, '--target-dir', target], { env });
  const compiled = join(target, WASM_TARGET, 'release/millrace.wasm');
  run('wasm-bindgen', [compiled, '--target', 'web', '--no-typescript', '--out-dir', directory], { env });
  const wasm = join(directory, 'millrace_bg.wasm');
  runPackageBinary('wasm-opt', ['-Oz', '--strip-debug', '--strip-producers', wasm, '-o', wasm]);

  const bytes = readFileSync(wasm);
  const factory = await glueFactory(
    directory,
    'traits, fuse, load, resume, explain, dispatcherSource',
    'applyPrimitive',
  );
  mkdirSync(generated, { recursive: true });
  const core = join(generated, 'core.js');
  writeFileSync(core, `${factory}export const encoded = '${bytes.toString('base64')}';\n`);
  const { instantiate } = await import(pathToFileURL(core).href);
  const dispatcher = instantiate(new WebAssembly.Module(bytes), () => 0).dispatcherSource();
  writeFileSync(join(generated, 'dispatcher.js'), `export const createDispatcher = ${dispatcher};\n`);
}
