import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { Writable } from 'node:stream';
import { describe, test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { AsyncStream, Stream } from 'millrace';
import { readText, writeCsv, writeJson, writeLines, writeNdjson } from 'millrace/io';
import { assertRejectsExactly, throwing } from '../support/assertions.mjs';
import { runScript } from '../support/processes.mjs';
import { deferred, never, nextTurn, quiet } from '../support/turns.mjs';
import { collector, folderFor, until } from '../support/written.mjs';

const SCRIPT = 'tests/scripts/writing.mjs';
const APPEND = { append: true };
const ON_LINUX = { skip: process.platform !== 'linux' };
const MANY = 50_000;

const failure = new Error('failed');
const failingAfter = (stream) => stream.concat(Stream.generate(throwing(failure)));
const lines = (count) => Stream.range(count).map((number) => `line ${number}`);
const textOfLines = (count) => `${lines(count).join('\n')}\n`;
const read = (path) => fs.readFileSync(path, 'utf8');
const neighbours = (path) => fs.readdirSync(dirname(path));

function fileFor(t, content, name = 'out') {
  const path = join(folderFor(t), name);
  if (content !== undefined) fs.writeFileSync(path, content);
  return path;
}

/** In `command`, "$@" runs the script. */
function inShell(command, ...args) {
  const script = fileURLToPath(new URL(`../../${SCRIPT}`, import.meta.url));
  return execFileSync('sh', ['-c', command, 'sh', process.execPath, script, ...args], { encoding: 'utf8' });
}

describe('replacing a file', () => {
  test('happens at the end of each run, and leaves nothing else', async (t) => {
    const path = fileFor(t, 'old');
    const target = writeLines(pathToFileURL(path));
    const checked = lines(MANY).tap((_, index) => index === MANY - 1 && assert.equal(read(path), 'old'));
    assert.equal(await checked.to(target), MANY);
    assert.equal(read(path), textOfLines(MANY));
    await lines(0).to(target);
    assert.equal(read(path), '');
    assert.deepEqual(neighbours(path), ['out']);
  });

  test('works on the file that is being read', async (t) => {
    const path = fileFor(t, 'a'.repeat(1e6));
    await readText(path)
      .map((text) => text.toUpperCase())
      .to(writeLines(path));
    assert.equal(read(path).replaceAll('\n', ''), 'A'.repeat(1e6));
  });

  test('follows links, also to a file yet to be made, and keeps the mode', ON_LINUX, async (t) => {
    const path = fileFor(t);
    const link = `${path}.link`;
    fs.symlinkSync('out', link);
    await lines(1).to(writeLines(link));
    fs.chmodSync(path, 0o660);
    await lines(2).to(writeLines(link));
    assert.equal(fs.readlinkSync(link), 'out');
    assert.equal(read(path), textOfLines(2));
    assert.equal(fs.statSync(path).mode & 0o777, 0o660);
  });

  test('compresses and separates as the name says', async (t) => {
    const path = fileFor(t, undefined, 'out.tsv.gz');
    await Stream.range(MANY)
      .map((n) => [n, n])
      .to(writeCsv(path));
    const expected = Stream.range(MANY)
      .map((n) => `${n}\t${n}\n`)
      .join('');
    assert.equal(gunzipSync(fs.readFileSync(path)).toString(), expected);
  });

  for (const name of ['out', 'out.gz']) {
    test(`does not happen to ${name} after an error or an abort`, async (t) => {
      const path = fileFor(t, 'old', name);
      await assertRejectsExactly(failingAfter(lines(MANY)).to(writeLines(path)), failure);
      assert.deepEqual(neighbours(path), [name]);
      const controller = new AbortController();
      const stuck = AsyncStream.generate(() => {
        controller.abort(failure);
        return never();
      });
      const run = lines(MANY).toAsync().concat(stuck).withSignal(controller.signal).to(writeLines(path));
      await assertRejectsExactly(run, failure);
      await until(() => neighbours(path).length === 1);
      assert.equal(read(path), 'old');
    });
  }

  test('is not reported as failed once it has happened', async (t) => {
    const path = fileFor(t, 'old');
    const controller = new AbortController();
    const run = lines(1).toAsync().withSignal(controller.signal).to(writeLines(path));
    while (read(path) === 'old') await nextTurn();
    controller.abort(failure);
    assert.equal(await run, 1);
  });

  test('does not happen when the process is killed', ON_LINUX, async (t) => {
    const path = fileFor(t, 'old');
    await assert.rejects(runScript(SCRIPT, path, '200000', 'die'), { signal: 'SIGKILL' });
    assert.equal(read(path), 'old');
  });

  test('does not happen when there is no room', ON_LINUX, (t) => {
    const path = fileFor(t, 'old');
    assert.equal(inShell('ulimit -f 200; "$@"', path, MANY), 'OUTPUT_FAILED EFBIG\n');
    assert.equal(read(path), 'old');
    assert.deepEqual(neighbours(path), ['out']);
  });

  test('fails with the cause before an item is read', async (t) => {
    const folder = folderFor(t);
    const unread = failingAfter(Stream.empty());
    const refused = (path, message) =>
      assert.rejects(unread.to(writeLines(path)), { code: 'OUTPUT_FAILED', message });
    await refused(join(folder, 'missing', 'out'), /Create its folder/);
    await refused(folder, /names a folder/);
    await refused(`${folder}/new/`, /names a folder/);
  });
});

describe('a path that is no plain file', ON_LINUX, () => {
  test('is written directly: a FIFO', async (t) => {
    const path = fileFor(t);
    execFileSync('mkfifo', [path]);
    const [text] = await Promise.all([fs.promises.readFile(path, 'utf8'), lines(MANY).to(writeLines(path))]);
    assert.equal(text, textOfLines(MANY));
    assert.ok(fs.statSync(path).isFIFO());
  });

  test('is written directly: standard output, also where that is a file', async (t) => {
    assert.equal((await runScript(SCRIPT, '/dev/stdout', '2')).stdout, textOfLines(2));
    const path = fileFor(t);
    inShell(`{ echo before; "$@"; echo after; } > '${path}'`, '/dev/stdout', 1);
    assert.equal(read(path), 'before\nline 0\nafter\n');
  });

  test('reports a full device', async () => {
    await assert.rejects(lines(1).to(writeLines('/dev/full')), {
      code: 'OUTPUT_FAILED',
      message: /Make room/,
    });
  });
});

describe('appending', () => {
  test('shows each record while the source waits', async (t) => {
    const path = fileFor(t, '');
    async function* slow() {
      for (let count = 1; count <= 3; count++) {
        yield `line ${count - 1}`;
        await until(() => read(path) === textOfLines(count));
      }
    }
    assert.equal(await AsyncStream.from(slow).to(writeLines(path, APPEND)), 3);
  });

  test('keeps the records before an error', async (t) => {
    const path = fileFor(t);
    await assertRejectsExactly(failingAfter(lines(MANY)).to(writeLines(path, APPEND)), failure);
    assert.equal(read(path), textOfLines(MANY));
  });

  test('leaves no part of a row that cannot be written', async (t) => {
    const path = fileFor(t);
    await assert.rejects(Stream.of([1, 2], [3, new Map()]).to(writeCsv(path, APPEND)), TypeError);
    assert.equal(read(path), '1,2\n');
  });

  test('leaves no part of a record when there is no room', ON_LINUX, (t) => {
    const path = fileFor(t);
    assert.equal(inShell('ulimit -f 200; "$@"', path, MANY, 'append'), 'OUTPUT_FAILED EFBIG\n');
    assert.equal(read(path), textOfLines(read(path).split('\n').length - 1));
  });

  test("goes on in the file's own way", async (t) => {
    for (const [before, after] of [
      ['1', '1\n3\n'],
      ['1\r\n', '1\r\n3\r\n'],
      ['\ufeff1\r\n2', '\ufeff1\r\n2\r\n3\r\n'],
      ['\ufeff', '\ufeff3\n'],
    ]) {
      const [plain, compressed] = [fileFor(t, before), fileFor(t, gzipSync(before), 'out.gz')];
      for (const path of [plain, compressed]) await Stream.of(3).to(writeNdjson(path, APPEND));
      assert.equal(read(plain), after);
      assert.equal(gunzipSync(fs.readFileSync(compressed)).toString(), after);
    }
  });

  test('fits rows to the header of a CSV file', async (t) => {
    for (const [before, added] of [
      ['a,b\n', '1.5,x\n'],
      ['\ufeffb;c;a\r\ny;z;2', '\r\nx;;1.5\r\n'],
      ['a;b\n2,25;y\n', '1,5;x\n'],
      ['b\ta\ny\t2\n', 'x\t1.5\n'],
    ]) {
      const [objects, arrays] = [fileFor(t, before), fileFor(t, before)];
      await Stream.of({ a: 1.5, b: 'x' }).to(writeCsv(objects, APPEND));
      await Stream.of([1.5, 'x']).to(writeCsv(arrays, { ...APPEND, columns: ['a', 'b'] }));
      assert.deepEqual([read(objects), read(arrays)], [before + added, before + added]);
    }
  });

  test('knows its own marked header, and refuses a field that the header lacks', async (t) => {
    const path = fileFor(t);
    const target = writeCsv(path, APPEND);
    for (const id of [1, 2]) await Stream.of({ id, '@at': 'x' }).to(target);
    await assert.rejects(Stream.of({ id: 3, other: 'y' }).to(target), { code: 'UNKNOWN_FIELD' });
    assert.equal(read(path), "id,'@at\n1,x\n2,x\n");
  });

  test('refuses a file that it would spoil', async (t) => {
    for (const [content, name, message] of [
      [Buffer.from('\ufeffa\n', 'utf16le'), 'out', /not UTF-8/],
      [Buffer.from('café\n', 'latin1'), 'out', /not UTF-8/],
      [gzipSync('a\n').subarray(0, -3), 'out.gz', /not a whole gzip/],
    ]) {
      const path = fileFor(t, content, name);
      await assert.rejects(lines(1).to(writeLines(path, APPEND)), { code: 'OUTPUT_FAILED', message });
      assert.deepEqual(fs.readFileSync(path), content);
    }
  });

  test('gives overlapping runs one header and whole records', async (t) => {
    const path = fileFor(t);
    const text = 'x'.repeat(3000);
    const everyoneBegan = deferred();
    let began = 0;
    const run = (id) =>
      AsyncStream.range(100)
        .tap((n) => {
          if (n === 0 && ++began === 4) everyoneBegan.resolve();
          return n % 30 === 0 ? everyoneBegan.promise.then(nextTurn) : undefined;
        })
        .map((n) => (id % 2 === 0 ? { id, n, text } : { text, n, id }))
        .to(writeCsv(path, { ...APPEND, columns: ['id', 'n', 'text'] }));
    await Promise.all([0, 1, 2, 3].map(run));
    const [header, ...rows] = read(path).trimEnd().split('\n');
    assert.equal(header, 'id,n,text');
    assert.equal(rows.length, 400);
    for (const id of [0, 1, 2, 3]) {
      const expected = Stream.range(100).map((n) => `${id},${n},${text}`);
      assert.deepEqual(
        rows.filter((row) => row.startsWith(id)),
        expected.toArray(),
      );
    }
  });
});

describe('a stream', () => {
  test('of the web gets bytes, and is closed', async () => {
    const { readable, writable } = new TransformStream();
    const [parsed] = await Promise.all([
      new Response(readable).json(),
      Stream.of('é').to(writeJson(writable)),
    ]);
    assert.deepEqual(parsed, ['é']);
  });

  test('holds the source back, and an abort gets past it', async () => {
    const controller = new AbortController();
    const stalled = new Writable({ write() {} });
    let pulled = 0;
    const endless = AsyncStream.repeat('x'.repeat(1023)).tap(() => pulled++);
    const run = endless.withSignal(controller.signal).to(writeLines(stalled));
    await quiet();
    assert.ok(pulled > 0 && pulled <= 256, `${pulled} items were pulled`);
    controller.abort(failure);
    await assertRejectsExactly(run, failure);
    assert.ok(stalled.destroyed);
  });

  test('fails the run with its own error', async () => {
    for (const count of [1, Infinity]) {
      const broken = new Writable({ write: (_, __, done) => done(failure) });
      await assertRejectsExactly(lines(count).to(writeLines(broken)), failure);
    }
  });

  test('that is left open takes further runs under one header', async () => {
    const { stream, text } = collector();
    const target = writeCsv(stream, { append: true, end: false });
    await assertRejectsExactly(failingAfter(Stream.of({ a: 1, b: 2 })).to(target), failure);
    await Stream.of({ b: 4, a: 3 }).to(target);
    assert.equal(text(), 'a,b\n1,2\n3,4\n');
    assert.ok(stream.writable);
  });

  test('gets one array from overlapping runs', async () => {
    const { stream, text } = collector();
    const target = writeJson(stream);
    await Promise.all([Stream.of(1).to(target), AsyncStream.of(2, 3).tap(nextTurn).to(target)]);
    assert.deepEqual(JSON.parse(text()), [1, 2, 3]);
    assert.ok(stream.writableFinished);
  });
});
