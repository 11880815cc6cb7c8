//! Guesses whether the kernels beat a fused loop. A wrong guess costs only speed.
//!
//! A fused loop keeps each item in a register, where the kernels copy it and then make a pass an operation. What they
//! save is the branch of a filter that the processor cannot predict. Costs are measured nanoseconds an item.

use super::pipeline::{Stage, Terminal};
use super::{Mask, Pipeline};
use crate::plan::{Expr, Op};

const MISPREDICTION: f64 = 8.0;
const PASS: f64 = 0.15;
/// A remainder that may have no SIMD path, and that the kernels compute even for rows that a loop would skip.
const SLOW_REMAINDER: f64 = 10.0;
/// A processor learns short repeating patterns, such as that of `x % 3` on a counter.
const LONGEST_PERIOD: u32 = 16;

/// How often a row differs from the one a period earlier, for the period that fits best. Each break in a pattern
/// differs twice, and a coin toss differs as often as it is mispredicted, so this errs by at most a factor of two.
pub fn mispredictions(selected: &Mask, rows: usize) -> u32 {
    let words = &selected.words()[..rows / 64];
    let differences = |period: u32| {
        let pairs = words.windows(2);
        pairs.map(|pair| (pair[1] ^ (pair[1] << period | pair[0] >> (64 - period))).count_ones()).sum()
    };
    (1..=LONGEST_PERIOD).map(differences).min().unwrap_or(0)
}

pub fn pays(pipeline: &Pipeline, literals: &[f64], mispredictions_per_item: f64) -> bool {
    let passes =
        pipeline.stages.iter().map(|(Stage::Where(key) | Stage::Map(key))| extra_cost(key, literals));
    // A loop's own overhead outweighs a count, but hides behind the latency of a sum's additions.
    let terminal = match pipeline.terminal {
        Terminal::Count => -0.2,
        Terminal::Min | Terminal::Max => 0.0,
        Terminal::Sum | Terminal::Average => 0.4,
        Terminal::ToArray => 1.0,
    };
    mispredictions_per_item * MISPREDICTION > passes.sum::<f64>() + terminal
}

/// What an expression costs the kernels beyond what it costs a loop.
fn extra_cost(expr: &Expr, literals: &[f64]) -> f64 {
    let is_integer =
        |divisor: &Expr| divisor.op == Op::Number && literals[divisor.argument.slot].fract() == 0.0;
    let own = match expr.op {
        Op::Item | Op::Number | Op::And | Op::Or | Op::Not | Op::IsNull => 0.0,
        Op::Mod if !is_integer(expr.operand(1)) => SLOW_REMAINDER,
        _ => PASS,
    };
    own + expr.operands.iter().map(|operand| extra_cost(operand, literals)).sum::<f64>()
}
