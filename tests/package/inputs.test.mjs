import assert from 'node:assert/strict';
import { File } from 'node:buffer';
import fs from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { AsyncStream, MillraceError, Stream, StreamConsumedError } from 'millrace';
import { ParseError, readBytes, readText } from 'millrace/io';
import {
  assertRejectsExactly,
  assertRejectsNaming,
  assertThrowsNaming,
  throwing,
} from '../support/assertions.mjs';
import { chunksOf, everyCut, folder, openDescriptors, saved, serve, socketPair } from '../support/inputs.mjs';
import { assertLeavesNothing } from '../support/leaks.mjs';
import { isPending, never, quiet } from '../support/turns.mjs';

const KIB = 1024;
/** Longer than several reads of a file, with characters of every length. */
const TEXT = 'aé€😀\n'.repeat(70_000);
const BYTES = Buffer.from(TEXT);
const failure = new Error('on purpose');

const textOf = (input, options) => readText(input, options).join('');
const bytesOf = async (input, options) => Buffer.concat(await readBytes(input, options).toArray());

/** The text that arrives before the error, and the error. */
async function readUntilError(input, options) {
  let text = '';
  try {
    for await (const batch of readText(input, options)) text += batch;
  } catch (error) {
    return { text, error };
  }
  assert.fail('there was no error');
}

const repeatable = {
  'a path': (bytes) => saved(bytes),
  'a file URL': (bytes) => pathToFileURL(saved(bytes, ' #é.txt')),
  'a .gz path': (bytes) => saved(gzipSync(bytes), '.txt.GZ'),
  'a Blob': (bytes) => new Blob([bytes]),
  'a .gz File': (bytes) => new File([gzipSync(bytes)], 'data.gz'),
  'a Buffer': (bytes) => bytes,
  'an ArrayBuffer': (bytes) => Uint8Array.from(bytes).buffer,
  'a DataView': (bytes) => new DataView(Uint8Array.from([0, ...bytes, 0]).buffer, 1, bytes.length),
  'an array of bytes': (bytes) => chunksOf(bytes, 1000),
  'an array of strings': (bytes) => chunksOf(bytes.toString(), 1001),
  'a Stream': (bytes) => Stream.from(chunksOf(bytes, 1000)),
  'an AsyncStream': (bytes) => AsyncStream.from(chunksOf(bytes, 1000)).map((chunk) => chunk),
  'another reader': (bytes) => readBytes(saved(bytes)),
  'a promise of a Blob': async (bytes) => new Blob([bytes]),
  'a function that makes a Response': (bytes) => async () => new Response(bytes),
};

const oneShot = {
  'a Response': (bytes) => new Response(bytes),
  'a promise of a Response': async (bytes) => new Response(bytes),
  'a web stream': (bytes) => new Blob([bytes]).stream(),
  'a Node stream': (bytes) => fs.createReadStream(saved(bytes)),
  'a Node stream of text': (bytes) => fs.createReadStream(saved(bytes), 'utf8'),
  *'a generator'(bytes) {
    yield* chunksOf(bytes, 1000);
  },
  async *'an async generator that reuses its buffer'(bytes) {
    const buffer = Buffer.alloc(1000);
    for (const chunk of chunksOf(bytes, 1000)) yield buffer.subarray(0, chunk.copy(buffer));
  },
};

