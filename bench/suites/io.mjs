import { documents, tables } from './io/documents.mjs';
import { ensureFile } from './io/files.mjs';
import { memoryCases, memoryContenders } from './io/memory.mjs';
import { queries } from './io/queries.mjs';
import { readingContenders } from './io/reading.mjs';
import { realTables } from './io/real-tables.mjs';
import { LARGE, MEDIUM, MEMORY_SIZES, SMALL } from './io/sizes.mjs';
import { targets } from './io/targets.mjs';
import { writingContenders } from './io/writing.mjs';

const allDocuments = { ...documents, ...realTables };

const SOURCES = {
  csv: Object.keys({ ...tables, ...realTables }),
  ndjson: ['events'],
  json: ['event-array'],
  lines: ['log'],
};
const MAIN_SOURCES = ['text', 'events', 'event-array', 'log'];
const ROW_BY_ROW = ['csv-typed', 'csv-text', 'ndjson-records', 'lines-callback'];
const MAIN_CASES = ['csv-where-group-blob', 'csv-typed-blob', 'csv-typed-string', 'json-elements-string'];

// The ways to read, by the suffix that they give a case's name.
const WAYS = {
  '': { medium: 'file' },
  '-wasm': { medium: 'file', engine: 'wasm' },
  '-for-await': { medium: 'file', isLooped: true, only: ROW_BY_ROW },
  '-string': { medium: 'text' },
  '-for-of': { medium: 'text', isLooped: true, only: ROW_BY_ROW },
  '-blob': { medium: 'blob', only: ['csv-where-group', 'csv-typed'] },
};

// On large files, uDSV is faster on the whole text than on chunks only where there are quotes or non-ASCII text.
function isWorthRunning({ name }, document, size) {
  if (name !== 'udsv-whole' || size < LARGE) return true;
  const [firstRecord] = document.records();
  return /"|\P{ASCII}/u.test(firstRecord);
}

function timedScenario(name, source, size, medium) {
  const smallCalls = medium === 'text' ? 3_000 : 500;
  return {
    measure: size === LARGE ? 'long' : 'warm',
    case: name,
    source,
    size,
    sites: 1,
    bytes: size === SMALL ? undefined : size,
    isAsync: medium !== 'text',
    warmUp: [size === SMALL ? { size, callsPerSite: smallCalls } : { size: MEDIUM, callsPerSite: 5 }],
    inDefaultRun:
      size < LARGE && (MAIN_SOURCES.includes(source) || (name === 'csv-typed' && size === MEDIUM)),
    isMainCase: size === MEDIUM && MAIN_SOURCES.includes(source) && MAIN_CASES.includes(name),
  };
}

function readingScenario(name, query, way, source, size) {
  const scenario = timedScenario(name, source, size, way.medium);
  const document = allDocuments[source];
  const ensureFiles = () => {
    for (const needed of [scenario.warmUp[0].size, size]) ensureFile(source, document, needed);
  };
  return {
    ...scenario,
    prepare: way.medium === 'file' ? ensureFiles : undefined,
    contenders: readingContenders(query, way, source, document).filter((contender) =>
      isWorthRunning(contender, document, size),
    ),
  };
}

function scenariosOfCase(name, query, way) {
  const isFile = way.medium === 'file';
  const sizes = isFile ? [SMALL, MEDIUM, LARGE] : [SMALL, MEDIUM];
  return SOURCES[query.format]
    .filter((source) => isFile || source in documents)
    .flatMap((source) => sizes.map((size) => readingScenario(name, query, way, source, size)));
}

const readingScenarios = Object.entries(queries).flatMap(([name, query]) =>
  Object.entries(WAYS)
    .filter(([, { only }]) => only?.includes(name) ?? true)
    .flatMap(([suffix, way]) => scenariosOfCase(name + suffix, query, way)),
);

const writingScenarios = [['write-csv'], ['write-csv-wasm', 'wasm']].flatMap(([name, engine]) =>
  Object.keys(tables).flatMap((source) =>
    [SMALL, MEDIUM, LARGE].map((size) => ({
      ...timedScenario(name, source, size, 'file'),
      contenders: writingContenders(source, engine),
    })),
  ),
);

const memoryScenarios = Object.entries(memoryCases).flatMap(([name, body]) =>
  MEMORY_SIZES.map((size) => ({
    measure: 'memory',
    case: name,
    source: 'text',
    size,
    sites: 1,
    prepare: () => ensureFile('text', tables.text, size),
    contenders: memoryContenders(body),
  })),
);

export const scenarios = [...readingScenarios, ...writingScenarios, ...memoryScenarios];
export { targets };
