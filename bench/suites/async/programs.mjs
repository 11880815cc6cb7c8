import { engineSetting, programText, siteNumbers } from '../../harness/program.mjs';
import { CONCURRENCY } from './cases.mjs';
import { contenders, MILLRACE_IMPORTS } from './contenders.mjs';

const INPUTS = "import * as inputs from '#suites/async/inputs.mjs';";

const SOURCES = {
  generator: { expression: 'inputs.generate(values)' },
  array: { expression: 'values', isSync: true },
  'node-stream': {
    expression: 'Readable.from(values)',
    imports: "import { Readable } from 'node:stream';",
    isNodeStream: true,
  },
  'web-stream': { expression: 'inputs.webStream(values)' },
};

export function callSiteContenders({ steps, isLooped, engine }, sourceName, siteCount) {
  const source = SOURCES[sourceName];
  return contenders.flatMap(({ name, role, isNodeOnly, imports, write }) => {
    const bodies = siteNumbers(siteCount).map((k) =>
      write(source, steps(k), { sum: `sum + x + ${k}`, isLooped }),
    );
    if (bodies.includes(undefined)) return [];
    const program = programText({
      preamble: [INPUTS, source.imports, imports, role === 'subject' && engineSetting(engine)],
      input: { values: 'inputs.numbers(size)' },
      bodies,
      isAsync: true,
    });
    return { name, role, isNodeOnly: isNodeOnly || source.isNodeStream, program };
  });
}

const memoryProgram = (imports, body) =>
  programText({ preamble: [INPUTS, imports], bodies: [body], isAsync: true });

export const memoryContenders = [
  {
    name: 'hand',
    role: 'limit',
    program: memoryProgram(
      undefined,
      `let sum = 0;
  for (const half of [inputs.countTo(size / 2), inputs.countTo(size / 2)]) {
    for await (const x of half) sum += x * 3;
  }
  return sum;`,
    ),
  },
  {
    name: 'millrace',
    role: 'subject',
    program: memoryProgram(
      MILLRACE_IMPORTS,
      `return AsyncStream.merge(inputs.countTo(size / 2), inputs.countTo(size / 2))
    .map(async (x) => x * 3, { concurrency: ${CONCURRENCY} })
    .withSignal(new AbortController().signal)
    .reduce((sum, x) => sum + x, 0);`,
    ),
  },
];
