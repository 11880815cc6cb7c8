// Neither driver has types here: pg ships none, and those of Node 20 lack node:sqlite.
declare module 'pg';
declare module 'node:sqlite';

// What the JSDoc examples of millrace/sql take as given.
declare const pg: typeof import('pg');
declare const DatabaseSync: typeof import('node:sqlite').DatabaseSync;
declare const db: import('millrace/sql').Database<'async'>;
