// Turns the tables of sources, operators and terminals into paths.
import { engineSetting, programText } from '../../harness/program.mjs';
import { declarative } from './declarative.mjs';
import { libraries, STREAMING_ITERABLES } from './libraries.mjs';
import { operators } from './operators.mjs';
import { sources } from './sources.mjs';
import { terminals } from './terminals.mjs';

const SHARED = `import { on } from 'node:events';
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import * as inputs from '#suites/paths/inputs.mjs';
export { answerOf } from '#suites/paths/inputs.mjs';`;

const FOLDS = { words: 'sum + x.length', rows: 'sum + x.level', gappyRows: 'sum + x.level' };
const ASYNC_ITEMS = 'inputs.generate(source)';

const loop = (keyword) => (items, fold) =>
  `let sum = 0;\n  ${keyword} (const x of ${items}) sum = ${fold};\n  return sum;`;
const reduce = (items, fold) => `return ${items}.reduce((sum, x) => ${fold}, 0);`;
const target = (call) => (items, fold) =>
  `const state = { sum: 0 };
  ${call(items)}(Target.from((x) => { const { sum } = state; state.sum = ${fold}; }));
  return state.sum;`;

// How millrace and a peer consume a chain. Peers have no targets, and the asynchronous ones' terminals are loops.
const forAwait = loop('for await');
const INTERFACES = {
  sync: {
    terminal: [reduce, reduce],
    'for-of': [loop('for'), loop('for')],
    target: [target((items) => `${items}.toSync`), reduce],
  },
  async: {
    'async-terminal': [reduce, forAwait],
    'for-await': [forAwait, forAwait],
    'async-target': [target((items) => `await ${items}.to`), forAwait],
  },
};
const giveResult = (result) => `return ${result};`;
const AS_TERMINAL = {
  sync: { terminal: [giveResult, giveResult] },
  async: { 'async-terminal': [giveResult, giveResult] },
};

/** The libraries that serve this kind of stream. An eager one collects first where no asynchronous one does. */
function entrants(code, kind) {
  const all = Object.entries(code).flatMap(([names, text]) =>
    names.split(' ').map((name) => ({ name, role: 'peer', text, ...libraries[name] })),
  );
  const serving = all.filter((library) => (library.kind ?? kind) === kind);
  if (serving.some(({ role }) => role === 'peer')) return serving;
  return [
    ...serving,
    ...all.filter(({ isEager }) => isEager).map((library) => ({ ...library, collects: true })),
  ];
}

function handLoop({ before, item }, kind, fold) {
  const each = `{ const next = ${item}; { const x = next; sum = ${fold}; } }`;
  const items = kind === 'sync' ? 'for (const x of source)' : `for await (const x of ${ASYNC_ITEMS})`;
  return `${before}\n  let sum = 0;\n  ${items} ${each}\n  return sum;`;
}

function bodyOf({ role, text, open = (items) => items, collects }, kind, [ofSubject, ofPeer], fold) {
  if (role === 'limit') return handLoop(text, kind, fold);
  if (collects) {
    const collect = text.includes('$') ? `const collected = await S.collect(${ASYNC_ITEMS});\n  ` : '';
    return collect + (ofPeer === forAwait ? reduce : ofPeer)(text.replaceAll('$', 'collected'), fold);
  }
  const code = text.replaceAll('$', open(kind === 'sync' ? 'source' : ASYNC_ITEMS));
  if (role === 'peer') return ofPeer(code, fold);
  return ofSubject(
    kind === 'sync'
      ? code
      : code.replace(/\bStream\./g, 'AsyncStream.').replace(/\bSyncStream\./g, 'Stream.'),
    fold,
  );
}

const pathsOf = (table, interfaces) =>
  Object.entries(table).flatMap(([name, [input, code, options = {}]]) =>
    (options.kind ? [options.kind] : ['sync', 'async']).flatMap((kind) =>
      Object.entries(interfaces[kind]).map(([through, consumers]) => {
        const { fold = FOLDS[input] ?? 'sum + x', isAwaited = false, isQuick } = options;
        const isAsync = kind === 'async' || isAwaited;
        const contender = (library, engine) => ({
          name: library.collects ? `collect, ${library.name}` : library.name,
          role: library.role,
          program: programText({
            preamble: [
              SHARED,
              library.imports,
              library.collects && STREAMING_ITERABLES,
              library.role === 'subject' && engineSetting(engine),
            ],
            input: { source: `inputs.${input}(size)` },
            bodies: [bodyOf(library, kind, consumers, fold)],
            isAsync,
          }),
        });
        const contendersOn = (engine) => entrants(code, kind).map((library) => contender(library, engine));
        return { name, through, isAsync, isQuick, contendersOn };
      }),
    ),
  );

export const chainPaths = [
  ...pathsOf({ ...sources, ...operators, ...declarative }, INTERFACES),
  ...pathsOf(terminals, AS_TERMINAL),
];
