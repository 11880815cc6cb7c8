//! Prints the steps that a table runs itself as one statement, and the statements that load a table.
//!
//! A statement gives what the engine would give for the same rows. The printer therefore knows the type of each column
//! and the class of each literal, and where the engine would throw a `TypeError` it refuses. Values never come here:
//! the statement has parameters, which the host fills.

mod aggregates;
mod arithmetic;
mod comparisons;
mod conditions;
mod insert;
mod literals;
mod schema;
mod select;
mod top;
mod value;

pub use insert::{Load, insert};
pub use literals::{Binding, Class, Literal, Parameter};
pub use schema::{Column, Dialect, Table};
pub use select::select;

use serde::Serialize;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Statement {
    pub text: String,
    /// As the text names it.
    pub table: String,
    pub parameters: Vec<Parameter>,
    /// The field that each result column fills. There may be one more column, where SQL needs one.
    pub fields: Vec<String>,
    /// The result columns in which the text `NaN` stands for that number, which SQLite lacks.
    pub spelled: Vec<usize>,
    /// It computes a terminal: its one value is the result, and null stands for none.
    pub scalar: bool,
    /// In PostgreSQL, its order would be wrong if a column had lost its `NOT NULL`, and its rows would not show that.
    pub trusts_not_null: bool,
    /// The result columns in which a null does show that.
    pub null_witnesses: Vec<usize>,
    /// The chain keeps every row anyway, or there is at most one, so they need no cursor.
    pub whole: bool,
    /// The count that it gives no more rows than.
    pub limit: Option<Parameter>,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Refusal {
    UnknownField(String),
    Mistyped(String),
}

/// What the parts of one statement share.
struct Printer<'request> {
    dialect: Dialect,
    uncollated: bool,
    literals: &'request [Literal],
    /// By the numbers in the marks that stand for them until the statement is whole.
    parameters: Vec<Parameter>,
    /// With a number it makes a name that neither the table nor a column has.
    alias_prefix: String,
    aliases: usize,
    trusts_not_null: bool,
}

impl Printer<'_> {
    fn is_postgres(&self) -> bool {
        self.dialect == Dialect::Postgres
    }

    fn alias(&mut self) -> String {
        self.aliases += 1;
        format!("{}{}", self.alias_prefix, self.aliases)
    }
}

/// All user text reaches a statement through here. The facade has refused names with a NUL.
fn identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn list(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}
