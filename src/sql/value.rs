//! A piece of SQL that has a value, and how to read it as the number, text or date that JavaScript would get.

use super::literals::Binding;
use super::{Printer, Refusal, identifier};
use crate::plan::{Argument, Expr, Op};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Integer,
    Float,
    /// It arrives as the double nearest to its shortest spelling, which is not the double that it widens to.
    Single,
    Decimal,
    Text,
    Uuid,
    /// It arrives as text, but compares in a way of its own: an enum, a padded or a caseless string.
    Spelled,
    Boolean,
    Instant,
    Timestamp,
    Day,
    Json,
    Opaque,
    /// A column of SQLite whose declaration does not say what it holds.
    Dynamic,
    /// The table has not been looked at.
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Number,
    Text,
    Boolean,
    Date,
    Object,
    /// Whatever it is used as.
    Open,
}

#[derive(Clone, PartialEq)]
pub struct Value {
    /// It can stand as an operand without parentheses. A literal has none until its use is known.
    pub sql: String,
    pub kind: Type,
    /// The field that it comes from, for messages.
    pub field: String,
    pub nullable: bool,
    /// It is a column that an index may be sorted by.
    pub indexed: bool,
    pub literal: Option<Argument>,
    /// The position of its column, if rows of SQLite may hold values of any type there.
    pub loose: Option<usize>,
    /// SQLite gives NULL for NaN. Where that can happen, this condition says when the value is really null.
    pub null_when: Option<String>,
}

/// The `null_when` of a value whose NULL is always NaN.
pub const NEVER: &str = "1 = 0";

pub type Printed<T = Value> = Result<T, Refusal>;

impl Value {
    pub fn new(sql: String, kind: Type, field: &str) -> Self {
        Value {
            sql,
            kind,
            field: field.into(),
            nullable: true,
            indexed: false,
            literal: None,
            loose: None,
            null_when: None,
        }
    }

    pub fn column(name: &str, kind: Type) -> Self {
        Value::new(identifier(name), kind, name)
    }

    pub fn family(&self) -> Family {
        match self.kind {
            Type::Integer | Type::Float | Type::Single | Type::Decimal => Family::Number,
            Type::Text | Type::Uuid | Type::Spelled => Family::Text,
            Type::Boolean => Family::Boolean,
            Type::Instant | Type::Timestamp | Type::Day => Family::Date,
            Type::Json | Type::Opaque => Family::Object,
            Type::Dynamic | Type::Unknown => Family::Open,
        }
    }

    pub fn is_null(&self) -> String {
        match &self.null_when {
            Some(condition) => condition.clone(),
            None if self.kind == Type::Json => format!("({0} IS NULL OR {0}::text = 'null')", self.sql),
            None => format!("{} IS NULL", self.sql),
        }
    }

    /// The refusal of an operation that `needs` something else.
    pub fn mistyped(&self, op: Op, needs: &str) -> Refusal {
        let subject =
            if matches!(op, Op::Item | Op::Desc) { "A step".into() } else { format!("{}()", op.name()) };
        let lead = format!("{subject} on the field \"{}\"", self.field);
        Refusal::Mistyped(match self.family() {
            Family::Object => format!(
                "{lead} cannot run in the database, as the column holds JSON, arrays or other objects. Write it as \
                 a callback, or use db.query()."
            ),
            _ => format!("{lead} {needs}. Convert the values first."),
        })
    }
}

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Family::Number => "a number",
            Family::Text => "text",
            Family::Boolean => "a boolean",
            Family::Date => "a date",
            Family::Object | Family::Open => "an object",
        }
    }
}

/// The fields of the rows that a step meets.
pub type Fields = [(String, Value)];

impl Printer<'_> {
    pub fn value(&mut self, expr: &Expr, fields: &Fields) -> Printed {
        if let Some(name) = expr.column() {
            let found = fields.iter().find(|(field, _)| field == name).map(|(_, value)| value.clone());
            return Ok(found.unwrap_or_else(|| Value::column(name, Type::Unknown)));
        }
        let kind = match expr.op {
            Op::Number | Op::BigInt => Type::Float,
            Op::Text => Type::Text,
            Op::Boolean => Type::Boolean,
            Op::Date => Type::Instant,
            _ => return self.arithmetic(expr, fields),
        };
        Ok(Value { nullable: false, literal: Some(expr.argument), ..Value::new(String::new(), kind, "") })
    }

    /// In PostgreSQL, where it equals itself and is above every number.
    pub fn may_be_nan(&self, value: &Value) -> bool {
        self.is_postgres()
            && value.literal.is_none()
            && matches!(value.kind, Type::Float | Type::Single | Type::Decimal)
    }

    /// It keeps a column as it is where it can, so that an index still serves.
    pub fn number(&mut self, value: &Value) -> String {
        let sql = &value.sql;
        match value.kind {
            _ if let Some(literal) = value.literal => self.parameter(literal, Binding::Number, "float8"),
            Type::Single => format!("{sql}::text::float8"),
            Type::Boolean => format!("{sql}::int"),
            Type::Instant | Type::Timestamp | Type::Day => format!("floor(extract(epoch FROM {sql}) * 1000)"),
            _ => sql.clone(),
        }
    }

    pub fn text(&mut self, value: &Value) -> String {
        let sql = &value.sql;
        match value.kind {
            _ if let Some(literal) = value.literal => self.parameter(literal, Binding::Text, "text"),
            Type::Uuid => format!("{sql}::text"),
            // A cast would drop the padding that the driver keeps.
            Type::Spelled => format!("CASE WHEN {sql} IS NOT NULL THEN concat({sql}) END"),
            _ => sql.clone(),
        }
    }

    /// The value in a form that is equal, and ordered, where JavaScript's is.
    pub fn key(&mut self, op: Op, value: &Value) -> Printed {
        let (sql, kind) = match value.kind {
            Type::Json | Type::Opaque => return Err(value.mistyped(op, "")),
            Type::Spelled => (self.text(value), Type::Text),
            Type::Instant | Type::Timestamp => {
                (format!("date_trunc('milliseconds', {})", value.sql), value.kind)
            }
            Type::Text | Type::Dynamic if !self.is_postgres() && !self.uncollated => {
                (format!("{} COLLATE BINARY", value.sql), value.kind)
            }
            _ => return Ok(value.clone()),
        };
        Ok(Value { sql, kind, ..value.clone() })
    }

    /// For a loose value, the condition that it is not of the family, and an expression that then ends the statement
    /// with an error which the host knows. SQLite has no `RAISE` outside triggers, but quotes a bad JSON path.
    pub fn stray(&self, value: &Value, family: Family) -> Option<(String, String)> {
        let (column, sql) = (value.loose?, &value.sql);
        // Numbers sort before text.
        let condition = format!("{sql} {} 9e999", if family == Family::Text { "<=" } else { ">" });
        Some((condition, format!("json_extract('0', 'mistyped {column} ' || typeof({sql}))")))
    }

    /// Where SQLite would convert a stray value without a word, this fails.
    pub fn checked(&self, sql: String, value: &Value, family: Family) -> String {
        match self.stray(value, family) {
            Some((is_stray, fail)) => format!("CASE WHEN {is_stray} THEN {fail} ELSE {sql} END"),
            None => sql,
        }
    }
}
