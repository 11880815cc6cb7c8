import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';

const USAGE = `Usage: npm run bench -- [suite...] [options]

  --targets          measure only what the target table needs
  --all              every combination of case, source, size and sites (slow)
  --case a,b         these cases
  --source a,b       these sources; this and the next two choose from every combination
  --size 10,1e6      these sizes
  --sites 8,1        these numbers of call sites
  --only a,b         these contenders
  --browser          run in Chromium; a small subset unless cases or combinations are chosen
  --list             print the selection without measuring it`;

const flag = { type: 'boolean' };
const list = { type: 'string', multiple: true };

const split = (values) => values?.flatMap((value) => value.split(','));
const numbers = (values) => split(values)?.map(Number);

function knownSuites() {
  return readdirSync(new URL('../suites/', import.meta.url))
    .filter((file) => file.endsWith('.mjs'))
    .map((file) => file.slice(0, -'.mjs'.length));
}

export function readOptions(args) {
  const flags = { targets: flag, all: flag, browser: flag, list: flag, help: flag };
  const lists = { case: list, source: list, size: list, sites: list, only: list };
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...flags, ...lists },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const known = knownSuites();
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no suite "${unknown}". The suites are: ${known.join(', ')}.`);
  return {
    ...values,
    suites: positionals.length > 0 ? positionals : known,
    case: split(values.case),
    source: split(values.source),
    size: numbers(values.size),
    sites: numbers(values.sites),
    only: split(values.only),
  };
}
