import { CONCURRENCY } from './cases.mjs';

const eachItem = ({ expression, isSync }, body) =>
  `for ${isSync ? '' : 'await '}(const x of ${expression}) { ${body} }`;

const withItem = (value, rest) => `const next = ${value}; { const x = next; { ${rest} } }`;

const SEQUENTIAL_STEPS = {
  map: (body, rest) => withItem(body, rest),
  awaitedMap: (body, rest) => withItem(`await ${body}`, rest),
  filter: (body, rest) => `if (${body}) { ${rest} }`,
};

function sequentialLoop(source, steps, consume) {
  const wrap = (rest, { operation, body }) => SEQUENTIAL_STEPS[operation](body, rest);
  return eachItem(source, steps.reduceRight(wrap, consume));
}

function ringOfPromises(source, [{ body }], consume) {
  const consumeOldest = withItem(`await ring[finished++ % ${CONCURRENCY}]`, consume);
  const start = `ring[started++ % ${CONCURRENCY}] = ${body};`;
  return `const ring = []; let started = 0; let finished = 0;
  ${eachItem(source, `${start} if (started - finished === ${CONCURRENCY}) { ${consumeOldest} }`)}
  while (finished < started) { ${consumeOldest} }`;
}

function workersSharingAnIterator({ expression, isSync }, [{ body }], consume) {
  const loop = eachItem({ expression: 'shared', isSync }, withItem(`await ${body}`, consume));
  return `const shared = ${expression}[Symbol.${isSync ? 'iterator' : 'asyncIterator'}]();
  await Promise.all(Array.from({ length: ${CONCURRENCY} }, async () => { ${loop} }));`;
}

const CONCURRENT_LOOPS = { concurrentMap: ringOfPromises, unorderedMap: workersSharingAnIterator };

/** The body of a function that does the steps with no library. */
export function handLoop(source, steps, { sum }) {
  const loop = CONCURRENT_LOOPS[steps[0].operation] ?? sequentialLoop;
  return `let sum = 0;\n  ${loop(source, steps, `sum = ${sum};`)}\n  return sum;`;
}
