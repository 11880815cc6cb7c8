//! The statistics, with the results of src/terminals/fold.rs.

use super::Printer;
use super::value::{Family, Fields, NEVER, Printed, Type, Value};
use crate::plan::{Expr, Op};

impl Printer<'_> {
    pub fn aggregate(&mut self, op: Op, key: &Expr, fields: &Fields) -> Printed {
        if op == Op::Count {
            return Ok(Value { nullable: false, ..Value::new("count(*)".into(), Type::Integer, "") });
        }
        let value = self.value(key, fields)?;
        let result = match op {
            Op::Sum | Op::Average => self.total(op, &value)?,
            _ => self.extreme(op, &value)?,
        };
        let Some(null_when) = &value.null_when else { return Ok(result) };
        // SQLite would skip a NaN as a null, whereas one decides the result.
        let present = format!("count(nullif({null_when}, 1))");
        Ok(Value {
            sql: format!("CASE WHEN count({}) = {present} THEN {} END", value.sql, result.sql),
            null_when: Some(if op == Op::Sum { NEVER.into() } else { format!("{present} = 0") }),
            ..result
        })
    }

    fn total(&mut self, op: Op, value: &Value) -> Printed {
        let family = value.family();
        if !matches!(family, Family::Number | Family::Open) {
            return Err(value.mistyped(op, &format!("needs numbers, but met {}", family.name())));
        }
        let number = self.number(value);
        let number = self.checked(number, value, Family::Number);
        let kind = match value.kind {
            Type::Single | Type::Dynamic => Type::Float,
            Type::Integer | Type::Decimal if op == Op::Average => Type::Float,
            kind => kind,
        };
        let sql = match (op, self.is_postgres()) {
            (Op::Sum, false) if value.kind == Type::Float => format!("total({number})"),
            // Integers add up exactly in `sum`, which is also NULL for no rows.
            (Op::Sum, false) if value.kind != Type::Integer => {
                format!("CASE count({}) WHEN 0 THEN 0 ELSE sum({number}) END", value.sql)
            }
            (Op::Sum, _) => format!("coalesce(sum({number}), 0)"),
            // Its own average is rounded twice, and overflows sooner.
            (_, true) => format!("(sum({number})::float8 / count({number}))"),
            (_, false) => format!("avg({number})"),
        };
        // Both infinities add up to NaN.
        let null_when = (!self.is_postgres() && value.kind != Type::Integer)
            .then(|| if op == Op::Sum { NEVER.into() } else { format!("count({}) = 0", value.sql) });
        Ok(Value { nullable: op != Op::Sum, null_when, ..Value::new(sql, kind, &value.field) })
    }

    fn extreme(&mut self, op: Op, value: &Value) -> Printed {
        let function = if op == Op::Min { "min" } else { "max" };
        let (sql, kind) = match value.kind {
            Type::Boolean => {
                (format!("bool_{}({})", if op == Op::Min { "and" } else { "or" }, value.sql), value.kind)
            }
            Type::Uuid | Type::Spelled => (format!("{function}({})", self.text(value)), Type::Text),
            _ if op == Op::Min && self.may_be_nan(value) => {
                (format!("CASE WHEN max({0}) = 'NaN' THEN 'NaN' ELSE min({0}) END", value.sql), value.kind)
            }
            _ => (format!("{function}({})", self.sort_key(op, value)?), value.kind),
        };
        let result = Value { sql, kind, nullable: true, null_when: None, ..value.clone() };
        if op == Op::Max && result.family() == Family::Number {
            // Text sorts after every number.
            let sql = self.checked(result.sql.clone(), &result, Family::Number);
            return Ok(Value { sql, loose: None, ..result });
        }
        Ok(result)
    }

    /// Times stay as fine as they are, which keeps their order and their index.
    pub fn sort_key(&mut self, op: Op, value: &Value) -> Printed<String> {
        Ok(if value.family() == Family::Date { value.sql.clone() } else { self.key(op, value)?.sql })
    }
}
