/**
 * The text of a program. `input` maps each field of the input to its expression in terms of `size`, and `bodies`
 * holds one function body for each call site.
 */
export function programText({ preamble, input, bodies, isAsync }) {
  const fields = Object.entries({ size: 'size', ...input });
  const parameter = `{ ${fields.map(([name]) => name).join(', ')} }`;
  const keyword = isAsync ? 'async function' : 'function';
  return [
    ...preamble.filter(Boolean),
    `export const createInput = (size) => ({ ${fields.map((field) => field.join(': ')).join(', ')} });`,
    ...bodies.map((body, index) => `${keyword} site${index + 1}(${parameter}) {\n  ${body}\n}`),
    `export const sites = [${bodies.map((_, index) => `site${index + 1}`).join(', ')}];\n`,
  ].join('\n');
}

export const siteNumbers = (count) => Array.from({ length: count }, (_, index) => index + 1);

export const engineSetting = (engine) => engine && `configure({ engine: '${engine}' });`;
