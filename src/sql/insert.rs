//! The statement that adds a batch of rows to a table.

use super::{Column, Dialect, Table, identifier, list};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Load {
    /// Those that the rows have values for.
    pub columns: Vec<Column>,
    pub upsert_on: Vec<String>,
    pub rows: usize,
}

/// SQLite gets a parameter for each cell, row by row. PostgreSQL gets an array for each column, which it parses several
/// times faster, and so never comes near its limit on parameters.
pub fn insert(table: &Table, load: &Load) -> String {
    let Load { columns, upsert_on, rows } = load;
    let names = || columns.iter().map(|column| identifier(&column.name));
    let values = match table.dialect {
        _ if columns.is_empty() => return format!("INSERT INTO {} DEFAULT VALUES", table.quoted()),
        Dialect::Sqlite => {
            let row = format!("({})", vec!["?"; columns.len()].join(", "));
            format!("VALUES {}", vec![row; *rows].join(", "))
        }
        Dialect::Postgres => format!("SELECT {}", list(columns.iter().zip(1..).map(unnested), ", ")),
    };
    let statement = format!("INSERT INTO {} ({}) {values}", table.quoted(), list(names(), ", "));
    if upsert_on.is_empty() {
        return statement;
    }
    let keys: Vec<String> = upsert_on.iter().map(|key| identifier(key)).collect();
    let updates = list(
        names().filter(|name| !keys.contains(name)).map(|name| format!("{name} = excluded.{name}")),
        ", ",
    );
    let action = if updates.is_empty() { "NOTHING".into() } else { format!("UPDATE SET {updates}") };
    format!("{statement} ON CONFLICT ({}) DO {action}", keys.join(", "))
}

/// The type is the server's own spelling, quotes included. An array of arrays would come apart, so those go as text.
fn unnested((column, number): (&Column, usize)) -> String {
    match column.declared.as_str() {
        declared if declared.ends_with("[]") || declared == "box" => {
            format!("unnest(${number}::text[])::{declared}")
        }
        declared => format!("unnest(${number}::{declared}[])"),
    }
}
