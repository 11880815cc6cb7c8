// Joins the Rust core and the hand-written TypeScript into pkg/.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensureDependencies, root, step } from './toolchain.mjs';

ensureDependencies(root);
// These need the dependencies that the line above installs.
const { writePackage } = await import('./formats.mjs');
const { buildModules } = await import('./wasm.mjs');

await buildModules();

step('Bundling the package');
rmSync(join(root, 'pkg'), { recursive: true, force: true });
await writePackage();
