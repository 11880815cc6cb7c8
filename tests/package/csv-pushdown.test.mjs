import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agg, col, desc } from 'millrace';
import { parseCsv, readCsv } from 'millrace/io';
import { describeOnEachEngine } from '../support/engines.mjs';
import { applySteps } from '../support/plans.mjs';
import { assertPushdownChangesNothing, LENGTHS, seeds, TEXTS } from '../support/plans-pushdown.mjs';
import { AWKWARD_VALUES, randomPlan } from '../support/plans-random.mjs';
import { withoutOptimizer } from '../support/plans-settings.mjs';
import { Random } from '../support/random.mjs';

const TYPES = {
  amount: 'number',
  quantity: 'number',
  serial: 'bigint',
  city: 'string',
  placed: 'date',
  paid: 'boolean',
};
const COLUMNS = Object.entries(TYPES).map(([name, type]) => ({
  path: [name],
  kind: type === 'string' ? 'text' : type,
}));
const UNTYPED = { path: ['note'], kind: 'text' };
const CELL_TEXTS = [...TEXTS, 'a,b', 'a"b', '"'];
const LITERALS = { ...AWKWARD_VALUES, text: [...AWKWARD_VALUES.text, ...CELL_TEXTS] };
const CELLS = {
  ...AWKWARD_VALUES,
  number: AWKWARD_VALUES.number.filter((value) => !Number.isNaN(value)),
  date: AWKWARD_VALUES.date.filter((date) => !Number.isNaN(date.getTime())),
  text: CELL_TEXTS,
};

