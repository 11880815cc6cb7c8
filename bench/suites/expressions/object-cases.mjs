// A case gives, for call site number `k`, each contender's function body. Sites take turns between two fields, and
// a comment holds `k` where nothing else does, so that no two sites share a callback's text.

const fieldAt = (k) => (k % 2 === 0 ? 'weight' : 'price');

const toArray = (items) => `return ${items}.toArray();`;

const loopWith = (keyword) => (items) =>
  `const result = [];\n  ${keyword} (const row of ${items}) result.push(row);\n  return result;`;

const whereSelect = (stream, finish) => (k) => {
  const field = fieldAt(k);
  const test = `x.quantity >= 5 && x.${field} > ${400 + k}`;
  const row = `{ id: x.id, ${field}: x.${field} }`;
  return {
    hand: `const result = [];
  for (let i = 0; i < source.length; i++) { const x = source[i]; if (${test}) result.push(${row}); }
  return result;`,
    millrace: finish(
      `${stream}.from(source).where('quantity', '>=', 5).where('${field}', '>', ${400 + k}).select('id', '${field}')`,
    ),
    callbacks: finish(`${stream}.from(source).filter((x) => ${test}).map((x) => (${row} /* ${k} */))`),
  };
};

const topTen = (stream) => (k) => {
  const field = fieldAt(k);
  const descending = `(a, b) => b.${field} - a.${field} /* ${k} */`;
  return {
    hand: `const top = [];
  for (let i = 0; i < source.length; i++) {
    const x = source[i];
    if (top.length === 10 && x.${field} <= top[9].${field}) continue;
    let place = Math.min(top.length, 9);
    for (; place > 0 && top[place - 1].${field} < x.${field}; place--) top[place] = top[place - 1];
    top[place] = x;
  }
  return top;`,
    millrace: `return ${stream}.from(source).orderBy(desc('${field}')).take(10).toArray();`,
    callbacks: `return ${stream}.from(source).sort(${descending}).take(10).toArray();`,
    'sort-slice': `return source.toSorted(${descending}).slice(0, 10);`,
    // takeFirstBy leaves its ten in no particular order.
    remeda: `return R.takeFirstBy(source, 10, [(x) => x.${field} /* ${k} */, 'desc']).sort(${descending});`,
  };
};

const groupBy = (stream) => (k) => {
  const field = fieldAt(k);
  return {
    hand: `const groups = new Map();
  for (let i = 0; i < source.length; i++) {
    const x = source[i];
    let group = groups.get(x.city);
    if (group === undefined) groups.set(x.city, (group = { city: x.city, total: 0, orders: 0 }));
    group.total += x.${field};
    group.orders++;
  }
  return [...groups.values()];`,
    millrace: `return ${stream}.from(source).groupBy('city', { total: agg.sum('${field}'), orders: agg.count() }).toArray();`,
    lodash: `return _.map(_.groupBy(source, (x) => x.city /* ${k} */), (rows, city) =>
    ({ city, total: _.sumBy(rows, (x) => x.${field} /* ${k} */), orders: rows.length }));`,
    arquero: `return aq.from(source, ['city', '${field}']).groupby('city')
    .rollup({ total: aq.op.sum('${field}'), orders: aq.op.count() }).objects();`,
  };
};

const GROUPED = { sources: ['objects', 'many-groups'], hasSlowPeers: true };

export const objectCases = {
  'where-select': { bodies: whereSelect('Stream', toArray) },
  'where-select-for-of': { bodies: whereSelect('Stream', loopWith('for')) },
  'where-select-for-await': { bodies: whereSelect('AsyncStream', loopWith('for await')), isAsync: true },
  'where-select-wasm': { bodies: whereSelect('Stream', toArray), engine: 'wasm' },
  'top-ten': { bodies: topTen('Stream'), hasSlowPeers: true },
  'top-ten-async': { bodies: topTen('AsyncStream'), hasSlowPeers: true, isAsync: true },
  'top-ten-wasm': { bodies: topTen('Stream'), hasSlowPeers: true, engine: 'wasm' },
  'group-by': { ...GROUPED, bodies: groupBy('Stream') },
  'group-by-async': { ...GROUPED, bodies: groupBy('AsyncStream'), isAsync: true },
  'group-by-wasm': { ...GROUPED, bodies: groupBy('Stream'), engine: 'wasm' },
};
