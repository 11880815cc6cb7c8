//! Computes an expression over one block.
//!
//! Arithmetic on numbers cannot fail, so every part is computed for every row, and nothing is short-circuited.

use super::{Arithmetic, BLOCK, Comparison, Mask, Operand, calculate, compare, truthy};
use crate::plan::{Expr, Op};

/// A source's block. A leaf is any part of an expression that the evaluator does not compute: a field, the item, a
/// literal, or a test that only the source can make, such as one on text.
pub trait Leaves {
    /// At most [`BLOCK`].
    fn rows(&self) -> usize;

    fn numbers(&self, leaf: &Expr) -> Numbers<'_>;

    /// Is asked first about every condition. `None` leaves it to the evaluator.
    fn truth(&self, _condition: &Expr) -> Option<Truth> {
        None
    }
}

pub enum Values<'a> {
    Given(Operand<'a>),
    /// The first rows of a buffer that is [`BLOCK`] long.
    Computed(Vec<f64>),
}

pub struct Numbers<'a> {
    pub values: Values<'a>,
    /// The rows that are not null. What the others hold does not matter.
    pub present: Mask,
}

impl Numbers<'_> {
    pub fn operand(&self) -> Operand<'_> {
        match &self.values {
            Values::Given(operand) => *operand,
            Values::Computed(buffer) => Operand::Column(buffer),
        }
    }
}

/// A row in neither mask is null, as in SQL.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Truth {
    pub holds: Mask,
    pub fails: Mask,
}

impl Truth {
    pub fn new(holds: Mask, present: Mask) -> Truth {
        Truth { holds: holds & present, fails: present.without(holds) }
    }

    fn and(self, other: Truth) -> Truth {
        Truth { holds: self.holds & other.holds, fails: self.fails | other.fails }
    }

    fn or(self, other: Truth) -> Truth {
        Truth { holds: self.holds | other.holds, fails: self.fails & other.fails }
    }

    fn not(self) -> Truth {
        Truth { holds: self.fails, fails: self.holds }
    }
}

/// Whether [`Evaluator::numbers`] can compute this, given which leaves are numbers.
pub fn is_numeric(expr: &Expr, is_number: &dyn Fn(&Expr) -> bool) -> bool {
    match arithmetic_of(expr.op) {
        Some(_) => has_numeric_operands(expr, is_number),
        None => is_number(expr),
    }
}

/// Whether [`Evaluator::truth`] can compute this from numbers alone.
pub fn is_condition(expr: &Expr, is_number: &dyn Fn(&Expr) -> bool) -> bool {
    match expr.op {
        Op::And | Op::Or | Op::Not => expr.operands.iter().all(|operand| is_condition(operand, is_number)),
        Op::IsNull => is_numeric(expr.operand(0), is_number),
        op if comparison_of(op).is_some() => has_numeric_operands(expr, is_number),
        _ => is_numeric(expr, is_number),
    }
}

fn has_numeric_operands(expr: &Expr, is_number: &dyn Fn(&Expr) -> bool) -> bool {
    is_numeric(expr.operand(0), is_number) && is_numeric(expr.operand(1), is_number)
}

/// Keeps buffers from block to block, so that a run does not allocate.
#[derive(Default)]
pub struct Evaluator {
    spare: Vec<Vec<f64>>,
}

impl Evaluator {
    /// Pass the result to [`Self::recycle`] afterwards.
    pub fn numbers<'a>(&mut self, expr: &Expr, leaves: &'a dyn Leaves) -> Numbers<'a> {
        let Some(operation) = arithmetic_of(expr.op) else { return leaves.numbers(expr) };
        self.on_operands(expr, leaves, |evaluator, left, right, present| {
            let mut buffer = evaluator.buffer();
            calculate(operation, left, right, &mut buffer[..leaves.rows()]);
            Numbers { values: Values::Computed(buffer), present }
        })
    }

    pub fn truth(&mut self, expr: &Expr, leaves: &dyn Leaves) -> Truth {
        if let Some(truth) = leaves.truth(expr) {
            return truth;
        }
        let rows = leaves.rows();
        if let Some(comparison) = comparison_of(expr.op) {
            return self.on_operands(expr, leaves, |_, left, right, present| {
                Truth::new(compare(comparison, left, right, rows), present)
            });
        }
        match expr.op {
            Op::And => self.join(expr, leaves, Truth::and),
            Op::Or => self.join(expr, leaves, Truth::or),
            Op::Not => self.truth(expr.operand(0), leaves).not(),
            Op::IsNull => {
                let Numbers { values, present } = self.numbers(expr.operand(0), leaves);
                self.recycle(values);
                Truth::new(present, Mask::all(rows)).not()
            }
            _ => {
                let numbers = self.numbers(expr, leaves);
                let truth = Truth::new(truthy(numbers.operand(), rows), numbers.present);
                self.recycle(numbers.values);
                truth
            }
        }
    }

    /// The values as a buffer that borrows nothing, for the kernels that take a slice.
    pub fn materialize(&mut self, values: Values, rows: usize) -> Vec<f64> {
        let operand = match values {
            Values::Computed(buffer) => return buffer,
            Values::Given(operand) => operand,
        };
        let mut buffer = self.buffer();
        match operand {
            Operand::Column(values) => buffer[..rows].copy_from_slice(&values[..rows]),
            Operand::Scalar(value) => buffer[..rows].fill(value),
        }
        buffer
    }

    pub fn buffer(&mut self) -> Vec<f64> {
        self.spare.pop().unwrap_or_else(|| vec![0.0; BLOCK])
    }

    pub fn recycle(&mut self, values: Values) {
        if let Values::Computed(buffer) = values {
            self.spare.push(buffer);
        }
    }

    fn join(&mut self, expr: &Expr, leaves: &dyn Leaves, connective: fn(Truth, Truth) -> Truth) -> Truth {
        let first = self.truth(expr.operand(0), leaves);
        expr.operands
            .iter()
            .skip(1)
            .fold(first, |truth, operand| connective(truth, self.truth(operand, leaves)))
    }

    fn on_operands<T>(
        &mut self,
        expr: &Expr,
        leaves: &dyn Leaves,
        kernel: impl FnOnce(&mut Self, Operand, Operand, Mask) -> T,
    ) -> T {
        let left = self.numbers(expr.operand(0), leaves);
        let right = self.numbers(expr.operand(1), leaves);
        let result = kernel(self, left.operand(), right.operand(), left.present & right.present);
        self.recycle(left.values);
        self.recycle(right.values);
        result
    }
}

fn arithmetic_of(op: Op) -> Option<Arithmetic> {
    Some(match op {
        Op::Add => Arithmetic::Add,
        Op::Sub => Arithmetic::Sub,
        Op::Mul => Arithmetic::Mul,
        Op::Div => Arithmetic::Div,
        Op::Mod => Arithmetic::Mod,
        _ => return None,
    })
}

fn comparison_of(op: Op) -> Option<Comparison> {
    Some(match op {
        Op::Eq => Comparison::Eq,
        Op::Ne => Comparison::Ne,
        Op::Gt => Comparison::Gt,
        Op::Gte => Comparison::Gte,
        Op::Lt => Comparison::Lt,
        Op::Lte => Comparison::Lte,
        _ => return None,
    })
}
