// Lays out the package's exports as one Markdown page.
import { KINDS } from './declarations.mjs';

const INTRODUCTION = `<!-- Made from the JSDoc in pkg-template/ by \`npm run docs\`. -->

# API reference

Examples leave out their imports. In a signature, \`T\` is a stream's item, and so is \`R\` where a step names its fields.
The types that only check those names are not shown.`;

const LEADING = ['Stream', 'AsyncStream', 'Expr', 'Optional', 'Tee', 'Target', 'MillraceError'];
const MOST_WITHOUT_INDEX = 5;

const rankOf = ({ name, kind }) =>
  LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length + KINDS.indexOf(kind);
const inReadingOrder = (a, b) => rankOf(a) - rankOf(b) || a.name.localeCompare(b.name, 'en');

const code = (text) => `\`${text}\``;
/** As GitHub makes it of a heading. */
export const anchorOf = (title) =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replace(/ /g, '-');
const linkTo = (title, label = title) => `[${code(label)}](#${anchorOf(title)})`;
const prose = (text) => text.replace(/\{@link (\w+)\}/g, '`$1`');

const signatureOf = (declaration) =>
  declaration
    .replace(/\/\*\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replace(/^(export |declare |function |static |readonly |get )+|;$/g, '')
    .replace(/this: Rows<R>(, )?| & Checked\w*<[^<>]*>|, \.\.\.only: \w+<\w>|\.\.\.none: \[\]/g, '')
    .replace(/\bconst /g, '')
    .replace(/\bSame<Kind, /g, 'Stream<')
    .replace(/ = Record<never, never>/g, '')
    .replace(/; \}/g, ' }');

const signatures = ({ declarations }) =>
  declarations.map((text) => `- ${code(signatureOf(text))}`).join('\n');
const exampleOf = ({ example }) => example && `\`\`\`ts\n${example}\n\`\`\``;

function tableOf(properties) {
  const rows = properties.map(({ declarations: [declaration], text }) => {
    const signature = signatureOf(declaration).replace(/^(\w+\?: .*) \| undefined$/, '$1');
    const cells = [code(signature), prose(text)].map((cell) =>
      cell.replace(/\n/g, ' ').replace(/\|/g, '\\|'),
    );
    return `| ${cells.join(' | ')} |`;
  });
  return ['| Member | Meaning |', '| --- | --- |', ...rows].join('\n');
}

/** Anchors ignore letter case, so `Stream.zip` needs more than its capital to differ from `stream.zip`. */
function titleOf(owner, { name, isStatic, hasTwin }) {
  if (isStatic) return `${owner}.${name}${hasTwin ? ' (static)' : ''}`;
  const subject = owner[0].toLowerCase() + owner.slice(1);
  return name.startsWith('[') ? subject + name : `${subject}.${name}`;
}

const linksTo = (owner, members) =>
  members
    .map((member) =>
      linkTo(titleOf(owner, member), member.isStatic ? `${owner}.${member.name}` : member.name),
    )
    .join(' · ');

function sectionOf({ name, kind, members: all, ...described }) {
  const hasTwin = (member) => all.some((other) => other !== member && other.name === member.name);
  const members = all.map((member) => ({ ...member, hasTwin: hasTwin(member) }));
  const repeats = members.filter(
    (member) => name === 'AsyncStream' && !member.isStatic && member.isInherited,
  );
  const isFromBaseClass = (member) => kind === 'Class' && member.isInherited;
  const methods = members.filter((member) => member.example !== undefined && !repeats.includes(member));
  const properties = members.filter((member) => member.example === undefined && !isFromBaseClass(member));
  return [
    `### ${name}`,
    (kind === 'Function' || kind === 'TypeAlias') && signatures(described),
    prose(described.text),
    exampleOf(described),
    properties.length > 0 && tableOf(properties),
    methods.length > MOST_WITHOUT_INDEX && linksTo(name, methods),
    repeats.length > 0 &&
      `As on \`Stream\`, with asynchronous callbacks, and promises from the terminals: ${linksTo('Stream', repeats)}`,
    ...methods.flatMap((method) => [
      `#### ${titleOf(name, method)}`,
      signatures(method),
      prose(method.text),
      exampleOf(method),
    ]),
  ];
}

export function referencePage(entryPoints) {
  const described = new Set();
  const contents = [];
  const chapters = entryPoints.flatMap(({ specifier, exports }) => {
    const sorted = exports.toSorted(inReadingOrder);
    contents.push(`| ${linkTo(specifier)} | ${sorted.map(({ name }) => linkTo(name)).join(' · ')} |`);
    // What two entry points export is described under the first.
    const fresh = sorted.filter(({ name }) => !described.has(name) && described.add(name));
    return [`## ${specifier}`, ...fresh.flatMap(sectionOf)];
  });
  const table = ['| Import from | Exports |', '| --- | --- |', ...contents].join('\n');
  return `${[INTRODUCTION, table, ...chapters].filter(Boolean).join('\n\n')}\n`;
}