describe('kinds of input', () => {
  for (const [kind, make] of Object.entries({ ...repeatable, ...oneShot })) {
    test(`${kind} gives its text and bytes in batches of up to 64 KiB`, async () => {
      const texts = await readText(make(BYTES)).toArray();
      const bytes = await readBytes(make(BYTES)).toArray();
      assert.ok(texts.join('') === TEXT && texts.every((text) => text.isWellFormed()));
      assert.ok(Buffer.concat(bytes).equals(BYTES));
      for (const size of [...texts, ...bytes].map((batch) => Buffer.byteLength(batch))) {
        assert.ok(size > 0 && size <= 64 * KIB, `a batch of ${size} bytes`);
      }
      assert.deepEqual(await readText(make(Buffer.alloc(0))).toArray(), []);
    });
  }

  for (const [kind, make] of Object.entries(repeatable)) {
    test(`${kind} is read any number of times, even at once`, async () => {
      const stream = readText(make(BYTES));
      await stream.take(1).count();
      for (const text of await Promise.all([stream.join(''), stream.join('')])) assert.ok(text === TEXT);
    });
  }

  for (const [kind, make] of Object.entries(oneShot)) {
    test(`${kind} is read once`, async () => {
      const stream = readText(make(BYTES));
      assert.equal(await stream.take(1).count(), 1);
      await assert.rejects(stream.count(), StreamConsumedError);
    });
  }

  test('a Response whose body was read elsewhere is not taken for empty', async () => {
    const response = new Response('abc');
    await response.text();
    await assert.rejects(textOf(response), StreamConsumedError);
  });

  test('what is no input is refused with the way out', async () => {
    for (const input of [undefined, null, 5, {}])
      assertThrowsNaming(() => readText(input), TypeError, 'a path');
    assertThrowsNaming(() => readText(''), TypeError, 'a path');
    assertThrowsNaming(() => readText('a,b\n1,2'), TypeError, 'looks like data', 'readText([text])');
    for (const address of ['http://127.0.0.1/a', new URL('http://127.0.0.1/a')]) {
      assertThrowsNaming(() => readText(address), TypeError, 'readText(fetch(url))');
    }
    await assertRejectsNaming(textOf([1, 2]), TypeError, 'chunks that are bytes or strings');
  });

  test('bad options are refused at the call', () => {
    assertThrowsNaming(() => readText([], { encoding: 'klingon' }), RangeError, 'encoding', 'klingon');
    assertThrowsNaming(() => readText([], { onProgress: 1 }), TypeError, 'onProgress');
    assertThrowsNaming(() => readText([], { encodng: 'utf-8' }), TypeError, 'encodng');
  });
});

describe('laziness', () => {
  test('nothing is opened before a terminal', async () => {
    const path = join(folder, 'later.txt');
    const [web, node, response] = [new Blob(['a']).stream(), Readable.from(['a']), new Response('a')];
    let calls = 0;
    const streams = [path, web, node, response, () => [`${++calls}`]].map((input) => readText(input));
    for (const stream of streams) stream.explain();
    await quiet();
    assert.deepEqual(
      [web.locked, node.readableDidRead, response.body.locked, calls],
      [false, false, false, 0],
    );
    fs.writeFileSync(path, 'a');
    assert.deepEqual(await Promise.all(streams.map((stream) => stream.join(''))), ['a', 'a', 'a', 'a', '1']);
  });

  test('a consumer that pauses stops the pulling', async () => {
    let pulls = 0;
    const source = new ReadableStream({ pull: (queue) => queue.enqueue(`${pulls++}`) }, { highWaterMark: 0 });
    for await (const _ of readText(source)) {
      await quiet();
      break;
    }
    assert.equal(pulls, 1);
  });

  for (const [extension, store] of [
    ['.txt', (bytes) => bytes],
    ['.gz', (bytes) => gzipSync(bytes, { level: 0 })],
  ]) {
    test(`a paused ${extension} file is not read far ahead`, async (context) => {
      const path = saved(store(Buffer.alloc(8 * KIB * KIB, 'a')), extension);
      const read = context.mock.method(fs, 'read');
      for await (const _ of readBytes(path)) {
        await bytesOf(new File([gzipSync(BYTES)], 'meanwhile.gz'));
        break;
      }
      const asked = read.mock.calls.reduce((sum, call) => sum + call.arguments[3], 0);
      assert.ok(asked > 0 && asked <= KIB * KIB, `${asked} bytes were read`);
    });
  }
});

