//! Comparisons, and `isIn`. A column stays bare on its side wherever that is right, so that an index still serves.

use super::literals::{Binding, Class};
use super::value::{Family, Printed, Type, Value};
use super::{Printer, Refusal};
use crate::plan::{Argument, Op};

fn symbol(op: Op) -> &'static str {
    match op {
        Op::Eq => "=",
        Op::Ne => "<>",
        Op::Gt => ">",
        Op::Gte => ">=",
        Op::Lt => "<",
        _ => "<=",
    }
}

fn clash(op: Op, value: &Value, other: Family) -> Refusal {
    value.mistyped(op, &format!("cannot compare {} with {}", value.family().name(), other.name()))
}

/// In memory the 1 that SQLite gives is not `true`, so a match here would be lost once the step ran in the engine.
fn no_booleans(op: Op, value: &Value) -> Refusal {
    Refusal::Mistyped(format!(
        "{}() on the field \"{}\" got a boolean, but SQLite stores and gives 1 and 0. Compare with those.",
        op.name(),
        value.field
    ))
}

/// A load stores a date as text whatever the column's declaration, so a step with a date cannot trust that.
fn facing_dates(value: &Value) -> Value {
    Value { kind: if value.loose.is_some() { Type::Dynamic } else { value.kind }, ..value.clone() }
}

fn timestamp_cast(value: &Value) -> &'static str {
    if matches!(value.kind, Type::Timestamp | Type::Day) { "timestamp" } else { "timestamptz" }
}

