//! Gives the source the leading steps that it has offered to run, and notes why it gets no more.

use crate::plan::{Expr, Offer, Op, Plan, Step, relational};
use alloc::string::String;

/// Tells how many.
pub fn run(plan: &mut Plan) -> usize {
    let steps = &mut plan.steps[1..];
    let Some(offer) = &plan.offer else {
        if let Some(filter) = steps.iter_mut().find(|step| step.is("where")) {
            filter.notes.push("not pushed down: this source runs no steps itself".into());
        }
        return 0;
    };
    let refused =
        (0..steps.len()).find_map(|index| Some((index, refusal(offer, &steps[..index], &steps[index])?)));
    let accepted = refused.as_ref().map_or(steps.len(), |(index, _)| *index);
    let pushed = if offer.whole && refused.is_some() { 0 } else { accepted };
    for step in &mut steps[..pushed] {
        step.notes.push(["pushed down into ", &offer.place].concat());
    }
    if let Some((index, reason)) = refused {
        let blocker = steps[index].name.clone();
        steps[index].notes.push(["not pushed down: ", &reason].concat());
        for (other, step) in steps.iter_mut().enumerate().skip(pushed) {
            if other != index && offer.steps.contains(&step.name) && !step.calls_back() {
                let lead =
                    if other < index { "the whole chain must be, but not " } else { "it comes after " };
                step.notes.push(["not pushed down: ", lead, &blocker, "()"].concat());
            }
        }
    }
    pushed
}

fn refusal(offer: &Offer, before: &[Step], step: &Step) -> Option<String> {
    let is_offered = |op| offer.operations.as_ref().is_none_or(|operations| operations.contains(&op));
    let unsupported = |key: &Expr| key.contains(&|part| !is_offered(part.op));
    Some(if step.calls_back() {
        "a callback is opaque; write it with col(), or put the declarative steps before it".into()
    } else if let Some(last) = before.last().filter(|last| offer.last.contains(&last.name)) {
        [&offer.place, " can run nothing after ", &last.name, "()"].concat()
    } else if !offer.steps.contains(&step.name) {
        [&offer.place, " cannot run ", &step.name, "()"].concat()
    } else if step.keys.iter().any(unsupported) || offer.relational && !relational::allow(step) {
        [&offer.place, " cannot compute this expression"].concat()
    } else if offer.kinds.as_ref().is_some_and(|kinds| !kinds.allow(step))
        || offer.screens && step.keys.iter().any(|key| key.contains(&is_foreign_to_json))
    {
        [&offer.place, " cannot compute this from values of these types"].concat()
    } else {
        return None;
    })
}

/// A literal that a screen cannot compare with the text of a record.
fn is_foreign_to_json(part: &Expr) -> bool {
    match part.op {
        Op::List => !matches!(part.name.as_str(), "text" | "number"),
        op => matches!(op, Op::Date | Op::BigInt | Op::Other),
    }
}
