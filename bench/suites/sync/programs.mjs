import { contenders } from './contenders.mjs';

function sourceExpression(source, { isOverOrders, sourceInput }) {
  if (sourceInput) return sourceInput;
  const values = (numbers) => `inputs.${isOverOrders ? 'orders' : numbers}(size)`;
  return {
    array: values('numbers'),
    range: isOverOrders ? values() : 'undefined',
    set: `new Set(${values('uniqueNumbers')})`,
    generator: `inputs.generatorOf(${values('numbers')})`,
  }[source];
}

function stepsAt(site, source, { steps, isOverOrders }) {
  const lookUp =
    source === 'range' && isOverOrders ? [{ operation: 'map', body: `source[x] /* ${site} */` }] : [];
  return [...lookUp, ...steps(site)];
}

function callSitesProgram({ imports = '', role, write }, definition, source, siteCount) {
  const bodies = Array.from({ length: siteCount }, (_, index) =>
    write(source, stepsAt(index + 1, source, definition)),
  );
  if (bodies.includes(undefined)) return undefined;
  const fields = Object.entries({
    size: 'size',
    source: sourceExpression(source, definition),
    ...definition.extraInputs,
  });
  const parameter = `{ ${fields.map(([name]) => name).join(', ')} }`;
  return [
    "import * as inputs from '#suites/sync/inputs.mjs';",
    imports,
    role === 'subject' && definition.engine ? `configure({ engine: '${definition.engine}' });` : '',
    `export const createInput = (size) => ({ ${fields.map((field) => field.join(': ')).join(', ')} });`,
    ...bodies.map((body, index) => `function site${index + 1}(${parameter}) {\n  ${body}\n}`),
    `export const sites = [${bodies.map((_, index) => `site${index + 1}`).join(', ')}];\n`,
  ].join('\n');
}

function coldStartProgram({ imports = '', write }, steps, size) {
  const body = write('array', steps(1));
  const source = JSON.stringify(Array.from({ length: size }, (_, index) => index));
  return body && `${imports}\nfunction run(source) {\n  ${body}\n}\nconsole.log(run(${source}));\n`;
}

const withPrograms = (programOf) =>
  contenders
    .map((contender) => {
      const { name, role, isEager } = contender;
      return { name, role, isEager, program: programOf(contender) };
    })
    .filter(({ program }) => program);

export const callSiteContenders = (definition, source, siteCount) =>
  withPrograms((contender) => callSitesProgram(contender, definition, source, siteCount));

export const coldStartContenders = ({ steps }, size) =>
  withPrograms((contender) => coldStartProgram(contender, steps, size));
