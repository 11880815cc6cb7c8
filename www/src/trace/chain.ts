import { parser } from '@lezer/javascript';
import * as millrace from 'millrace';
import { evaluate } from '../shared/evaluate.js';

export interface Call {
  name: string;
  /** What stands between the parentheses. */
  text: string;
  args: unknown[];
}

export type Chain = [source: Call, ...steps: Call[]];

const SHAPE =
  'End the code with one chain that begins with Stream, such as Stream.range(5).map(x => x * 2).toArray().';

/** The operators of `Stream`: whatever else a chain calls is a terminal, and would run it. */
const LAZY =
  /^(map|filter|flat(Map)?|(take|drop)(While)?|limit|chunk|window|scan|tap|distinct|concat|zip|sort|aggregate|tee|pipe|where(Null|NotNull)?|select|orderBy|groupBy)$/;

export const isTerminal = ({ name }: Pick<Call, 'name'>, stage: number) => stage > 0 && !LAZY.test(name);

/**
 * Splits the last statement into its calls. The function that it gives runs the code before that statement and
 * evaluates the arguments anew, so two runs share no generator or counter.
 */
export function parseChain(code: string): () => Chain {
  // Lezer recovers from bad syntax without saying what is wrong, so the engine reads the code first.
  new Function(code);
  let statement = parser.parse(code).topNode.lastChild;
  while (statement?.name.endsWith('Comment')) statement = statement.prevSibling;
  if (statement?.name !== 'ExpressionStatement') throw new Error(SHAPE);

  const calls: Omit<Call, 'args'>[] = [];
  let node = statement.firstChild;
  while (node?.name === 'CallExpression') {
    const member = node.getChild('MemberExpression');
    const name = member?.getChild('PropertyName');
    const args = node.getChild('ArgList');
    if (!member || !name || !args) throw new Error(SHAPE);
    calls.unshift({ name: code.slice(name.from, name.to), text: code.slice(args.from + 1, args.to - 1) });
    node = member.firstChild;
  }
  if (calls.length === 0 || code.slice(node?.from, node?.to) !== 'Stream') throw new Error(SHAPE);
  const early = calls.slice(0, -1).find(isTerminal);
  if (early)
    throw new Error(`${early.name}() is not an operator of Stream, so this page can trace nothing after it.`);

  const body = `${code.slice(0, statement.from)};\nreturn [${calls.map(({ text }) => `[${text}]`)}];`;
  return () => {
    const args = evaluate<unknown[][]>(body, millrace);
    return calls.map((call, index) => ({ ...call, args: args[index] ?? [] })) as Chain;
  };
}

export function invoke(target: unknown, name: string, args: unknown[]): unknown {
  const method = (target as Record<string, unknown> | undefined)?.[name];
  if (typeof method !== 'function')
    throw new TypeError(`There is no method ${name}() at that point of the chain.`);
  return method.apply(target, args);
}

export const codeOf = ({ name, text }: Call, stage: number) =>
  `${stage === 0 ? 'Stream' : ''}.${name}(${text})`;

/** The array that a chain starts from, if it has one. */
export function givenArray({ name, args }: Call): unknown[] | undefined {
  if (name === 'of') return args;
  return name === 'from' && Array.isArray(args[0]) ? args[0] : undefined;
}
