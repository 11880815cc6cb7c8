// A user of SQLite, who has not installed pg-cursor.
import { sqlite } from 'millrace/sql';

globalThis.sqlite = sqlite;
