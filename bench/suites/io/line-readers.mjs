// Readers as in csv-readers.mjs, of lines that are used as they are or parsed as JSON.

function readersWith(parser) {
  const rowOf = (line) => (parser ? `${parser}(${line})` : line);
  const lines = 'createInterface({ input: createReadStream(path), crlfDelay: Infinity })';
  const split = `createReadStream(path).pipe(split2(${parser ?? ''}))`;
  return [
    {
      name: 'hand',
      role: 'limit',
      text: () => `for (const line of text.split('\\n')) if (line !== '') visit(${rowOf('line')});`,
    },
    {
      name: 'readline',
      imports: "import { createInterface } from 'node:readline';",
      file: () => `await once(${lines}.on('line', (line) => visit(${rowOf('line')})), 'close');`,
      iterable: () => lines,
      rowOfItem: rowOf,
    },
    {
      name: 'split2',
      imports: "import split2 from 'split2';",
      file: () => `await once(${split}.on('data', visit), 'end');`,
      iterable: () => split,
    },
  ];
}

export const lineReaders = readersWith(undefined);
export const ndjsonReaders = readersWith('JSON.parse');
