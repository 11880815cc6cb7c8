// Leaves runs in several ways, and never ends its pool. No timer or borrowed connection may keep it alive.
import { postgres } from 'millrace/sql';
import pg from 'pg';

const settings = { ...JSON.parse(process.argv[2]), max: 1, allowExitOnIdle: true, query_timeout: 600_000 };
const db = postgres(new pg.Pool(settings));
const numbers = db.table('numbers');

await numbers.forEach(() => {});
await numbers.some(({ id }) => id === 5000);
await numbers.to(db.into('numbers')).catch(() => {});
await db
  .query('SELECT pg_sleep(5)')
  .withSignal(AbortSignal.timeout(20))
  .count()
  .catch(() => {});
console.log(await numbers.zip(numbers).take(2).count());
