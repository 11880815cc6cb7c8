//! `withSignal` does not stand in the way of pushdown. The host stops a run that is waiting for its source, and the step
//! itself is only there to notice an abort by a callback, of which the steps that it lets by have none.

use crate::plan::{Offer, Step};
use alloc::vec::Vec;

pub fn run(steps: &mut Vec<Step>, offer: &Offer) {
    let is_signal = |step: &Step| step.is("withSignal");
    let is_offered = |step: &Step| offer.steps.contains(&step.name) && !step.calls_back();
    let leading = steps[1..].iter().take_while(|step| is_signal(step) || is_offered(step)).count();
    let (mut passed, signals): (Vec<Step>, Vec<Step>) =
        steps.drain(1..=leading).partition(|step| !is_signal(step));
    if steps.len() > 1 {
        passed.extend(signals);
    }
    steps.splice(1..1, passed);
}
