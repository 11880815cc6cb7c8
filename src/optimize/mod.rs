//! Rewrites a plan, and decides which of its steps the source runs.
//!
//! No pass may change a result, an error, or the calls that a callback sees. Most expressions can fail on some value,
//! so a step moves only where it will meet the same items as before, in the same order. Two things are not counted as
//! calls: reading a field, which may be a getter, and those of a comparator, which no sort specifies.

pub mod columns;
mod merge_filters;
mod move_filters;
mod move_limits;
mod pass_signals;
mod prune_fields;
mod push_down;
mod top_k;

use crate::plan::{MAX_STEPS, Plan, Step};
use alloc::{string::String, vec, vec::Vec};

pub struct Optimized {
    /// The steps after the passes: the source, those that it runs itself, and then the rest.
    pub plan: Plan,
    /// How many steps after the source are its own.
    pub pushed: usize,
}

/// An error is a message for the user.
pub fn optimize(mut plan: Plan) -> Result<Optimized, String> {
    if !(2..=MAX_STEPS).contains(&plan.steps.len()) {
        return Err("a plan is a source and a terminal, with at most a segment of steps between".into());
    }
    columns::check(&plan.steps)?;
    if !plan.optimize {
        return Ok(Optimized { plan, pushed: 0 });
    }
    if let Some(offer) = &plan.offer {
        pass_signals::run(&mut plan.steps, offer);
    }
    move_filters::run(&mut plan.steps);
    move_limits::run(&mut plan.steps);
    top_k::run(&mut plan.steps);
    prune_fields::run(&mut plan.steps);
    // Filters merge last, or one that the source refuses would hold back its neighbours.
    let pushed = push_down::run(&mut plan);
    let mut later = plan.steps.split_off(pushed + 1);
    merge_filters::run(&mut plan.steps);
    merge_filters::run(&mut later);
    let pushed = plan.steps.len() - 1;
    plan.steps.append(&mut later);
    Ok(Optimized { plan, pushed })
}

impl Optimized {
    pub fn pushed_steps(&self) -> &[Step] {
        &self.plan.steps[1..=self.pushed]
    }

    /// The steps that an engine runs on what the source emits.
    pub fn later_steps(&self) -> &[Step] {
        &self.plan.steps[self.taken_over() + 1..]
    }

    fn taken_over(&self) -> usize {
        if self.plan.offer.as_ref().is_some_and(|offer| offer.screens) { 0 } else { self.pushed }
    }

    /// The fields that the later steps read, unless they use whole items.
    pub fn needed_fields(&self) -> Option<Vec<String>> {
        let prunes =
            self.plan.optimize && self.plan.offer.as_ref().is_some_and(|offer| !offer.steps.is_empty());
        columns::needed_by(self.later_steps()).filter(|_| prunes)
    }

    /// The plan for an engine. A source that has run the terminal emits its result as one item.
    pub fn rest(mut self) -> Plan {
        let terminal = self.plan.steps.drain(1..=self.taken_over()).next_back();
        if let (Some(Step { position, .. }), [_]) = (terminal, self.plan.steps.as_slice()) {
            self.plan.steps.push(Step { name: "first".into(), position, ..Step::default() });
        }
        self.plan
    }
}

/// Swaps each step with the one before it for as long as `may_pass` allows.
fn move_toward_source(steps: &mut [Step], may_pass: impl Fn(&Step, &Step) -> bool) {
    for start in 2..steps.len() {
        let mut index = start;
        while index > 1 && may_pass(&steps[index], &steps[index - 1]) {
            let note = ["moved before ", &steps[index - 1].name, "()"].concat();
            steps[index].notes = vec![note];
            steps.swap(index, index - 1);
            index -= 1;
        }
    }
}
