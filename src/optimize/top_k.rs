//! A sort whose output is cut short keeps only the items that can make the cut.

use crate::plan::{Expr, Op, Step};
use alloc::{vec, vec::Vec};

pub fn run(steps: &mut [Step]) {
    for index in 0..steps.len() {
        if (steps[index].is("orderBy") || steps[index].is("sort"))
            && let Some(keep) = reach(&steps[index + 1..])
        {
            steps[index].keep = Some(keep);
            steps[index].notes.push("top-k".into());
        }
    }
}

/// How many items these steps pull at most.
fn reach(steps: &[Step]) -> Option<Expr> {
    let (step, rest) = steps.split_first()?;
    let count = Expr::nth(&step.keys, 0).clone();
    match step.name.as_str() {
        "take" => Some(count),
        "first" => Some(Expr::new(Op::One, Vec::new())),
        "drop" => Some(Expr::new(Op::Add, vec![count, reach(rest)?])),
        "select" | "map" if !step.calls_back() => reach(rest),
        _ => None,
    }
}