function spell(random, value) {
  if (value === null) return '';
  const text = value instanceof Date ? value.toISOString() : Object.is(value, -0) ? '-0' : String(value);
  return /[",]/.test(text) || random.below(6) === 0 ? `"${text.replaceAll('"', '""')}"` : text;
}

function spoil(random, cells) {
  const column = random.pick(['amount', 'serial', 'placed', 'paid', undefined]);
  if (column !== undefined) cells[Object.keys(TYPES).indexOf(column)] = 'unfit';
  else if (random.below(2) === 0) cells.push('surplus');
  else cells[3] = '"closed"early';
  return column;
}

function randomCase(seed) {
  const random = new Random(seed);
  const [mistakes, isFaulty] = [seed % 5 === 0, seed % 4 === 1];
  const lines = [[...Object.keys(TYPES), 'note'].join()];
  const items = random.list(random.pick(LENGTHS), () => {
    const row = {};
    for (const { path, kind } of COLUMNS) row[path[0]] = random.below(8) ? random.pick(CELLS[kind]) : null;
    row.note = random.pick(CELLS.text);
    const cells = Object.values(row).map((value) => spell(random, value));
    const isBad = isFaulty && lines.length > 1 && random.below(8) === 0;
    const item = isBad ? { badLine: lines.length + 1, column: spoil(random, cells) } : row;
    lines.push(cells.join());
    return item;
  });
  // A mistake with a column that is not in types has an error of its own, which an array cannot give.
  const columns = mistakes ? COLUMNS : [...COLUMNS, UNTYPED];
  return {
    seed,
    items,
    text: lines.join(random.pick(['\n', '\r\n'])),
    options: { types: TYPES, delimiter: ',', skipLines: 0 },
    skipsBadRecords: seed % 8 === 1,
    plan: randomPlan(random, { columns, values: LITERALS, mistakes, mostSteps: 4 }),
  };
}

const UNTIDY_CELLS = {
  amount: ['1', '2.5', ' 3 ', '', 'NA', '"1,5"', '"1,234"', '"1,234.5"', '1.234'],
  placed: ['2024-03-04', '2024-03-05 06:07', '', 'NA', '13/04/2024', '03/04/2024'],
  city: ['a', 'ab', '""', '', 'NA', ' a', '"a""b"', '"a\nb"'],
  note: ['a', 'B', '', 'NA', '1', '20', '5" nail'],
};

/** What such a text reads as depends on the cells before, so there is no array to compare with. */
function untidyCase(seed) {
  const random = new Random(seed);
  const names = Object.keys(UNTIDY_CELLS);
  const row = () => names.map((name) => random.pick(UNTIDY_CELLS[name])).join();
  const lines = random.list(random.pick(LENGTHS), () =>
    random.below(9) ? row() : random.pick(['', ',,,', '# "', 'a']),
  );
  const columns = [...COLUMNS, UNTYPED].filter(({ path }) => names.includes(path[0]));
  const types = { amount: 'number', placed: 'date' };
  return {
    seed,
    text: [names.join(), ...lines].join('\n'),
    options: { types, comment: '#', nulls: random.pick([[], ['NA']]), skipFooter: random.pick([0, 0, 2]) },
    skipsBadRecords: seed % 4 > 0,
    plan: randomPlan(random, { columns, values: LITERALS, mistakes: seed % 5 === 0, mostSteps: 4 }),
  };
}

const subjects = seeds.map(randomCase);

test('the random plans are often pushed down, and often in part', () => {
  const plans = subjects.map(({ text, options, plan }) =>
    applySteps(parseCsv(text, options), plan.steps).explain(),
  );
  const pushed = plans.filter((plan) => plan.includes('pushed down into'));
  assert.ok(pushed.length > plans.length / 3);
  assert.ok(pushed.filter((plan) => plan.includes('not pushed down')).length > plans.length / 10);
});

describeOnEachEngine(() => {
  test('random plans give what they give on an array, with pushdown and without', () =>
    assertPushdownChangesNothing(subjects, parseCsv, readCsv));

  test('random plans on untidy text give the same with pushdown and without', () =>
    assertPushdownChangesNothing(seeds.map(untidyCase), parseCsv, readCsv));

  for (const [setting, under] of Object.entries({ with: (run) => run(), without: withoutOptimizer })) {
    const check = (title, run) => test(`${title}, ${setting} pushdown`, () => under(run));
    const orders = (text) => parseCsv(`city,amount\n${text}`, { types: { amount: 'number' } });

    check('a bad cell shows although its row is dropped or its column is unused', () => {
      const stream = orders('Kiel,1\nUlm,lots\nKiel,2');
      for (const chain of [stream, stream.where('city', 'Kiel'), stream.select('city'), stream.drop(2)]) {
        assert.throws(() => chain.count(), { code: 'PARSE_ERROR', line: 3, column: 'amount' });
      }
    });

    check('a bad row that is never reached is no error', () => {
      for (const bad of ['Ulm,lots', 'Ulm,1,2', '"Ulm']) {
        const stream = orders(`Bonn,5\nKiel,1\n${bad}`);
        assert.equal(stream.take(2).sum('amount'), 6);
        assert.deepEqual(stream.where('city', 'Kiel').first(), { city: 'Kiel', amount: 1 });
      }
    });

    check('an empty cell without a type is text, and null only to whereNull', () => {
      const stream = orders(',1\nKiel,2\n"",4');
      assert.equal(stream.whereNull('city').sum('amount'), 5);
      assert.equal(stream.whereNotNull('city').sum('amount'), 2);
      assert.equal(stream.where('city', '').sum('amount'), 5);
      assert.equal(
        stream
          .tap(() => {})
          .where(col('city').isNull())
          .sum('amount'),
        5,
      );
      assert.deepEqual(stream.groupBy('city', { rows: agg.count() }).first(), { city: '', rows: 2 });
    });

    check('a cell in nulls matches no comparison', () => {
      const stream = parseCsv('city,id\nNA,a\nKiel,b', { nulls: ['NA'] });
      for (const condition of [col('city').ne('Ulm'), col('city').contains(''), col('city').eq('NA').not()]) {
        assert.deepEqual(stream.where(condition).toArray(), [{ city: 'Kiel', id: 'b' }]);
      }
    });

    check('an unknown field lists the columns', () => {
      const stream = orders('Kiel,1');
      for (const chain of [stream.where('town', 'Kiel'), stream.select('town'), stream.orderBy('town')]) {
        assert.throws(() => chain.toArray(), { code: 'UNKNOWN_FIELD', message: /"town".*"city", "amount"/ });
      }
    });

    check('numbers that are not in types are never ordered or summed as text', () => {
      const stream = parseCsv('id,cost\na,983\nb,7043545');
      for (const run of [
        () => stream.max('cost'),
        () => stream.sum('cost'),
        () => stream.orderBy(desc('cost')).first(),
        () => stream.where('cost', '>', 1000).count(),
        () => stream.where('cost', '>', '1000').count(),
        () => stream.groupBy('id', { most: agg.max('cost') }).count(),
      ]) {
        assert.throws(run, { code: 'UNTYPED_COLUMN', message: /"cost".*types/ });
      }
      assert.equal(parseCsv('cost\n983\n7043545', { types: { cost: 'string' } }).max('cost'), '983');
    });

    check('a function in types sees each row that is reached, and no other', () => {
      const seen = [];
      const stream = parseCsv('id,n\na,1\nb,2\nc,3', { types: { n: (cell) => seen.push(cell) } });
      assert.deepEqual(stream.where('id', 'b').select('id').first(), { id: 'b' });
      assert.deepEqual(seen, ['1', '2']);
    });

    check('0 and -0 are one group, and so are the nulls', () => {
      const groups = orders('a,-0\nb,\nc,0\nd,').groupBy('amount', { rows: agg.count() });
      assert.deepEqual(groups.map(({ rows }) => rows).toArray(), [2, 2]);
    });

    check('more groups than fit a batch keep their order', () => {
      const names = Array.from({ length: 5000 }, (_, index) => `é${(index * 7919) % 5000}`);
      const groups = orders([...names, ...names].join(',1\n').concat(',1')).groupBy('city', {
        total: agg.sum('amount'),
      });
      assert.deepEqual(
        groups.toArray(),
        names.map((city) => ({ city, total: 2 })),
      );
    });
  }
});
