import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { MillraceError, ParseError } from 'millrace';
import { parseCsv, parseLines, readCsv, readLines } from 'millrace/io';
import {
  assertRejectsExactly,
  assertRejectsNaming,
  assertThrowsNaming,
  throwing,
} from '../support/assertions.mjs';
import {
  chunksOf,
  folder,
  openDescriptors,
  outcomeOf,
  saved,
  serve,
  socketPair,
} from '../support/inputs.mjs';
import { FLAT_MEMORY_BYTES, retainedBytes } from '../support/memory.mjs';
import { isPending, never, quiet } from '../support/turns.mjs';

const MIB = 1024 * 1024;
const failure = new Error('on purpose');

/** The memory of a wasm instance is given back some time after the collection that finds it unused. */
async function settledBytes() {
  retainedBytes();
  await quiet();
  return retainedBytes();
}

/** `start`, and then `chunk` for ever. It counts the bytes that were asked for. */
function endless(start, chunk) {
  const bytes = Buffer.from(chunk);
  const source = {
    bytes: 0,
    closes: 0,
    *[Symbol.iterator]() {
      try {
        yield start;
        for (;;) {
          source.bytes += bytes.length;
          yield bytes;
        }
      } finally {
        source.closes++;
      }
    },
  };
  return source;
}

/** `head` comes before the records, and `itemOf` gives what a line reads as. */
const readers = {
  readCsv: {
    read: readCsv,
    head: 'id,word\n',
    itemOf: (line) => ({ id: line.split(',')[0], word: line.split(',')[1] }),
  },
  readLines: { read: readLines, head: '', itemOf: (line) => line },
};

for (const [name, { read, head, itemOf }] of Object.entries(readers)) {
  const lines = Array.from({ length: 30_000 }, (_, index) => `${index},a word of some length`);
  const text = head + lines.join('\n');

  describe(name, () => {
    test('names a missing file', async () => {
      const path = join(folder, 'missing');
      await assert.rejects(read(path).count(), { code: 'ENOENT', path });
    });

    test('gives only whole records of a cut gzip, and then an error', async () => {
      const zipped = gzipSync(text);
      const path = saved(zipped.subarray(0, zipped.length >> 1), '.gz');
      const { items, error } = await outcomeOf(read(path));
      assert.match(error.message, /cut short/);
      assert.ok(items.length > 0);
      assert.deepEqual(items, lines.slice(0, items.length).map(itemOf));
      await assertRejectsNaming(read(path).count(), MillraceError, 'cut short');
    });

    test('does not take the end of a dropped connection for a record', async (context) => {
      const { socket, peer } = await socketPair(context);
      let sending;
      const url = await serve(context, (_, response) => {
        sending = response;
        response.write(`${head}1,one\n2,tw`);
      });
      peer.write(`${head}1,one\n2,tw`);
      for (const [input, drop, words] of [
        [socket, () => peer.resetAndDestroy(), /ECONNRESET/],
        [() => fetch(url), () => sending.destroy(), /broke off/],
      ]) {
        const { items, error } = await outcomeOf(read(input).tap(() => void drop()));
        assert.deepEqual(items, [itemOf('1,one')]);
        assert.match(error.message, words);
      }
    });

    test('closes its input once, however the run ends', async () => {
      const path = saved(text);
      for (const end of [
        (open) => open().take(1).count(),
        (open) => assertRejectsExactly(open().forEach(throwing(failure)), failure),
        (open) => assertRejectsExactly(open({ onProgress: throwing(failure) }).count(), failure),
        (open) => assert.rejects(open({ maxRecordBytes: 2 }).count(), ParseError),
      ]) {
        const [source, before] = [endless(head, '1,one\n'), openDescriptors()];
        for (const input of [source, path]) await end((options) => read(input, options));
        assert.deepEqual([source.closes, openDescriptors()], [1, before]);
      }
    });

    test('rejects at once on an abort while it waits for input', async () => {
      const controller = new AbortController();
      const run = read(never()).withSignal(controller.signal).count();
      assert.ok(await isPending(run));
      controller.abort(failure);
      await assertRejectsExactly(run, failure);
    });

    test('stops reading while its consumer pauses', async () => {
      const source = endless(head, '1,one\n'.repeat(10_000));
      for await (const _ of read(source)) {
        await quiet();
        break;
      }
      assert.equal(source.bytes, 60_000);
    });

    test('reads a record that spans tens of thousands of chunks', async () => {
      // Going over it anew at each chunk would take 250 GB of reading.
      const line = `1,${'é'.repeat(8 * MIB)}`;
      const chunks = chunksOf(Buffer.from(`${head}${line}\n2,two`), 511);
      assert.deepEqual(await read(chunks).toArray(), [line, '2,two'].map(itemOf));
    });

    test('lets go of the input around the records that are kept', async () => {
      const chunk = `1,${'x'.repeat(97)}\n`.repeat(500);
      const keep = (count) =>
        read(endless(head, chunk))
          .take(count)
          .filter((_, index) => index % 5000 === 0)
          .toArray();
      await keep(10_000);
      const before = await settledBytes();
      const kept = await keep(400_000);
      assert.ok((await settledBytes()) - before < FLAT_MEMORY_BYTES);
      assert.equal(kept.length, 80);
    });
  });
}

