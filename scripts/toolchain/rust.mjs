import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, installFromCondaForge } from './cache.mjs';
import { attempt, findOnPath, outputOf, run, step, stop, withFirstOnPath } from './commands.mjs';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const RUST_VERSION = '1.96.0';
// The command line tool reads only what the same version of the crate wrote: keep it equal to Cargo.toml's.
const WASM_BINDGEN_VERSION = '0.2.132';
// rustup hangs instead of failing when it cannot reach its server.
const RUSTUP_TIMEOUT_MS = 300_000;

function buildsWasm(env) {
  const targetLibraries = outputOf('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET], env);
  return Boolean(targetLibraries && existsSync(targetLibraries) && outputOf('cargo', ['--version'], env));
}

function addTargetWithRustup() {
  if (!findOnPath('rustup')) return false;
  step(`Adding the ${WASM_TARGET} target with rustup (first run only)`);
  return attempt('rustup', ['target', 'add', WASM_TARGET], { timeout: RUSTUP_TIMEOUT_MS });
}

function cargoEnvironment() {
  const own = { ...process.env };
  if (buildsWasm(own)) return own;

  const folder = cacheFolder(`rust-${RUST_VERSION}`);
  const cached = withFirstOnPath(join(folder, 'bin'));
  if (buildsWasm(cached)) return cached;

  const packages = [`rust=${RUST_VERSION}`, `rust-std-${WASM_TARGET}=${RUST_VERSION}`];
  if (installFromCondaForge(folder, packages)) return cached;
  if (addTargetWithRustup() && buildsWasm(own)) return own;
  stop(
    `Building millrace needs Rust with the ${WASM_TARGET} target, and it could not be installed. ` +
      'Install rustup or micromamba, check that it reaches the network, and run this again.',
  );
}

function hasWasmBindgen(env) {
  return ['wasm-bindgen', 'wasm-bindgen-test-runner'].every(
    (tool) => outputOf(tool, ['--version'], env)?.split(' ')[1] === WASM_BINDGEN_VERSION,
  );
}

/** An environment whose PATH has a cargo that builds wasm, wasm-bindgen and its test runner. */
export function rustEnvironment() {
  const withCargo = cargoEnvironment();
  if (hasWasmBindgen(withCargo)) return withCargo;

  const folder = cacheFolder(`wasm-bindgen-${WASM_BINDGEN_VERSION}`);
  const env = withFirstOnPath(join(folder, 'bin'), withCargo);
  if (!hasWasmBindgen(env)) {
    step(`Compiling wasm-bindgen ${WASM_BINDGEN_VERSION} into ${folder} (about 3 minutes, first run only)`);
    const options = ['--version', WASM_BINDGEN_VERSION, '--locked', '--force', '--root', folder];
    run('cargo', ['install', 'wasm-bindgen-cli', ...options], { env });
  }
  return env;
}
