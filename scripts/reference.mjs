// Writes docs/api.md from the declarations of the built package.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readEntryPoints } from './reference/declarations.mjs';
import { referencePage } from './reference/page.mjs';
import { root, step } from './toolchain.mjs';

step('Writing docs/api.md');
writeFileSync(join(root, 'docs/api.md'), referencePage(readEntryPoints()));