describe('closing', () => {
  const endings = {
    'an early exit': (stream) => stream.take(1).count(),
    'a callback that throws': (stream) => assertRejectsExactly(stream.forEach(throwing(failure)), failure),
    'an abort'(stream) {
      const controller = new AbortController();
      const run = stream.withSignal(controller.signal).forEach(() => void controller.abort(failure));
      return assertRejectsExactly(run, failure);
    },
  };

  for (const [ending, end] of Object.entries(endings)) {
    test(`${ending} closes streams and generators once`, () =>
      assertLeavesNothing(async () => {
        let closes = 0;
        const web = () =>
          new ReadableStream({ pull: (queue) => queue.enqueue(BYTES), cancel: () => void closes++ });
        async function* generate() {
          try {
            for (;;) yield BYTES;
          } finally {
            closes++;
          }
        }
        for (const input of [web(), new Response(web()), web, generate(), Readable.from(generate())]) {
          closes = 0;
          await end(readText(input, { encoding: 'windows-1252' }));
          await quiet();
          assert.equal(closes, 1);
        }
      }));

    test(`${ending} closes a file`, { timeout: 10_000 }, async () => {
      for (const path of [saved(BYTES), saved(gzipSync(BYTES, { level: 0 }), '.gz')]) {
        const before = openDescriptors();
        await end(readText(path));
        // An abort does not wait for the read that is under way.
        while (ending === 'an abort' && openDescriptors() > before) await quiet();
        assert.equal(openDescriptors(), before);
      }
    });
  }

  test('a run that reads nothing still closes a stream', async () => {
    const source = Readable.from(['a']);
    assert.equal(await readText(source).take(0).count(), 0);
    assert.ok(source.destroyed);
  });

  test('an abort rejects at once while a socket is silent, and closes it', async (context) => {
    const { socket } = await socketPair(context);
    for (const input of [socket, never()]) {
      const controller = new AbortController();
      const run = readText(input).withSignal(controller.signal).count();
      assert.ok(await isPending(run));
      controller.abort(failure);
      await assertRejectsExactly(run, failure);
    }
    assert.ok(socket.destroyed);
  });

  test("an input's own error reaches the caller as it is", async () => {
    const web = () => new ReadableStream({ pull: (queue) => queue.error(failure) });
    const node = () => new Readable({ read: throwing(failure) });
    for (const input of [web, node, throwing(failure), () => Promise.reject(failure)]) {
      await assertRejectsExactly(textOf(input), failure);
    }
  });
});

describe('files', () => {
  test('a missing file is named', async () => {
    for (const path of [join(folder, 'missing.txt'), join(folder, 'missing.gz')]) {
      await assert.rejects(textOf(path), { code: 'ENOENT', path });
    }
  });

  test('a folder is refused, and closed', async () => {
    const before = openDescriptors();
    await assertRejectsNaming(textOf(folder), MillraceError, 'is a folder');
    assert.equal(openDescriptors(), before);
  });

  test('sizes around that of one read lose nothing', async () => {
    for (const size of [1, 256 * KIB - 1, 256 * KIB, 256 * KIB + 1, 512 * KIB]) {
      const bytes = BYTES.subarray(0, size);
      assert.ok((await bytesOf(saved(bytes))).equals(bytes), `${size} bytes`);
    }
  });

  for (const [kind, make] of Object.entries({
    path: (bytes) => saved(bytes, '.gz'),
    File: (bytes) => new File([bytes], 'data.gz'),
  })) {
    test(`a .gz ${kind} that is cut anywhere, damaged or not gzip is an error`, () =>
      assertLeavesNothing(async () => {
        const whole = gzipSync('one\ntwo\n');
        const cuts = Array.from(whole, (_, at) => whole.subarray(0, at));
        const badChecksum = whole.map((byte, at) => (at === whole.length - 6 ? ~byte : byte));
        const cutMember = Buffer.concat([whole, whole.subarray(0, 14)]);
        for (const bytes of [...cuts, badChecksum, cutMember, Buffer.from('plain text')]) {
          await assertRejectsNaming(
            textOf(make(bytes)),
            MillraceError,
            '.gz"',
            'cut short, damaged or not gzip',
          );
        }
      }));
  }

  test('a cut gzip gives what comes before the cut', async () => {
    const { text } = await readUntilError(saved(gzipSync(BYTES).subarray(0, -8), '.gz'));
    assert.ok(text.length > 0 && TEXT.startsWith(text));
  });

  test('zeros may pad a gzip, but data after them is not dropped in silence', async () => {
    for (const zeros of [1, 512, 600 * KIB]) {
      const padded = Buffer.concat([gzipSync('one'), Buffer.alloc(zeros)]);
      assert.equal(await textOf(saved(padded, '.gz')), 'one');
      const continued = saved(Buffer.concat([padded, gzipSync('two')]), '.gz');
      await assertRejectsNaming(textOf(continued), MillraceError, 'damaged');
    }
  });

  test('concatenated gzip members are all read, wherever the first one ends', async () => {
    const stored = (size) => gzipSync(Buffer.alloc(size, 'a'), { level: 0 });
    const fillsOneRead = 512 * KIB - stored(256 * KIB).length;
    for (const size of [0, 3, ...[-6, -5, -1, 0, 1, 5, 6].map((step) => fillsOneRead + step)]) {
      const path = saved(Buffer.concat([stored(size), gzipSync('two'), gzipSync('three')]), '.gz');
      assert.ok((await textOf(path)) === `${'a'.repeat(size)}twothree`, `after ${size} bytes`);
    }
  });
});

