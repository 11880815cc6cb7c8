// The same plan over a table, and over an array of the table's rows.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { Stream } from 'millrace';
import { call, runPlan, withPlanInFailure } from '../support/plans.mjs';
import { randomPlan, randomRows } from '../support/plans-random.mjs';
import { Random } from '../support/random.mjs';
import { describeOnEachDatabase } from './databases.mjs';

const PLANS = Number(process.env.PLANS ?? 600);
const PLANS_A_TABLE = 50;
const TYPES = {
  sqlite: {
    whole: 'INTEGER',
    amount: 'REAL',
    price: 'NUMERIC',
    loose: '',
    city: 'TEXT',
    caseless: 'TEXT COLLATE NOCASE',
    note: 'DATETIME',
  },
  postgres: {
    whole: 'int8',
    amount: 'float8',
    price: 'numeric',
    loose: 'float4',
    city: 'text',
    caseless: 'char(3)',
    note: 'varchar(9)',
    placed: 'timestamptz',
    local: 'timestamp',
    paid: 'boolean',
  },
};
const KINDS = {
  city: 'text',
  caseless: 'text',
  note: 'text',
  placed: 'date',
  local: 'date',
  paid: 'boolean',
};
const VALUES = {
  number: [0, 1, 1, 2, 2, 3, 7, -1, -4, 0.5, 0.25, -2.5, 4096],
  text: ['', 'a', 'a', 'A', 'ab', 'B', '1', 'é', '%', '_', "a'", '"', '\\', 'a😀'],
  date: [0, 1, 1, 2, -1, 1.7e12].map((time) => new Date(time)),
  boolean: [true, false],
};
const NOT_FINITE = [NaN, Infinity, -Infinity];

/** A database may round a sum in its own way, and does not tell -0 from 0. */
const shown = (value) =>
  inspect(value, { depth: 5, maxArrayLength: null }).replace(/-?\d+(\.\d+)?(e[-+]\d+)?/g, (number) =>
    Number(Number(number).toFixed(6)).toPrecision(10),
  );

describeOnEachDatabase((context) => {
  const { dialect } = context;
  const types = TYPES[dialect];
  const columns = Object.keys(types).map((name) => ({ path: [name], kind: KINDS[name] ?? 'number' }));
  const literals = { ...VALUES, number: [...VALUES.number, 0.1, ...NOT_FINITE] };

  async function fillTable(random) {
    const rows = randomRows(random, random.pick([0, 1, 12, 30, 130]), { columns, values: VALUES });
    const filled = rows.map((row, id) => ({
      ...row,
      id,
      // SQLite would store a numeral in this column as a number.
      note: row.note === '1' ? '1st' : row.note,
      whole: row.whole && Math.round(row.whole),
      amount:
        dialect === 'postgres' && random.below(12) === 0 ? random.pick([0.1, ...NOT_FINITE]) : row.amount,
    }));
    const definitions = Object.entries(types).map(([name, type]) => `${name} ${type}`);
    await context.exec(`DROP TABLE IF EXISTS t; CREATE TABLE t (id integer PRIMARY KEY, ${definitions})`);
    await Stream.from(filled).to(context.db.into('t'));
    return context.db.table('t').orderBy('id').toArray();
  }

  test('random plans give what they give in memory', async () => {
    let items;
    for (let seed = 0; seed < PLANS; seed++) {
      const random = new Random(seed);
      if (seed % PLANS_A_TABLE === 0) items = await fillTable(random);
      const plan = randomPlan(random, { columns, values: literals });
      // The order of unsorted rows is the database's, so the plan sets one, or has a result without one.
      const needsNoOrder =
        /count|sum|average|min|max/.test(plan.terminal.method) &&
        plan.steps.every(({ method }) => !/take|drop|distinct|tap/.test(method));
      if (!needsNoOrder)
        plan.steps.unshift(call('orderBy', 'id'), call(...(seed % 2 ? ['drop', 0] : ['whereNotNull', 'id'])));
      await withPlanInFailure({ seed, items, plan }, async () => {
        const [actual, expected] = [
          await runPlan(context.db.table('t'), plan),
          await runPlan(Stream.from(items), plan),
        ];
        // A table refuses to sum text even where no row reaches the sum, and leaves out a sum that nothing reads.
        if (/needs (numbers|a number)/.test(`${expected.error} ${actual.error}`)) return;
        if (expected.error) return assert.equal(actual.error?.message, expected.error.message);
        assert.ifError(actual.error);
        if (needsNoOrder) assert.equal(shown(actual.result), shown(expected.result));
        else assert.equal(shown(actual), shown(expected));
      });
    }
  });
});
