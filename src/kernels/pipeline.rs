//! The steps of a chain over a typed array, checked once for all its runs.

use super::{is_condition, is_numeric};
use crate::plan::{Argument, Expr, Op, Step};

pub(super) enum Stage {
    Where(Expr),
    Map(Expr),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Terminal {
    Count,
    Sum,
    Average,
    Min,
    Max,
    ToArray,
}

pub struct Pipeline {
    /// The `slot` of each literal in these is its index in `literals`.
    pub(super) stages: Vec<Stage>,
    pub(super) terminal: Terminal,
    literals: Vec<Argument>,
}

impl Pipeline {
    /// `None` unless the steps end in a terminal, and every item on the way is a number.
    pub fn new(steps: &[Step]) -> Option<Pipeline> {
        let (last, operators) = steps.split_last()?;
        let terminal = match last.name.as_str() {
            "count" => Terminal::Count,
            "sum" => Terminal::Sum,
            "average" => Terminal::Average,
            "min" => Terminal::Min,
            "max" => Terminal::Max,
            "toArray" => Terminal::ToArray,
            _ => return None,
        };
        let mut pipeline = Pipeline { stages: Vec::new(), terminal, literals: Vec::new() };
        for step in operators {
            let key = Expr::nth(&step.keys, 0);
            match step.name.as_str() {
                "where" => pipeline.add_filter(key)?,
                "map" => pipeline.add_map(key)?,
                _ => return None,
            }
        }
        pipeline.add_map(Expr::nth(&last.keys, 0))?;
        Some(pipeline)
    }

    /// Where a run finds the numbers that it must give the runner, in order.
    pub fn literals(&self) -> &[Argument] {
        &self.literals
    }

    fn add_filter(&mut self, key: &Expr) -> Option<()> {
        let key = is_condition(key, &is_number).then(|| self.adopt(key))?;
        self.stages.push(Stage::Where(key));
        Some(())
    }

    fn add_map(&mut self, key: &Expr) -> Option<()> {
        let key = is_numeric(key, &is_number).then(|| self.adopt(key))?;
        if key.op != Op::Item {
            self.stages.push(Stage::Map(key));
        }
        Some(())
    }

    fn adopt(&mut self, expr: &Expr) -> Expr {
        let mut copy = Expr::new(expr.op, expr.operands.iter().map(|operand| self.adopt(operand)).collect());
        if expr.op == Op::Number {
            copy.argument.slot = self.literals.len();
            self.literals.push(expr.argument);
        }
        copy
    }
}

fn is_number(leaf: &Expr) -> bool {
    matches!(leaf.op, Op::Item | Op::Number)
}
