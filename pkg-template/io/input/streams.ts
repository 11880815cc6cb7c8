// Inputs that arrive in chunks: streams, iterables, Blobs and Responses.

import { asReader, openAsync } from '../../async/opening.js';
import { WebReader } from '../../async/platform-streams.js';
import { ended, ignore, type Reader } from '../../async/reader.js';
import { startRun } from '../../async/run.js';
import { AsyncStream, wrapAsync } from '../../async-stream.js';
import { StreamConsumedError } from '../../errors.js';
import { EARLY_EXIT, STOP } from '../../host/closing.js';
import { isError } from '../../host/realms.js';
import { type ByteInput, inputFailed } from './bytes.js';
import { ChunkBytes } from './chunks.js';
import { gunzippedByName, webInflater } from './gzip.js';

function explainStream(error: unknown): unknown {
  if ((error as { code?: unknown } | undefined)?.code !== 'ERR_STREAM_PREMATURE_CLOSE') return error;
  return inputFailed('The input stream was destroyed before its end, so the data is incomplete.', error);
}

export function streamInput(method: string, source: unknown, label: string): ByteInput {
  const root = wrapAsync(method, source);
  // A stream's own source may hand over batches, which only its loop takes apart.
  const chunks = (): Reader =>
    source instanceof AsyncStream ? startRun(root) : asReader(openAsync(root, method));
  return { label, open: () => new ChunkBytes(method, chunks(), { explain: explainStream }) };
}

export function blobInput(method: string, blob: Blob & { name?: string }): ByteInput {
  const { name = '', size } = blob;
  const label = name === '' ? 'a Blob' : JSON.stringify(name);
  const explain = (cause: unknown): Error =>
    inputFailed(
      `Reading ${label} failed. If its file has changed or moved, choose it again. ${cause}`,
      cause,
    );
  const open = () => new ChunkBytes(method, new WebReader(blob.stream()), { size, explain });
  return gunzippedByName(name, { label, origin: blob, open }, webInflater);
}

/** A query may hold a secret, and messages get logged. */
const nameOf = ({ url }: Response): string =>
  url ? `The response from ${url.split('?')[0]}` : 'The response';

function bodyOf(method: string, response: Response): Reader {
  const body = response.body ? asReader(openAsync(response.body, method)) : { next: ended, [STOP]: ignore };
  if (response.ok) return body;
  const next = async (): Promise<never> => {
    Promise.resolve(body[STOP](EARLY_EXIT)).catch(ignore);
    const status = `${response.status} ${response.statusText}`.trim();
    throw inputFailed(
      `${nameOf(response)} has the status ${status}. To read its body anyway, pass response.body.`,
      response,
    );
  };
  return { next, [STOP]: (ending) => body[STOP](ending) };
}

/** The header counts the bytes before `fetch` decompresses them. */
function sizeOf({ headers }: Response): number | undefined {
  const length = headers.get('content-length') ?? '';
  return /^\d+$/.test(length) && !headers.has('content-encoding') ? Number(length) : undefined;
}

export function responseInput(method: string, response: Response): ByteInput {
  let started = false;
  // `fetch` reports a lost connection as a TypeError that says no more than "terminated".
  const explain = (error: unknown): unknown =>
    isError(error) && error.name === 'TypeError' && response.url
      ? inputFailed(`${nameOf(response)} broke off before its end (${error.message}). Fetch it again.`, error)
      : error;
  const open = (): ChunkBytes => {
    if (started || response.bodyUsed) throw new StreamConsumedError();
    started = true;
    return new ChunkBytes(method, bodyOf(method, response), { size: sizeOf(response), explain });
  };
  // With this header, `fetch` has decompressed it.
  const name = response.headers.has('content-encoding') ? '' : response.url.replace(/[?#].*/, '');
  return gunzippedByName(name, { label: 'a Response', open }, webInflater);
}