describe('limits', () => {
  for (const [title, read, start, chunk, line, options] of [
    ['a line', readLines, 'a\n', 'x', 2],
    ['a quoted cell', readCsv, 'a,b\n1,2\n3,"', 'x,\n', 3],
    ['a cell of doubled quotes', readCsv, 'a,b\n1,2\n3,"', '""', 3],
    ['a cell of stray quotes', readCsv, 'a,b\n1,2\n3,x', ' "', 3],
    ['a header', readCsv, '"', 'x\n', 1],
    ['a comment', readCsv, 'a,b\n#', 'x', 2, { comment: '#' }],
  ]) {
    test(`${title} that never ends is refused at maxRecordBytes, with the line where it began`, async () => {
      const source = endless(start, chunk.repeat(1000));
      const run = read(source, { ...options, maxRecordBytes: MIB }).count();
      await assert.rejects(run, { name: 'ParseError', line, message: /maxRecordBytes/ });
      assert.ok(source.bytes < 1.1 * MIB, `${source.bytes} bytes were read`);
    });
  }

  test('the default is 64 MiB, and the memory is given back afterwards', async () => {
    const before = await settledBytes();
    const source = endless('a,b\n"', 'x'.repeat(MIB));
    await assert.rejects(readCsv(source).count(), { line: 2, message: /67108864 bytes/ });
    assert.equal(source.bytes, 64 * MIB);
    assert.equal(parseLines('a\nb').count(), 2);
    assert.ok((await settledBytes()) - before < 16 * MIB);
  });

  test('a record may have 65,536 cells and no more', async () => {
    const row = (cells) => Array.from({ length: cells }, (_, index) => `c${index}`).join();
    assert.equal(parseCsv(`${row(65_536)}\n${row(65_536)}`).first().c65535, 'c65535');
    assertThrowsNaming(() => parseCsv(row(65_537), { header: false }).count(), ParseError, '65536 cells');
    const source = endless('a,b\n1,2\nx', ','.repeat(1000));
    await assert.rejects(readCsv(source).count(), { line: 3, message: /65536 cells/ });
    assert.ok(source.bytes < MIB);
  });

  test('blank lines and comments do not pile up', async () => {
    const filler = Buffer.from(`${'\n'.repeat(100)}#${'c'.repeat(900)}\n`.repeat(64));
    const before = await settledBytes();
    let grown;
    async function* chunks() {
      yield `a,b\n${'x,y\n'.repeat(1000)}`;
      for (let count = 0; count < 400; count++) yield filler;
      grown = (await settledBytes()) - before;
    }
    assert.equal(await readCsv(chunks(), { comment: '#' }).count(), 1000);
    assert.ok(grown < 8 * MIB, `it grew by ${grown} bytes`);
  });
});

test('runs that fail leave the module working and its memory flat', async () => {
  const fail = () => {
    assert.throws(() => parseCsv('n\n1\nx', { types: { n: 'number' } }).sum('n'), ParseError);
    assert.throws(() => parseLines('a\nb').forEach(throwing(failure)), failure);
  };
  fail();
  const before = await settledBytes();
  for (let run = 0; run < 5000; run++) fail();
  assert.ok((await settledBytes()) - before < FLAT_MEMORY_BYTES);
  assert.equal(parseCsv('n\n1\n2', { types: { n: 'number' } }).sum('n'), 3);
});