impl Printer<'_> {
    /// Only the right side can be a literal.
    pub fn comparison(&mut self, op: Op, left: &Value, right: &Value) -> Printed<String> {
        let families = match (left.family(), right.family()) {
            (Family::Open, other) | (other, Family::Open) => (other, other),
            both => both,
        };
        let is_equality = matches!(op, Op::Eq | Op::Ne);
        let is_postgres = self.is_postgres();
        let left = &if right.family() == Family::Date { facing_dates(left) } else { left.clone() };
        let is_boolean = |value: &Value| value.family() == Family::Boolean;
        let sql = match families {
            _ if right.family() == Family::Object => return Err(right.mistyped(op, "")),
            (Family::Object, _) => return Err(left.mistyped(op, "")),
            (Family::Text, Family::Text) => self.compare_text(op, left, right)?,
            (Family::Text, _) | (_, Family::Text) => return Err(clash(op, left, right.family())),
            _ if self.class(right) == Some(Class::Nan) => return Ok(self.unless_null(&[left], op == Op::Ne)),
            _ if !is_postgres && is_equality && is_boolean(left) != is_boolean(right) => {
                return Err(no_booleans(op, left));
            }
            (Family::Open, _) if !is_postgres => format!("+{} {} +{}", left.sql, symbol(op), right.sql),
            (Family::Boolean, Family::Boolean) if is_postgres => {
                let other = right.literal.map(|literal| self.parameter(literal, Binding::Boolean, "boolean"));
                format!("{} {} {}", left.sql, symbol(op), other.as_ref().unwrap_or(&right.sql))
            }
            (Family::Boolean, _) | (_, Family::Boolean) if is_postgres && is_equality => {
                return Ok(self.unless_null(&[left, right], op == Op::Ne));
            }
            (Family::Date, Family::Date) if is_postgres && let Some(literal) = right.literal => {
                self.compare_date(op, left, literal)
            }
            _ => self.compare_numbers(op, left, right),
        };
        if families.0 == Family::Open {
            return Ok(sql);
        }
        let family = if families.0 == Family::Text { Family::Text } else { Family::Number };
        let passes = |ops: [Op; 2]| op == Op::Ne || ops.contains(&op);
        let (above, below) = (passes([Op::Gt, Op::Gte]), passes([Op::Lt, Op::Lte]));
        let (on_left, on_right) = if family == Family::Text { (below, above) } else { (above, below) };
        let sql = self.guarded(self.guarded(sql, left, family, on_left), right, family, on_right);
        Ok(self.with_nan(sql, &[left, right], op == Op::Ne))
    }

    /// `passes` says whether a stray value would satisfy the condition. In a column that is declared to be numeric, one
    /// that would not is left out as a null is, because looking for it would take a scan.
    fn guarded(&self, condition: String, value: &Value, family: Family, passes: bool) -> String {
        let check = self.checked("1".into(), value, family);
        match self.stray(value, family) {
            Some(_) if passes => format!("({condition} AND {check})"),
            Some((is_stray, _)) if value.kind == Type::Dynamic => {
                format!("({condition} OR {is_stray} AND {check})")
            }
            _ => condition,
        }
    }

    /// Gives the condition its result for NaN, where SQLite has NULL for that.
    pub fn with_nan(&self, condition: String, operands: &[&Value], result: bool) -> String {
        if operands.iter().all(|operand| operand.null_when.is_none()) {
            return condition;
        }
        format!("coalesce({condition}, {})", self.unless_null(operands, result))
    }

    pub fn unless_null(&self, operands: &[&Value], result: bool) -> String {
        format!(
            "CASE WHEN NOT {} THEN {} END",
            self.any_null(operands),
            if result { "1 = 1" } else { "1 = 0" }
        )
    }

    fn compare_text(&mut self, op: Op, left: &Value, right: &Value) -> Printed<String> {
        if left.kind == Type::Uuid
            && matches!(op, Op::Eq | Op::Ne)
            && let (Some(literal), Some(Class::Uuid)) = (right.literal, self.class(right))
        {
            return Ok(format!(
                "{} {} {}",
                left.sql,
                symbol(op),
                self.parameter(literal, Binding::Uuid, "uuid")
            ));
        }
        let may_be_numeral = self.class(right).is_none_or(|class| class == Class::Numeral);
        let (a, b) = (self.exact_text(left, may_be_numeral)?, self.text(right));
        Ok(format!("{a} {} {}{b}", symbol(op), if right.kind == Type::Dynamic { "+" } else { "" }))
    }

    /// The plus keeps SQLite from turning a numeral on the other side into a number.
    fn exact_text(&mut self, value: &Value, meets_numerals: bool) -> Printed<String> {
        if self.is_postgres() {
            return Ok(self.text(value));
        }
        let sign = if value.kind == Type::Dynamic && meets_numerals { "+" } else { "" };
        Ok(format!("{sign}{}", self.key(Op::Eq, value)?.sql))
    }

    /// A date stands for a whole millisecond of the database's finer times.
    fn compare_date(&mut self, op: Op, column: &Value, literal: Argument) -> String {
        let (sql, cast) = (&column.sql, timestamp_cast(column));
        let [from, until] =
            [Binding::Date, Binding::NextDate].map(|edge| self.parameter(literal, edge, cast));
        match op {
            Op::Eq => format!("({sql} >= {from} AND {sql} < {until})"),
            Op::Ne => format!("({sql} < {from} OR {sql} >= {until})"),
            Op::Gt => format!("{sql} >= {until}"),
            Op::Gte => format!("{sql} >= {from}"),
            Op::Lt => format!("{sql} < {from}"),
            _ => format!("{sql} < {until}"),
        }
    }

    /// The type that holds literals of these classes exactly, and that the column need not be converted to.
    fn number_cast(column: &Value, classes: &[Class]) -> &'static str {
        match column.kind {
            Type::Float | Type::Single => "float8",
            _ if classes.contains(&Class::Infinite) || classes.contains(&Class::Nan) => "float8",
            _ if classes.contains(&Class::Real) => "numeric",
            _ => "int8",
        }
    }

    fn compare_numbers(&mut self, op: Op, left: &Value, right: &Value) -> String {
        let a = self.number(left);
        let b = match right.literal {
            Some(literal) => {
                self.parameter(literal, Binding::Number, Self::number_cast(left, self.classes(literal)))
            }
            None => self.number(right),
        };
        let (left_nan, right_nan) = (self.may_be_nan(left), self.may_be_nan(right));
        let plain = |op| format!("{a} {} {b}", symbol(op));
        let unless_nan = |op, side: &Value, other: &Value| {
            // Beside a literal, the second test changes nothing but the estimated cost. That makes the planner look for
            // NaN last, in the rows that the other conditions have kept.
            let second = if other.literal.is_none() {
                format!("{} IS NULL", other.sql)
            } else {
                format!("{} < 0", side.sql)
            };
            format!("({} AND ({} <> 'NaN' OR {second}))", plain(op), side.sql)
        };
        match op {
            Op::Gt | Op::Gte if left_nan => unless_nan(op, left, right),
            Op::Lt | Op::Lte if right_nan => unless_nan(op, right, left),
            Op::Eq if left_nan && right_nan => unless_nan(op, left, right),
            Op::Ne if left_nan && right_nan => format!("NOT {}", unless_nan(Op::Eq, left, right)),
            _ => plain(op),
        }
    }

    pub fn membership(&mut self, value: &Value, list: Argument) -> Printed<String> {
        let classes = self.classes(list);
        let value = &if classes.contains(&Class::Date) { facing_dates(value) } else { value.clone() };
        if !self.is_postgres() && classes.contains(&Class::Boolean) && value.family() != Family::Boolean {
            return Err(no_booleans(Op::IsIn, value));
        }
        let is_text = |class: &Class| matches!(class, Class::Text | Class::Numeral | Class::Uuid);
        let has_text = classes.iter().any(is_text);
        let other =
            classes.iter().find(|class| !is_text(class) && **class != Class::Other).map(
                |class| match class {
                    Class::Boolean => Family::Boolean,
                    Class::Date => Family::Date,
                    _ => Family::Number,
                },
            );
        let family = match (value.family(), has_text, other) {
            (Family::Object, ..) => return Err(value.mistyped(Op::IsIn, "")),
            (_, false, None) => return Ok(self.unless_null(&[value], false)),
            (Family::Open, true, Some(_)) if !self.is_postgres() => {
                let [texts, numbers] =
                    [Binding::Text, Binding::Number].map(|form| self.among(list, form, ""));
                return Ok(format!("(+{0} COLLATE BINARY {texts} OR +{0} {numbers})", value.sql));
            }
            (Family::Open | Family::Text, true, _) => Family::Text,
            (Family::Text, false, Some(other)) => return Err(clash(Op::IsIn, value, other)),
            (_, _, None) => return Err(clash(Op::IsIn, value, Family::Text)),
            (Family::Open, _, Some(other)) => other,
            (family, ..) => family,
        };
        let (subject, binding, cast) = match family {
            Family::Text if value.kind == Type::Uuid => (value.sql.clone(), Binding::Uuid, "uuid"),
            Family::Text => {
                (self.exact_text(value, classes.contains(&Class::Numeral))?, Binding::Text, "text")
            }
            Family::Boolean if self.is_postgres() => (value.sql.clone(), Binding::Boolean, "boolean"),
            _ => (self.number(value), Binding::Number, Self::number_cast(value, classes)),
        };
        let test = format!("{subject} {}", self.among(list, binding, cast));
        let test = self.guarded(
            test,
            value,
            if has_text && other.is_none() { Family::Text } else { Family::Number },
            false,
        );
        // The host's list may be empty, and then both databases answer false even for null.
        let finds_nan = classes.contains(&Class::Nan);
        let may_be_empty = binding == Binding::Uuid
            || classes.len() > 1
            || finds_nan
            || other == Some(Family::Boolean)
            || family == Family::Boolean;
        let test = if may_be_empty { format!("({test} OR {} IS NULL AND NULL)", value.sql) } else { test };
        Ok(self.with_nan(test, &[value], finds_nan))
    }

    /// A list of any length is one parameter.
    fn among(&mut self, list: Argument, binding: Binding, cast: &str) -> String {
        let parameter = self.parameter(list, binding, cast);
        if self.is_postgres() {
            format!("= ANY({parameter}[])")
        } else {
            format!("IN (SELECT value FROM json_each({parameter}))")
        }
    }
}
