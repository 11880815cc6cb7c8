// The columns of tables. Looking them up costs several times what a short query does, so such a query is printed from
// the columns last seen, and travels with a check that they still hold.
import { tableOf } from '../database.js';
import type { KnownTable, Statement } from '../printer.js';
import type { Lease } from './connections.js';
import type { Answer } from './driver.js';
import { type Request, RoundTrip } from './round-trip.js';

const MOST_REMEMBERED = 1000;
/** The check does not cover indexes, which change no result. */
const REMEMBERED_MS = 1000;
const NO_SUCH_TABLE = '42P01';

/** A view may have the defaults and indexes of the table behind it, and a domain a default of its own. Domains can nest. */
const COLUMNS = `
  SELECT json_agg(json_build_array(
    attname, format_type(base, -1), NOT attnotnull, true,
    atthasdef OR attidentity <> '' OR base <> atttypid OR pg_relation_filenode(attrelid) IS NULL,
    pg_relation_filenode(attrelid) IS NULL
      OR EXISTS (SELECT FROM pg_catalog.pg_index WHERE indrelid = attrelid AND indkey[0] = attnum),
    base::int8
  ) ORDER BY attnum)
  FROM pg_catalog.pg_attribute, LATERAL (
    WITH RECURSIVE chain(base, depth) AS (
      SELECT atttypid, 0 UNION ALL
      SELECT (SELECT typbasetype FROM pg_catalog.pg_type WHERE oid = base), depth + 1 FROM chain WHERE base <> 0
    ) SELECT base FROM chain WHERE base <> 0 ORDER BY depth DESC LIMIT 1
  ) AS innermost
  WHERE attrelid = to_regclass(concat(quote_ident($1) || '.', quote_ident($2))) AND attnum > 0 AND NOT attisdropped`;
const NOT_NULL =
  'SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = $1::regclass AND attnotnull AND attnum > 0';

export interface Remembered {
  readonly table: KnownTable;
  /** Of its columns, as the server numbers them. */
  readonly types: readonly number[];
  readonly until: number;
}

export class Tables {
  private readonly remembered = new Map<string, Remembered>();

  recall(path: readonly string[]): Remembered | undefined {
    const remembered = this.remembered.get(path.join('\0'));
    return remembered !== undefined && performance.now() < remembered.until ? remembered : undefined;
  }

  async lookUp(lease: Lease, path: readonly string[]): Promise<KnownTable> {
    const { rows } = await lease.query(COLUMNS, [path.at(-2) ?? null, path.at(-1)]);
    const listing = rows[0]?.[0] ?? '[]';
    const table = tableOf('postgres', path, listing);
    if (this.remembered.size >= MOST_REMEMBERED) this.remembered.clear();
    const types = (JSON.parse(listing) as number[][]).map((column) => column.at(-1) as number);
    this.remembered.set(path.join('\0'), { table, types, until: performance.now() + REMEMBERED_MS });
    return table;
  }
}

/**
 * Undefined if the table is no longer as the statement expects. Describing it takes a lock that lasts until the
 * statement has run, so nothing changes in between.
 */
export async function answerIfUnchanged(
  lease: Lease,
  { table: { columns }, types }: Remembered,
  { text, table, trustsNotNull, nullWitnesses }: Statement,
  values: readonly string[],
): Promise<Answer | undefined> {
  const requests: Request[] = [{ text: `SELECT * FROM ${table}` }, { text, values }];
  if (trustsNotNull) requests.push({ text: NOT_NULL, values: [table] });
  const trip = new RoundTrip(requests);
  const isUnchanged = (): boolean => {
    const [described, answer, notNull] = trip.answers;
    return (
      described?.fields.length === columns.length &&
      !nullWitnesses.some((place) => answer?.rows.some((cells) => cells[place] === null)) &&
      columns.every(({ name, nullable }, index) => {
        const field = described.fields[index];
        const isTrusted = nullable || (notNull?.rows.some((row) => row[0] === name) ?? true);
        return field?.name === name && field.dataTypeID === types[index] && isTrusted;
      })
    );
  };
  try {
    await lease.ask(() => trip.send(lease.client));
  } catch (error) {
    const hasChanged =
      trip.answers.length > 0 ? !isUnchanged() : (error as { code?: string }).code === NO_SUCH_TABLE;
    if (!hasChanged) throw error;
  }
  return isUnchanged() ? trip.answers[1] : undefined;
}
