import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../cache/', import.meta.url));
// Other people's data stays out of the checkout, even its ignored folders.
const OUTSIDE_CACHE = join(tmpdir(), 'millrace-bench');

export const pathOf = (name, size, extension) =>
  join(name.startsWith('real-') ? OUTSIDE_CACHE : CACHE, `${name}-${size}.${extension}`);

export const manifestOf = (path) => `${path}.manifest`;
