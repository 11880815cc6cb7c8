import { programText } from '../../harness/program.mjs';
import { PACKAGE_DIRECTORY } from '../../harness/results.mjs';

const CONNECT = {
  postgres: `import pg from 'pg';
const connection = new pg.Pool({ ...JSON.parse(process.env.MILLRACE_BENCH_POSTGRES), allowExitOnIdle: true });`,
  sqlite: `import { DatabaseSync } from 'node:sqlite';
const connection = new DatabaseSync(process.env.MILLRACE_BENCH_SQLITE);`,
};

/** `body` sees `connection`, the name of its `table`, and the fields of `input`. */
export const contender = (dialect, name, role, { body, preamble, input }) => ({
  name,
  role,
  isNodeOnly: true,
  program: programText({
    preamble: [CONNECT[dialect], preamble],
    input: { table: "'orders_' + size", ...input },
    bodies: [body],
    isAsync: dialect === 'postgres' || body.includes('await '),
  }),
});

/** `body` sees `db` too. */
export const millrace = (dialect, parts) =>
  contender(dialect, 'millrace', 'subject', {
    ...parts,
    preamble: `import { Stream, agg, desc } from '${PACKAGE_DIRECTORY}/index.js';
import { ${dialect} } from '${PACKAGE_DIRECTORY}/sql.js';
const db = ${dialect}(connection);`,
  });
