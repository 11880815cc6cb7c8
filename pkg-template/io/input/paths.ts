import { refuse } from '../../arguments.js';
import { describe } from '../../describe.js';
import { builtin } from '../../node.js';
import type { ByteInput } from './bytes.js';
import { FileBytes } from './file.js';
import { gunzippedByName, nodeInflater } from './gzip.js';

const LONGEST_PATH = 32_767;

/** A line break or NUL, or the start of JSON. Names such as `[id].json` and `{1234}.csv` are not mistaken for it. */
const DATA = /[\n\r\0]|^\s*(\[\s*)*\{\s*"|^\s*\[.*\]\s*$|^\{\}$/;

/** One word with the ending of a data file. As the whole of an input's text, it is a path given in the wrong place. */
export const isFileName = (text: unknown): boolean =>
  typeof text === 'string' &&
  text.length <= LONGEST_PATH &&
  /^[^\s,;|"]+\.([ct]sv|(nd)?json|jsonl|log|txt)(\.gz)?$/i.test(text);

function refuseAddress(method: string, address: string): never {
  throw new TypeError(
    `${method}() reads files, but got the address ${describe(address)}. Use ${method}(fetch(url)).`,
  );
}

function checkPath(method: string, path: string): void {
  if (path === '') refuse(TypeError, method, 'a path', path);
  if (path.length > LONGEST_PATH || DATA.test(path)) {
    const remedy = /Text|Bytes|inspect/.test(method)
      ? `${method}([text])`
      : `${method.replace('read', 'parse')}(text)`;
    throw new TypeError(
      `${method}() takes a string as a path, but ${describe(path)} looks like data. Use ${remedy}, or for a file ` +
        'of that name, a file URL.',
    );
  }
  if (/^https?:\/\//i.test(path)) refuseAddress(method, path);
}

function fileInput(path: string): ByteInput {
  const input = { label: JSON.stringify(path), origin: path, open: () => new FileBytes(path) };
  return gunzippedByName(path, input, nodeInflater);
}

export function urlInput(method: string, { href, protocol }: URL): ByteInput {
  if (protocol !== 'file:') refuseAddress(method, href);
  return fileInput(builtin('url').fileURLToPath(href));
}

export function pathInput(method: string, path: string): ByteInput {
  checkPath(method, path);
  if (path.startsWith('file://')) return urlInput(method, new URL(path));
  return fileInput(path);
}