describe('the network', () => {
  test('a socket is read to its end', async (context) => {
    const { socket, peer } = await socketPair(context);
    peer.end(BYTES);
    assert.ok((await textOf(socket)) === TEXT);
  });

  test('a socket that is reset is an error', async (context) => {
    const { socket, peer } = await socketPair(context);
    peer.write('first');
    const run = readText(socket).forEach(() => void peer.resetAndDestroy());
    await assert.rejects(run, { code: 'ECONNRESET' });
  });

  test('a socket that is destroyed is an error', async (context) => {
    const { socket, peer } = await socketPair(context);
    peer.write('first');
    const run = readText(socket).forEach(() => void socket.destroy());
    await assertRejectsNaming(run, MillraceError, 'incomplete');
  });

  test('a Response that is not ok names its status and address, but not the query', async (context) => {
    const url = await serve(context, (_, response) => response.writeHead(404).end('no such page'));
    const { text, error } = await readUntilError(fetch(`${url}?key=secret`));
    assert.equal(text, '');
    assert.ok(error.message.includes(`${url} has the status 404 Not Found`), error.message);
    assert.equal(await textOf((await fetch(url)).body), 'no such page');
  });

  test('a Response from a .gz address is decompressed once, by us or by fetch', async (context) => {
    for (const headers of [{}, { 'content-encoding': 'gzip' }]) {
      const url = await serve(context, (_, response) =>
        response.writeHead(200, headers).end(gzipSync('abc')),
      );
      assert.equal(await textOf(fetch(new URL('a.txt.gz?v=1', url))), 'abc');
    }
  });

  test('a Response without a body is empty', async () => {
    assert.equal(await textOf(new Response(null, { status: 204 })), '');
  });

  for (const [framing, headers] of Object.entries({ chunked: {}, sized: { 'content-length': 100 } })) {
    test(`a ${framing} HTTP body that breaks off is an error`, async (context) => {
      let sending;
      const url = await serve(context, (_, response) => {
        sending = response.writeHead(200, headers);
        sending.write('first');
      });
      const run = readText(fetch(url)).forEach(() => void sending.destroy());
      await assertRejectsNaming(run, MillraceError, url, 'broke off');
    });
  }
});

