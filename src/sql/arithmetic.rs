//! Arithmetic on doubles, as JavaScript does it: integers divide to fractions, and dividing by zero is no error.

use super::literals::Class;
use super::value::{Family, Fields, Printed, Type, Value};
use super::{Printer, list};
use crate::plan::{Expr, Op};

/// Such an expression names its operands more than once, and may do so in a subquery.
pub fn divides(expr: &Expr) -> bool {
    expr.contains(&|part| matches!(part.op, Op::Div | Op::Mod))
}

impl Printer<'_> {
    pub fn arithmetic(&mut self, expr: &Expr, fields: &Fields) -> Printed {
        let (left, right) = (self.value(expr.operand(0), fields)?, self.value(expr.operand(1), fields)?);
        let (a, b) = (self.double(expr.op, &left, &left)?, self.double(expr.op, &right, &left)?);
        let is_ordinary = matches!(self.class(&right), Some(Class::Integer | Class::Real));
        let sql = match expr.op {
            Op::Add => format!("({a} + {b})"),
            Op::Sub => format!("({a} - {b})"),
            Op::Mul => format!("({a} * {b})"),
            Op::Div if is_ordinary => format!("({a} / {b})"),
            Op::Mod if !self.is_postgres() => format!("mod({a}, {b})"),
            _ if expr.operands.iter().any(divides) => {
                // Naming the operands keeps the text linear. The offset keeps the planner from pasting them in again.
                let names = [self.alias(), self.alias(), self.alias()];
                let body = self.quotient(expr.op, &names[0], &names[1]);
                let fence = if self.is_postgres() { "OFFSET 0" } else { "LIMIT 1 OFFSET 0" };
                format!(
                    "(SELECT {body} FROM (SELECT {a} AS {}, {b} AS {} {fence}) AS {})",
                    names[0], names[1], names[2]
                )
            }
            op => self.quotient(op, &a, &b),
        };
        let makes_nan = matches!(self.class(&right), Some(Class::Nan | Class::Infinite))
            || matches!(expr.op, Op::Div | Op::Mod) && !is_ordinary
            || left.null_when.is_some()
            || right.null_when.is_some();
        let null_when = (makes_nan && !self.is_postgres()).then(|| self.any_null(&[&left, &right]));
        let kind = if left.kind == Type::Unknown { Type::Unknown } else { Type::Float };
        Ok(Value {
            nullable: left.nullable || right.nullable,
            null_when,
            ..Value::new(sql, kind, &left.field)
        })
    }

    pub fn any_null(&self, values: &[&Value]) -> String {
        let tests = values.iter().filter(|value| value.literal.is_none()).map(|value| value.is_null());
        format!("({})", list(tests, " OR "))
    }

    /// `subject` has the field to name where the operand is a literal.
    fn double(&mut self, op: Op, operand: &Value, subject: &Value) -> Printed<String> {
        let family = operand.family();
        if matches!(family, Family::Text | Family::Object) || family == Family::Date && op == Op::Add {
            let blamed = if operand.literal.is_some() { subject } else { operand };
            return Err(blamed.mistyped(op, &format!("needs numbers, but met {}", family.name())));
        }
        let number = self.number(operand);
        let number = self.checked(number, operand, Family::Number);
        let is_double = operand.literal.is_some() || operand.kind == Type::Float && operand.loose.is_none();
        Ok(match self.is_postgres() {
            _ if is_double => number,
            true => format!("{number}::float8"),
            false => format!("CAST({number} AS REAL)"),
        })
    }

    fn quotient(&self, op: Op, a: &str, b: &str) -> String {
        let infinity = if self.is_postgres() { "'Infinity'" } else { "9e999" };
        if op == Op::Div {
            // The angle has the sign of a zero.
            return format!("CASE WHEN {b} = 0 THEN {a} * (atan2({b}, -1) * {infinity}) ELSE {a} / {b} END");
        }
        // PostgreSQL has no remainder of doubles. Scaled by powers of two, both are integers, whose remainder is exact.
        let scale = |x: &str| format!("(floor(ln(abs({x})) / ln(2)) - 54)");
        let whole = |x: &str| format!("(abs({x}) / 2 ^ {})::int8", scale(x));
        format!(
            "CASE WHEN {a} IS NULL OR {b} IS NULL THEN NULL \
             WHEN {b} = 0 OR {b} = 'NaN' OR abs({a}) >= {infinity} THEN 'NaN' \
             WHEN abs({b}) = {infinity} OR abs({a}) < abs({b}) THEN {a} \
             ELSE sign({a}) * ({} * 2::numeric ^ ({} - {})::int % {})::float8 * 2 ^ {} END",
            whole(a),
            scale(a),
            scale(b),
            whole(b),
            scale(b),
        )
    }

    /// The remainder of integers, where it is only compared and so may lose the sign of a zero.
    pub fn compared(&mut self, expr: &Expr, fields: &Fields) -> Printed {
        if expr.op == Op::Mod && self.is_postgres() && expr.operand(0).column().is_some() {
            let (left, right) = (self.value(expr.operand(0), fields)?, self.value(expr.operand(1), fields)?);
            if matches!(left.kind, Type::Integer | Type::Unknown)
                && let (Some(literal), Some(Class::Integer)) = (right.literal, self.class(&right))
            {
                let divisor = self.parameter(literal, super::Binding::Number, "int8");
                return Ok(Value { sql: format!("({} % {divisor})", left.sql), ..left });
            }
        }
        self.value(expr, fields)
    }
}
