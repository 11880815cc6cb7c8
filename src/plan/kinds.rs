//! What a source knows of its values' types. It is only given steps that cannot fail on those, so every error about a
//! type comes from the engine.

use super::names::named_enum;
use super::{Expr, Op, Step};
use alloc::{string::String, vec::Vec};

named_enum! {
    pub enum Kind {
        Text = "string",
        Number = "number",
        BigInt = "bigint",
        Boolean = "boolean",
        Date = "date",
        /// Made by the user's function, or by a test.
        Other = "other",
    }
}

#[derive(Clone, Default)]
pub struct Kinds {
    /// Each item is text, and has no fields. Otherwise it is a row whose fields are text, except for the `typed` ones.
    pub bare: bool,
    pub typed: Vec<(String, Kind)>,
}

impl Kinds {
    pub fn of_column(&self, name: &str) -> Option<Kind> {
        self.typed.iter().find(|(typed, _)| typed == name).map(|(_, kind)| *kind)
    }

    /// `Other` for a condition, and `None` for what a source does not compute.
    pub fn of(&self, expr: &Expr) -> Option<Kind> {
        if let Some(name) = expr.column() {
            let kind = self.of_column(name).unwrap_or(Kind::Text);
            return (!self.bare && !matches!(kind, Kind::BigInt | Kind::Other)).then_some(kind);
        }
        let value = |index| self.of(expr.operand(index)).filter(|kind| *kind != Kind::Other);
        let both = || value(0).filter(|kind| Some(*kind) == value(1));
        match expr.op {
            Op::Item => self.bare.then_some(Kind::Text),
            Op::Text => Some(Kind::Text),
            Op::Number => Some(Kind::Number),
            Op::Boolean => Some(Kind::Boolean),
            Op::Date => Some(Kind::Date),
            Op::List => [("text", Kind::Text), ("number", Kind::Number), ("date", Kind::Date)]
                .into_iter()
                .find_map(|(name, kind)| (expr.name == name).then_some(kind)),
            Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Mod => both().filter(|kind| *kind == Kind::Number),
            Op::Eq | Op::Ne | Op::Gt | Op::Gte | Op::Lt | Op::Lte | Op::IsIn => both().and(Some(Kind::Other)),
            Op::StartsWith | Op::EndsWith | Op::Contains => (both()? == Kind::Text).then_some(Kind::Other),
            Op::IsNull => value(0).and(Some(Kind::Other)),
            Op::And | Op::Or | Op::Not => {
                expr.operands.iter().all(|operand| self.is_condition(operand)).then_some(Kind::Other)
            }
            _ => None,
        }
    }

    fn is_condition(&self, expr: &Expr) -> bool {
        matches!(self.of(expr), Some(Kind::Other | Kind::Boolean | Kind::Number))
    }

    fn has_statistic(&self, statistic: Op, key: &Expr) -> bool {
        match self.of(key) {
            Some(Kind::Number) => true,
            Some(Kind::Date) => matches!(statistic, Op::Min | Op::Max),
            _ => false,
        }
    }

    pub fn allow(&self, step: &Step) -> bool {
        step.keys.iter().all(|key| match (step.name.as_str(), step.statistic()) {
            (_, Some(statistic)) => self.has_statistic(statistic, key),
            ("where", _) => self.is_condition(key),
            ("select", _) => !self.bare && key.column().is_some(),
            ("groupBy", _) if key.is_aggregate() => {
                key.operands.is_empty() && key.op == Op::Count || self.has_statistic(key.op, key.operand(0))
            }
            ("groupBy", _) => key.column().is_some() && self.of(key).is_some(),
            _ => true,
        })
    }
}
