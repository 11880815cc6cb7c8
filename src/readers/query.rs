//! What a chain asks of a parser, worked out once for all its runs.

use crate::optimize::Optimized;
use crate::plan::{Argument, Expr, Kind, Kinds, Op, Step};

pub struct Query {
    pub optimized: Optimized,
    /// Where a run finds the [`super::Literal`]s that it must give, in order.
    pub literals: Vec<Argument>,
    pub kinds: Kinds,
    /// The columns that its filters read.
    pub filtered: Vec<String>,
    /// The columns that are read of the rows which pass, unless those are used whole.
    pub kept: Option<Vec<String>>,
    pub summary: Option<Summary>,
}

/// A `groupBy`, or a terminal as one group without keys.
pub struct Summary {
    pub keys: Vec<Expr>,
    pub aggregates: Vec<Expr>,
    /// Of the keys, and then of the aggregates.
    pub fields: Vec<(String, Kind)>,
    pub is_terminal: bool,
}

impl Query {
    pub fn new(optimized: Optimized) -> Self {
        let steps = optimized.pushed_steps();
        let kinds = optimized.plan.offer.as_ref().and_then(|offer| offer.kinds.clone()).unwrap_or_default();
        let (mut literals, mut filtered) = (Vec::new(), Vec::new());
        for step in steps {
            for key in &step.keys {
                collect_literals(key, &mut literals);
                if step.is("where") {
                    key.collect_columns(&mut filtered);
                }
            }
        }
        let summary = steps.last().and_then(|step| Summary::of(step, &kinds));
        let kept = match &summary {
            Some(summary) => {
                let mut columns = Vec::new();
                for key in summary.keys.iter().chain(&summary.aggregates) {
                    key.collect_columns(&mut columns);
                }
                Some(columns)
            }
            None => optimized
                .needed_fields()
                .or_else(|| steps.iter().rfind(|step| step.is("select")).map(|select| select.fields.clone())),
        };
        Query { optimized, literals, kinds, filtered, kept, summary }
    }

    /// Every step after the source, whoever runs it.
    pub fn steps(&self) -> &[Step] {
        &self.optimized.plan.steps[1..]
    }
}

impl Summary {
    fn of(step: &Step, kinds: &Kinds) -> Option<Summary> {
        let statistic = step.statistic();
        let parts = match statistic {
            Some(op) => vec![Expr::new(op, step.keys.clone())],
            None if step.is("groupBy") => step.keys.clone(),
            None => return None,
        };
        let field = |(index, part): (usize, &Expr)| {
            let kind = kinds.of(if matches!(part.op, Op::Min | Op::Max) { part.operand(0) } else { part });
            (step.fields.get(index).cloned().unwrap_or_default(), kind.unwrap_or(Kind::Number))
        };
        let fields = parts.iter().enumerate().map(field).collect();
        let (aggregates, keys) = parts.into_iter().partition(Expr::is_aggregate);
        Some(Summary { keys, aggregates, fields, is_terminal: statistic.is_some() })
    }
}

fn collect_literals(expr: &Expr, literals: &mut Vec<Argument>) {
    // A list of mixed values has no name, and no parser tests it.
    let is_uniform_list = expr.op == Op::List && !expr.name.is_empty();
    if is_uniform_list || matches!(expr.op, Op::Number | Op::Text | Op::Boolean | Op::Date) {
        literals.push(expr.argument);
    }
    expr.operands.iter().for_each(|operand| collect_literals(operand, literals));
}
