import { type Filter, type Query, ROWS_SHOWN, type Source } from './types.js';

/** Every name and value from a file or a form enters the code through this. */
const quote = (text: string) => JSON.stringify(text);

/** Only the computed form makes `__proto__` a property. */
function key(name: string): string {
  if (name === '__proto__') return `[${quote(name)}]`;
  return /^[a-z_]\w*$/i.test(name) ? name : quote(name);
}

export const NULL_TESTS = new Map([
  ['is empty', 'whereNull'],
  ['is not empty', 'whereNotNull'],
]);

/** Undefined while the text is no value of the column's type. */
function literal({ column, value }: Filter): string | undefined {
  if (value === '') return undefined;
  switch (column.type) {
    case 'number':
      return Number.isFinite(Number(value)) ? String(Number(value)) : undefined;
    case 'bigint':
      return /^-?\d+$/.test(value) ? `${BigInt(value)}n` : undefined;
    case 'boolean':
      return String(value === 'true');
    case 'date':
      return `new Date(${quote(value)})`;
    default:
      return quote(value);
  }
}

/** Undefined for a filter that still needs a value. */
export function filterCode(filter: Filter): string | undefined {
  const field = quote(filter.column.name);
  const nullTest = NULL_TESTS.get(filter.operator);
  if (nullTest) return `.${nullTest}(${field})`;
  const value = literal(filter);
  return value && `.where(${field}, ${filter.operator === '=' ? '' : `${quote(filter.operator)}, `}${value})`;
}

function groupCode({ group, measure }: Query): string[] {
  if (!group) return [];
  const unlikeGroup = (name: string) => (name === group.name ? `${name}_2` : name);
  const aggregates = [`${unlikeGroup('rows')}: agg.count()`];
  if (measure)
    aggregates.push(
      `${unlikeGroup(measure.aggregate)}: agg.${measure.aggregate}(${quote(measure.column.name)})`,
    );
  return [
    `.groupBy(${quote(group.name)}, {\n    ${aggregates.join(',\n    ')},\n  })`,
    `.orderBy(desc(${quote(unlikeGroup(measure?.aggregate ?? 'rows'))}))`,
  ];
}

const readerOf = ({ format }: Source) => (format === 'csv' ? 'readCsv' : 'readNdjson');

/** An expression for the stream of all result rows. The worker evaluates this very text. */
export function chainCode(source: Source, query: Query): string {
  const typed = source.format === 'csv' ? source.columns.filter(({ type }) => type !== 'string') : [];
  const types = typed.map(({ name, type }) => `${key(name)}: ${quote(type)}`).join(', ');
  const read = `${readerOf(source)}(${quote(source.file.name)}${types && `, {\n  types: { ${types} },\n}`})`;
  return [read, ...query.filters.flatMap((filter) => filterCode(filter) ?? []), ...groupCode(query)].join(
    '\n  ',
  );
}

/** A module that Node runs as it is, in the file's folder. */
export function programCode(source: Source, query: Query): string {
  return `${query.group ? 'import { agg, desc } from "millrace";\n' : ''}import { ${readerOf(source)} } from "millrace/io";

const rows = await ${chainCode(source, query)}
  .take(${ROWS_SHOWN})
  .toArray();
console.table(rows);`;
}