describe('decoding', () => {
  test('€ cut after its first byte is whole', async () => {
    assert.deepEqual(await readText([Uint8Array.of(0xe2), Uint8Array.of(0x82, 0xac)]).toArray(), ['€']);
  });

  for (const [encoding, data, text] of [
    ['utf-8', Buffer.from('\ufeff\ufeffé€😀'), '\ufeffé€😀'],
    ['utf-16le', Buffer.from('\ufeffé€😀\r\n', 'utf16le'), 'é€😀\r\n'],
    ['utf-16be', Buffer.from('é€😀', 'utf16le').swap16(), 'é€😀'],
    ['windows-1252', Buffer.of(0x80, 0x93, 0xe9, 0x94, 0xff), '€“é”ÿ'],
    ['shift_jis', Buffer.of(0x93, 0xfa, 0x96, 0x7b), '日本'],
    ['utf-16le', 'already 😀 text', 'already 😀 text'],
  ]) {
    test(`${JSON.stringify(text)} in ${encoding} is the same at every cut`, async () => {
      for (const chunks of [...everyCut(data), chunksOf(data, 1)]) {
        assert.equal(await textOf(chunks, { encoding }), text);
        assert.deepEqual(await bytesOf(chunks, { encoding }), Buffer.from(text));
      }
    });
  }

  test('a long file is transcoded', async () => {
    assert.ok((await textOf(saved(Buffer.from(TEXT, 'utf16le')), { encoding: 'utf-16le' })) === TEXT);
  });

  test('readBytes without an encoding changes nothing', async () => {
    const bytes = Buffer.of(0xef, 0xbb, 0xbf, 0xff, 0);
    assert.deepEqual(await bytesOf(bytes), bytes);
  });

  const before = 'a\r\n€\rb\nc';
  for (const [fault, encoding, bad] of [
    ['a windows-1252 letter', 'utf-8', [0xe9, 0x20, 0x61]],
    ['a character that the end cuts', 'utf-8', [0xe2, 0x82]],
    ['half a surrogate pair', 'utf-16le', [0x00, 0xd8, 0x61, 0x00]],
    ['an odd byte', 'utf-16le', [0x61]],
  ]) {
    test(`${fault} in ${encoding} names encoding and the line, after the text before it`, async () => {
      for (const chunks of everyCut(Buffer.concat([Buffer.from(before, encoding), Buffer.from(bad)]))) {
        const { text, error } = await readUntilError(chunks, { encoding });
        assert.ok(error instanceof ParseError, error);
        assert.match(error.message, new RegExp(`not valid ${encoding}\\. Set the encoding option`));
        assert.deepEqual([text, error.line], [before, 4]);
      }
    });
  }
});

describe('onProgress', () => {
  async function lastReport(input, options) {
    const reports = [];
    const records = await readText(input, {
      ...options,
      onProgress: (report) => reports.push(report),
    }).count();
    const { bytes, totalBytes } = reports.at(-1);
    assert.equal(reports.at(-1).records, records);
    assert.ok(records === 0 || reports[0].records < records);
    assert.ok(reports.every((report, index) => report.bytes >= (reports[index - 1]?.bytes ?? 0)));
    return [bytes, totalBytes];
  }

  test('counts bytes as they are stored, and knows the size where the input does', async (context) => {
    const [size, zipped, wide] = [BYTES.length, gzipSync(BYTES), Buffer.from(TEXT, 'utf16le')];
    const url = await serve(context, (_, response) => response.end(BYTES));
    for (const input of [saved(BYTES), new Blob([BYTES]), BYTES, () => fetch(url)]) {
      assert.deepEqual(await lastReport(input), [size, size]);
    }
    assert.deepEqual(await lastReport(saved(zipped, '.gz')), [zipped.length, zipped.length]);
    assert.deepEqual(await lastReport(wide, { encoding: 'utf-16le' }), [wide.length, wide.length]);
    assert.deepEqual(await lastReport([BYTES]), [size, undefined]);
    assert.deepEqual(await lastReport(new Blob([])), [0, 0]);
  });

  test('does not take the length of a compressed body for the size', async (context) => {
    const zipped = gzipSync(BYTES, { level: 0 });
    const headers = { 'content-encoding': 'gzip', 'content-length': zipped.length };
    const url = await serve(context, (_, response) => response.writeHead(200, headers).end(zipped));
    assert.deepEqual(await lastReport(fetch(url)), [BYTES.length, undefined]);
  });

  test('that throws ends the run and closes the input', async () => {
    const source = Readable.from(['a', 'b']);
    await assertRejectsExactly(textOf(source, { onProgress: throwing(failure) }), failure);
    assert.ok(source.destroyed);
  });
});
