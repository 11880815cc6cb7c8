//! Expressions. The facade limits their depth to 256, so they are walked by recursion.

use super::names::named_enum;
use alloc::{borrow::ToOwned, string::String, vec, vec::Vec};
use serde::{Deserialize, Serialize};

named_enum! {
    #[derive(Default)]
    pub enum Op {
        #[default]
        Item = "item",
        /// The field `name` of its operand.
        Field = "field",
        /// As `Field`, for a name that every object inherits, such as `constructor`. Only an own property counts.
        OwnField = "ownField",

        // These stand for a run-time argument. A literal is never null.
        Callback = "callback",
        Number = "number",
        Text = "text",
        BigInt = "bigInt",
        Boolean = "boolean",
        Date = "date",
        /// A literal of any other type.
        Other = "other",
        /// The values of an `IsIn`.
        List = "list",
        /// The number 1, which the passes need.
        One = "one",

        Eq = "eq",
        Ne = "ne",
        Gt = "gt",
        Gte = "gte",
        Lt = "lt",
        Lte = "lte",
        IsIn = "isIn",
        IsNull = "isNull",
        StartsWith = "startsWith",
        EndsWith = "endsWith",
        Contains = "contains",
        Add = "add",
        Sub = "sub",
        Mul = "mul",
        Div = "div",
        Mod = "mod",
        And = "and",
        Or = "or",
        Not = "not",

        /// Only at the top of a key of `orderBy`.
        Desc = "desc",
        // Only at the top of a key of `groupBy`, whose other keys are what it groups by.
        /// With an operand, it counts that operand's values.
        Count = "count",
        Sum = "sum",
        /// With a second operand, each value is the sum of that many.
        Average = "average",
        Min = "min",
        Max = "max",
    }
}

/// Where a run finds a value: on the stream at a written position, or on the terminal. Slots 0 and 1 are the step's
/// two arguments. A step with more has a list as its first, whose elements are the slots from 2.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Argument {
    pub position: usize,
    pub slot: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Expr {
    pub op: Op,
    pub name: String,
    pub argument: Argument,
    pub operands: Vec<Expr>,
}

static ITEM: Expr = Expr {
    op: Op::Item,
    name: String::new(),
    argument: Argument { position: 0, slot: 0 },
    operands: Vec::new(),
};

impl Expr {
    pub fn new(op: Op, operands: Vec<Expr>) -> Self {
        Expr { op, operands, ..Expr::default() }
    }

    /// The expression at `index`, or the item if there is none.
    pub fn nth(list: &[Expr], index: usize) -> &Expr {
        list.get(index).unwrap_or(&ITEM)
    }

    pub fn operand(&self, index: usize) -> &Expr {
        Self::nth(&self.operands, index)
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self.op, Op::Count | Op::Sum | Op::Average | Op::Min | Op::Max)
    }

    /// The name, if this is a field of the item itself.
    pub fn column(&self) -> Option<&str> {
        (matches!(self.op, Op::Field | Op::OwnField) && self.operand(0).op == Op::Item).then_some(&self.name)
    }

    pub fn contains(&self, matches: &dyn Fn(&Expr) -> bool) -> bool {
        matches(self) || self.operands.iter().any(|operand| operand.contains(matches))
    }

    /// Adds the item's fields that this reads to `columns`. False if it also uses the item as a whole.
    pub fn collect_columns(&self, columns: &mut Vec<String>) -> bool {
        if let Some(name) = self.column() {
            if !columns.iter().any(|known| known == name) {
                columns.push(name.to_owned());
            }
            return true;
        }
        let mut only_fields = !matches!(self.op, Op::Item | Op::Callback);
        for operand in &self.operands {
            only_fields &= operand.collect_columns(columns);
        }
        only_fields
    }

    /// The conditions that a chain of `and` is made of, in order.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        if self.op == Op::And { self.operands.iter().flat_map(Expr::conjuncts).collect() } else { vec![self] }
    }
}
