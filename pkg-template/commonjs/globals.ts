// The CommonJS build reads these exports in place of the globals of the same names.
import { builtin } from '../node.js';

/** As if in pkg/, where worker.js is. */
const url = builtin('url').pathToFileURL(`${__dirname}/../index.js`).href;

export { url as 'import.meta.url' };

/** Jest's jsdom environment hides them. */
export const { TextDecoder, TextEncoder } = builtin('util');
