//! A table as its database describes it.

use super::value::{Type, Value};
use super::{identifier, list};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Sqlite,
    Postgres,
}

#[derive(Deserialize)]
pub struct Table {
    pub dialect: Dialect,
    /// Its name, after that of its schema if one was given.
    pub path: Vec<String>,
    /// None where the database may not be asked, as in `explain()`.
    pub columns: Option<Vec<Column>>,
    /// No column of this SQLite table has a collation. Saying so in a `GROUP BY` would slow it.
    #[serde(default)]
    pub uncollated: bool,
}

#[derive(Clone, Deserialize)]
pub struct Column {
    pub name: String,
    /// In SQLite as it was declared. In PostgreSQL as `format_type` spells it, without a length or a domain.
    #[serde(rename = "type")]
    pub declared: String,
    pub nullable: bool,
    /// Whether the database keeps values of other types out.
    pub strict: bool,
    /// Whether an index may begin with it. Only speed depends on that.
    pub indexed: bool,
}

impl Table {
    pub(super) fn quoted(&self) -> String {
        list(self.path.iter().map(|name| identifier(name)), ".")
    }
}

impl Column {
    pub(super) fn value(&self, dialect: Dialect, index: usize) -> Value {
        let kind = match dialect {
            Dialect::Sqlite => sqlite_type(&self.declared.to_ascii_uppercase()),
            Dialect::Postgres => postgres_type(&self.declared),
        };
        let holds_any = kind == Type::Dynamic || !self.strict && kind != Type::Text;
        Value {
            nullable: self.nullable,
            indexed: self.indexed,
            loose: holds_any.then_some(index),
            ..Value::column(&self.name, kind)
        }
    }
}

/// SQLite's rules of affinity. A type that they do not know, such as `DATETIME`, often holds text.
fn sqlite_type(declared: &str) -> Type {
    let has = |parts: &[&str]| parts.iter().any(|part| declared.contains(part));
    if has(&["INT"]) {
        Type::Integer
    } else if has(&["CHAR", "CLOB", "TEXT"]) {
        Type::Text
    } else if has(&["REAL", "FLOA", "DOUB"]) {
        Type::Float
    } else if has(&["NUMERIC", "DECIMAL"]) {
        Type::Decimal
    } else {
        Type::Dynamic
    }
}

fn postgres_type(declared: &str) -> Type {
    match declared {
        "smallint" | "integer" | "bigint" => Type::Integer,
        "double precision" => Type::Float,
        "real" => Type::Single,
        "numeric" => Type::Decimal,
        "text" | "character varying" | "name" => Type::Text,
        "uuid" => Type::Uuid,
        "boolean" => Type::Boolean,
        "timestamp with time zone" => Type::Instant,
        "timestamp without time zone" => Type::Timestamp,
        "date" => Type::Day,
        "json" | "jsonb" => Type::Json,
        // The driver makes objects or numbers of these, and leaves all others as text.
        "bytea" | "interval" | "point" | "circle" | "oid" => Type::Opaque,
        _ if declared.ends_with("[]") => Type::Opaque,
        _ => Type::Spelled,
    }
}
