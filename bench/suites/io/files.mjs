import { createHash } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { recordsFilling, textOf } from './documents.mjs';
import { manifestOf, pathOf } from './paths.mjs';

const FINGERPRINTED_BYTES = 65_536;
const FINGERPRINTED_RECORDS = 1_000;
const CHARACTERS_A_WRITE = 1_000_000;

function writeDocument(path, document, size) {
  const file = openSync(path, 'w');
  let pending = document.head;
  let count = 0;
  for (const record of recordsFilling(document, size)) {
    pending += count++ === 0 ? record : document.separator + record;
    if (pending.length < CHARACTERS_A_WRITE) continue;
    writeFileSync(file, pending);
    pending = '';
  }
  writeFileSync(file, pending + document.tail);
  closeSync(file);
  return count;
}

/** Writes the document's file unless it is cached. The manifest comes last, so a cut-short file is made again. */
export function ensureFile(name, document, size) {
  const path = pathOf(name, size, document.extension);
  const manifest = manifestOf(path);
  const start = textOf(document, document.isSizedInRecords ? FINGERPRINTED_RECORDS : FINGERPRINTED_BYTES);
  const fingerprint = createHash('sha1').update(start).digest('hex');
  const isCached = existsSync(path) && existsSync(manifest);
  if (isCached && JSON.parse(readFileSync(manifest, 'utf8')).fingerprint === fingerprint) return;

  console.error(`  Writing ${path}`);
  mkdirSync(dirname(path), { recursive: true });
  rmSync(manifest, { force: true });
  writeFileSync(manifest, JSON.stringify({ fingerprint, records: writeDocument(path, document, size) }));
}
