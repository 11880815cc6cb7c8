// Readers as in csv-readers.mjs, of the elements of a JSON array.

const streamparserOver = (feed) => () =>
  `const parser = new JSONParser({ paths: ['$.*'], keepStack: false });
  parser.onValue = ({ value }) => visit(value);
  ${feed}`;

const streamparser = {
  name: 'streamparser',
  imports: "import { JSONParser } from '@streamparser/json';",
  file: streamparserOver('for await (const chunk of createReadStream(path)) parser.write(chunk);'),
  text: streamparserOver('parser.write(text);'),
};

// Its docs give this as the fastest form: its own file reader, only packed values, and the consumer as a stage.
const streamJson = {
  name: 'stream-json',
  imports: `import { drain } from 'stream-chain/utils/drain.js';
import { pipe } from 'stream-chain/utils/pipe.js';
import { parseFile } from 'stream-json/file/parser.js';
import { streamArray } from 'stream-json/streamers/stream-array.js';`,
  file: () =>
    'await drain(pipe(parseFile({ streamValues: false }), streamArray(), ({ value }) => visit(value))(path));',
};

const jsonParse = { name: 'hand', role: 'limit', text: () => 'JSON.parse(text).forEach(visit);' };

export const jsonReaders = [jsonParse, streamparser, streamJson];
