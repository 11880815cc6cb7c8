export { postgres } from './postgres/database.js';
export type { PostgresPool } from './postgres/driver.js';
export { sqlite } from './sqlite/database.js';
export type { SqliteConnection } from './sqlite/driver.js';
export type { Database, IntoOptions, Row, TableName } from './types.js';
