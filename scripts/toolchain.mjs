export { browser, chromiumArguments } from './toolchain/browser.mjs';
export { root, run, step, stop } from './toolchain/commands.mjs';
export { ensureDependencies, runPackageBinary } from './toolchain/dependencies.mjs';
export { ensureBetterSqlite3 } from './toolchain/native-driver.mjs';
export { node24 } from './toolchain/node.mjs';
export { nodeTest } from './toolchain/node-test.mjs';
export { postgresPrograms } from './toolchain/postgres.mjs';
export { runtime } from './toolchain/runtimes.mjs';
export { rustEnvironment, WASM_TARGET } from './toolchain/rust.mjs';
