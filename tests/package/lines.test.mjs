import assert from 'node:assert/strict';
import { test } from 'node:test';
import { col, Stream } from 'millrace';
import { parseLines, readLines, writeLines } from 'millrace/io';
import { atEveryCut } from '../support/cuts.mjs';
import { describeOnEachEngine } from '../support/engines.mjs';
import { saved, socketPair } from '../support/inputs.mjs';
import { assertPushdownChangesNothing, LENGTHS, seeds, TEXTS } from '../support/plans-pushdown.mjs';
import { AWKWARD_VALUES, randomPlan } from '../support/plans-random.mjs';
import { Random } from '../support/random.mjs';

const read = atEveryCut(parseLines, readLines);
const randomLines = (random, count) =>
  random.list(count, () => random.list(random.below(3), () => random.pick(TEXTS)).join(''));

for (const [text, lines] of [
  ['', []],
  ['\n', ['']],
  ['a', ['a']],
  ['a\n', ['a']],
  ['a\r', ['a']],
  ['a\r\n\r\nb\r\n', ['a', '', 'b']],
  ['a\nb\r\nc\rd', ['a', 'b', 'c', 'd']],
  ['\n\r\r\n\n', ['', '', '', '']],
  ['\ufeff', []],
  ['\ufeff\ufeffa\n\ufeffb', ['\ufeffa', '\ufeffb']],
  ['é€\n😀 \0\u2028\u0085\v\f\n x', ['é€', '😀 \0\u2028\u0085\v\f', ' x']],
]) {
  test(`${JSON.stringify(text)} has the same lines at every cut`, async () => {
    assert.deepEqual(await read(text), { items: lines, error: undefined });
  });
}

test('another encoding has the same lines at every cut', async () => {
  const { items } = await read(Buffer.from('\ufeff\u0a0d€\r\n😀', 'utf16le'), { encoding: 'utf-16le' });
  assert.deepEqual(items, ['\u0a0d€', '😀']);
});

test('bytes that are not UTF-8 name their line and the option, after the lines before', async () => {
  for (const bad of ['caf\xe9\nd', 'c\xe2\x82']) {
    const { items, error } = await read(Buffer.from(`a\r\nb\r${bad}`, 'latin1'));
    assert.deepEqual([items, error.name, error.line], [['a', 'b'], 'ParseError', 3]);
    assert.match(error.message, /encoding/);
  }
});

test('maxRecordBytes counts bytes, without the line end', async () => {
  const { items, error } = await read('abcd\r\néé\nabcé\nz', { maxRecordBytes: 4 });
  assert.deepEqual([items, error.line], [['abcd', 'éé'], 3]);
  assert.match(error.message, /longer than 4 bytes.*maxRecordBytes/);
});

test('a line is handed on as soon as it ends', async (context) => {
  const { socket, peer } = await socketPair(context);
  const answers = ['\nsecond\n', 'third'];
  peer.write('first\r');
  const lines = readLines(socket).tap(
    () => void (answers.length > 1 ? peer.write(answers.shift()) : peer.end(answers.shift())),
  );
  assert.deepEqual(await lines.toArray(), ['first', 'second', 'third']);
});

test('a word across the end of a read stays whole', async () => {
  for (const boundary of [64 * 1024, 256 * 1024]) {
    const path = saved(`${'.'.repeat(boundary - 4)}\ndarned\n`);
    assert.deepEqual(await readLines(path).where(col().contains('darn')).toArray(), ['darned']);
  }
});

test('a match may not span two lines', () => {
  assert.equal(parseLines('xa\nbx').where(col().contains('a\nb')).count(), 0);
});

test('what writeLines wrote reads back', async () => {
  const lines = randomLines(new Random(1), 20_000);
  for (const extension of ['.txt', '.txt.gz']) {
    const path = saved('', extension);
    await Stream.from(lines).to(writeLines(path));
    assert.deepEqual(await readLines(path).toArray(), lines);
  }
});

test('appending to the file that is being read ends', async () => {
  const path = saved(`${'x'.repeat(99)}\n`.repeat(10_000));
  assert.equal(
    await readLines(path)
      .take(30_000)
      .to(writeLines(path, { append: true })),
    10_000,
  );
  assert.equal(await readLines(path).count(), 20_000);
});

describeOnEachEngine(() => {
  test('random plans give what they give on an array, with pushdown and without', () => {
    const values = { ...AWKWARD_VALUES, text: [...AWKWARD_VALUES.text, ...TEXTS] };
    const subjects = seeds.map((seed) => {
      const random = new Random(seed);
      const items = randomLines(random, random.pick(LENGTHS));
      const plan = randomPlan(random, {
        columns: [{ path: [], kind: 'text' }],
        values,
        mistakes: seed % 5 === 0,
        mostSteps: 3,
      });
      const end = random.pick(['\n', '\r\n', '\r']);
      return { seed, items, plan, text: items.map((line) => line + end).join('') };
    });
    return assertPushdownChangesNothing(subjects, parseLines, readLines);
  });
});
