// Masks words in a JSON array of posts while it is still being downloaded. Memory does not grow with the array.
// Give a number of posts to try a larger one.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { col, Stream, Tee } from 'millrace';
import { readJson, writeJson } from 'millrace/io';

const POSTS = Number(process.argv[2] ?? 500_000);
const TEXTS = [
  'Darn, the café is shut.',
  'Who checks the darning?',
  'What the heck, darn it!',
  'All is well.',
];
const UNWANTED = /\b(darn|heck)\b/gi;

/** It gets whole posts, so no word escapes by lying across two chunks of the download. */
const cleaned = (post) => ({ ...post, text: post.text.replace(UNWANTED, (word) => '*'.repeat(word.length)) });

// The ids are too large for a number, and still come out as they went in.
const posts = Stream.range(POSTS).map((index) => ({
  id: 2n ** 60n + BigInt(index),
  text: TEXTS[index % TEXTS.length],
}));
const server = createServer((_, response) => posts.to(writeJson(response)).catch(console.error));

const folder = mkdtempSync(join(tmpdir(), 'millrace-'));
try {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const path = join(folder, 'cleaned.json');
  const offending = Tee.count((post) => post.text.search(UNWANTED) >= 0);

  const count = await readJson(fetch(`http://127.0.0.1:${server.address().port}/posts`))
    .tee(offending)
    .map(cleaned)
    .to(writeJson(path));

  console.log(`Cleaned ${offending.value} of ${count} posts, such as:`);
  const changed = readJson(path).where(col('text').contains('*'));
  for await (const { id, text } of changed.take(2)) console.log(`${id} ${text}`);
} finally {
  server.close();
  rmSync(folder, { recursive: true });
}
