// A query is asked of one document. A contender runs `each` for every `row`, after `before` and before returning
// `result`. millrace may be given a whole `declarative` chain instead, or `steps` and then `eachAfterSteps`. For CSV,
// `form` is what a peer must make of a row: 'cells' (an array of text, the cheapest), or a 'text' or 'typed' object.

const quote = JSON.stringify;

const typesOf = (columns) =>
  Object.fromEntries(columns.filter(({ type }) => type !== 'string').map(({ name, type }) => [name, type]));

// Keeping the last row makes every field escape, so the compiler cannot skip building those that are not read.
export const everyRow = (measure, lastValues = 'Object.values(last)') => ({
  before: 'let count = 0; let total = 0; let last;',
  each: `count++; total += ${measure}; last = row;`,
  result: `[count, total, ${lastValues}]`,
});

function csvRows(form) {
  return ({ columns, amount, key, detail }) => {
    const types = form === 'typed' ? typesOf(columns) : {};
    const sizeOf = (name) => `row[${quote(name)}]${types[name] ? '' : '.length'}`;
    return { form, types, ...everyRow([amount, key, detail].filter(Boolean).map(sizeOf).join(' + ')) };
  };
}

function selectiveParts({ columns, filter, amount, key }) {
  const cell = (name) => `row[${columns.findIndex((column) => column.name === name)}]`;
  const typedCell = (name) => (name in typesOf(columns) ? `+${cell(name)}` : cell(name));
  const { column, operator, value } = filter;
  return {
    test: `${typedCell(column)} ${operator === '=' ? '===' : operator} ${quote(value)}`,
    where: `.where(${quote(column)}, '${operator}', ${quote(value)})`,
    amountValue: typedCell(amount),
    keyText: cell(key),
    types: typesOf(columns.filter(({ name }) => name === column || name === amount)),
  };
}

function csvWhereSum(table) {
  const { test, where, amountValue, types } = selectiveParts(table);
  return {
    form: 'cells',
    types,
    before: 'let total = 0;',
    each: `if (${test}) total += ${amountValue};`,
    result: 'total',
    declarative: `${where}.sum(${quote(table.amount)})`,
  };
}

function csvWhereGroup(table) {
  const { test, where, amountValue, keyText, types } = selectiveParts(table);
  const key = quote(table.key);
  return {
    form: 'cells',
    types,
    before: 'const groups = new Map();',
    each: `if (${test}) {
      let group = groups.get(${keyText});
      if (group === undefined) groups.set(${keyText}, (group = { ${key}: ${keyText}, total: 0, rows: 0 }));
      group.total += ${amountValue};
      group.rows++;
    }`,
    result: '[...groups.values()]',
    declarative: `${where}.groupBy(${key}, { total: agg.sum(${quote(table.amount)}), rows: agg.count() }).toArray()`,
  };
}

const everyEvent = () => everyRow('row.amount + row.user.id + row.note.length', 'last');

const eventsWhereSelect = () => ({
  before: 'const kept = [];',
  each: "if (row.country === 'DE') kept.push({ id: row.id, amount: row.amount });",
  result: 'kept',
  declarative: ".where('country', 'DE').select('id', 'amount').toArray()",
});

function linesContaining() {
  const { before, each, result } = everyRow('row.length', 'last');
  return {
    before,
    each: `if (row.includes('ERROR')) { ${each} }`,
    result,
    steps: ".where(col().contains('ERROR'))",
    eachAfterSteps: each,
  };
}

export const queries = {
  'csv-where-sum': { format: 'csv', ask: csvWhereSum },
  'csv-where-group': { format: 'csv', ask: csvWhereGroup },
  'csv-typed': { format: 'csv', ask: csvRows('typed') },
  'csv-text': { format: 'csv', ask: csvRows('text') },
  'ndjson-where-select': { format: 'ndjson', ask: eventsWhereSelect },
  'ndjson-records': { format: 'ndjson', ask: everyEvent },
  'json-elements': { format: 'json', ask: everyEvent },
  'lines-callback': { format: 'lines', ask: () => everyRow('row.length', 'last') },
  'lines-contains': { format: 'lines', ask: linesContaining },
};
