//! Conditions. SQL's true, false and null are the engine's.

use super::literals::Binding;
use super::value::{Family, Fields, Printed, Value};
use super::{Printer, list};
use crate::plan::{Expr, Op};

impl Printer<'_> {
    /// The result can stand beside `AND` without parentheses.
    pub fn condition(&mut self, expr: &Expr, fields: &Fields) -> Printed<String> {
        let mut operand = |index| self.compared(expr.operand(index), fields);
        match expr.op {
            Op::And | Op::Or => {
                let parts: Printed<Vec<_>> =
                    connected(expr, expr.op).into_iter().map(|part| self.condition(part, fields)).collect();
                Ok(format!("({})", list(parts?, if expr.op == Op::And { " AND " } else { " OR " })))
            }
            Op::Not => Ok(format!("NOT {}", self.condition(expr.operand(0), fields)?)),
            Op::IsNull => Ok(operand(0)?.is_null()),
            Op::IsIn => {
                let value = operand(0)?;
                self.membership(&value, expr.operand(1).argument)
            }
            Op::Eq | Op::Ne | Op::Gt | Op::Gte | Op::Lt | Op::Lte => {
                let (left, right) = (operand(0)?, operand(1)?);
                self.comparison(expr.op, &left, &right)
            }
            Op::StartsWith | Op::EndsWith | Op::Contains => {
                let (text, part) = (operand(0)?, operand(1)?);
                self.search(expr.op, &text, &part)
            }
            _ => {
                let value = self.compared(expr, fields)?;
                self.truth(&value)
            }
        }
    }

    /// Unlike `LIKE`, these know no wildcards and mind the case.
    fn search(&mut self, op: Op, text: &Value, part: &Value) -> Printed<String> {
        let mut text_of = |value: &Value| match value.family() {
            Family::Text | Family::Open => {
                let sql = self.text(value);
                Ok(self.checked(sql, value, Family::Text))
            }
            family => {
                let blamed = if value.literal.is_some() { text } else { value };
                Err(blamed.mistyped(op, &format!("needs text, but met {}", family.name())))
            }
        };
        let (a, b) = (text_of(text)?, text_of(part)?);
        Ok(match (op, self.is_postgres()) {
            (Op::StartsWith, true) => format!("starts_with({a}, {b})"),
            (Op::EndsWith, true) => format!("right({a}, length({b})) = {b}"),
            (_, true) => format!("strpos({a}, {b}) > 0"),
            (Op::StartsWith, false) => format!("instr({a}, {b}) = 1"),
            (Op::EndsWith, false) => {
                format!("substr({a}, length({a}) - length({b}) + 1) = {b} COLLATE BINARY")
            }
            (_, false) => format!("instr({a}, {b}) > 0"),
        })
    }

    /// JavaScript's truthiness.
    fn truth(&mut self, value: &Value) -> Printed<String> {
        let sql = &value.sql;
        Ok(match (value.family(), value.literal) {
            (Family::Object, _) => return Err(value.mistyped(Op::Item, "")),
            (_, Some(literal)) => self.parameter(literal, Binding::Truth, "boolean"),
            (Family::Boolean, _) => sql.clone(),
            (Family::Date, _) => self.unless_null(&[value], true),
            (Family::Text, _) => format!("length({}) > 0", self.text(value)),
            (Family::Open, _) if self.is_postgres() => sql.clone(),
            _ if self.may_be_nan(value) => format!("{sql} NOT IN (0, 'NaN')"),
            _ if value.loose.is_some() => format!("+{sql} NOT IN (0, '')"),
            _ => self.with_nan(format!("{sql} <> 0"), &[value], false),
        })
    }
}

/// Flat, because the databases' parsers nest less deeply than an expression may.
fn connected(expr: &Expr, op: Op) -> Vec<&Expr> {
    if expr.op == op {
        expr.operands.iter().flat_map(|part| connected(part, op)).collect()
    } else {
        vec![expr]
    }
}
