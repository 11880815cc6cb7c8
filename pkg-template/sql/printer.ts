// The module that prints statements, and a cache of what it has printed.
import { BoundedCache } from '../engine/bounded-cache.js';
import { WasmModule } from '../engine/module.js';
import { ARGUMENT, type Plan, type PlanExpr } from '../engine/plan.js';
import type { Query } from '../engine/query.js';
import { MillraceError } from '../errors.js';
import { encoded, instantiate } from '../generated/sql.js';
import { classesOf, type Parameter } from './literals.js';

/** src/sql/schema.rs */
export interface Column {
  readonly name: string;
  readonly type: string;
  readonly nullable: boolean;
  readonly strict: boolean;
  readonly indexed: boolean;
  /** Leaving it out of an insert is not the same as giving null. */
  readonly hasDefault: boolean;
}

export interface Table {
  readonly dialect: 'sqlite' | 'postgres';
  readonly path: readonly string[];
  readonly columns?: readonly Column[];
  readonly uncollated?: boolean;
  /** Equal for equal tables. */
  readonly signature: string;
}

export type KnownTable = Table & { readonly columns: readonly Column[] };

/** src/sql/mod.rs */
export interface Statement {
  readonly text: string;
  readonly table: string;
  readonly parameters: readonly Parameter[];
  readonly fields: readonly string[];
  readonly spelled: readonly number[];
  readonly scalar: boolean;
  readonly trustsNotNull: boolean;
  readonly nullWitnesses: readonly number[];
  readonly whole: boolean;
  readonly limit: Parameter | undefined;
}

type Refusal = { unknownField: string } | { mistyped: string };

interface KnownPlan {
  readonly id: number;
  readonly places: PlanExpr['argument'][];
  /** Most runs are like the one before, and are spared hashing a table's whole signature. */
  latest?: { table: Table; kinds: string; statement: Statement };
}

/** src/bindings/sql.rs */
interface Exports {
  select(plan: Plan, table: Table, literals: object[]): { Ok: Statement } | { Err: Refusal };
  unknownField(plan: Plan, fields: readonly string[]): string | undefined;
  insert(
    table: Table,
    load: { columns: readonly Column[]; upsertOn: readonly string[]; rows: number },
  ): string;
}

const printer = /* @__PURE__ */ new WasmModule<Exports>({ encoded, instantiate });
const statements = /* @__PURE__ */ new BoundedCache<Statement>();
const plans = /* @__PURE__ */ new WeakMap<Plan, KnownPlan>();
let planCount = 0;

function literalsIn({ op, argument, operands }: PlanExpr): PlanExpr['argument'][] {
  return ARGUMENT.test(op) ? [argument] : operands.flatMap(literalsIn);
}

export function statementOf({ plan, argument }: Query, table: Table): Statement {
  let known = plans.get(plan);
  if (known === undefined) {
    known = { id: planCount++, places: plan.steps.flatMap(({ keys }) => keys.flatMap(literalsIn)) };
    plans.set(plan, known);
  }
  const { id, places, latest } = known;
  const classes = places.map(({ position, slot }) => classesOf(argument(position, slot)));
  const kinds = classes.join(' ');
  if (latest?.table === table && latest.kinds === kinds) return latest.statement;
  const statement = statements.get(`${id} ${kinds} ${table.signature}`, () => {
    const literals = places.map((place, index) => ({ argument: place, classes: classes[index] }));
    const printed = printer.use((exports) => exports.select(plan, table, literals));
    if ('Ok' in printed) return printed.Ok;
    if ('mistyped' in printed.Err) throw new TypeError(printed.Err.mistyped);
    throw new MillraceError('UNKNOWN_FIELD', printed.Err.unknownField);
  });
  known.latest = { table, kinds, statement };
  return statement;
}

/** For a statement of the user's own. */
export function checkFields({ plan }: Query, fields: readonly string[]): void {
  if (plan.steps.every(({ keys }) => keys.length === 0)) return;
  const problem = printer.use((exports) => exports.unknownField(plan, fields));
  if (problem !== undefined) throw new MillraceError('UNKNOWN_FIELD', problem);
}

export function insertOf(
  table: Table,
  columns: readonly Column[],
  upsertOn: readonly string[],
  rows: number,
): string {
  return printer.use((exports) => exports.insert(table, { columns, upsertOn, rows }));
}
