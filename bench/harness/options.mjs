import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { HOSTS } from './hosts.mjs';

const USAGE = `Usage: npm run bench -- [suite...] [options]

  --targets          measure only what the target table needs
  --all              every combination of case, source, size and sites (slow)
  --case a,b         these cases
  --source a,b       these sources; this and the next two choose from every combination
  --size 10,1e6      these sizes
  --sites 8,1        these numbers of call sites
  --only a,b         these contenders
  --engine wasm      the paths suite on this engine: auto (the default) or wasm
  --host firefox     node (the default), chromium, firefox or bun; the last three run the main cases unless
                     cases or combinations are chosen
  --list             print the selection without measuring it
  --report           print the tables from the latest saved results, without measuring
  --chart            draw docs/performance.svg from the latest saved results, without measuring`;

const ENGINES = ['auto', 'wasm'];

const flag = { type: 'boolean' };
const list = { type: 'string', multiple: true };

const split = (values) => values?.flatMap((value) => value.split(','));
const numbers = (values) => split(values)?.map(Number);

function knownSuites() {
  return readdirSync(new URL('../suites/', import.meta.url))
    .filter((file) => file.endsWith('.mjs'))
    .map((file) => file.slice(0, -'.mjs'.length));
}

function checkChoice(kind, name, known) {
  if (!known.includes(name))
    throw new Error(`There is no ${kind} "${name}". The ${kind}s are: ${known.join(', ')}.`);
}

export function readOptions(args) {
  const flags = { targets: flag, all: flag, list: flag, report: flag, chart: flag, help: flag };
  const lists = { case: list, source: list, size: list, sites: list, only: list };
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...flags, ...lists, engine: { type: 'string' }, host: { type: 'string', default: 'node' } },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const known = knownSuites();
  for (const name of positionals) checkChoice('suite', name, known);
  checkChoice('host', values.host, Object.keys(HOSTS));
  if (values.engine) checkChoice('engine', values.engine, ENGINES);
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
