//! Neighbouring filters become one. A filter tests the parts of an `and` in turn, so each still meets the same items.

use crate::plan::{Expr, Op, Step};
use alloc::{vec, vec::Vec};

pub fn run(steps: &mut Vec<Step>) {
    steps.dedup_by(|later, earlier| {
        let both = earlier.is("where") && later.is("where");
        if both {
            earlier.keys.append(&mut later.keys);
            earlier.keys = vec![Expr::new(Op::And, core::mem::take(&mut earlier.keys))];
            earlier.notes.retain(|note| note.contains("pushed down"));
            earlier.notes.insert(0, "merged filters".into());
        }
        both
    });
}
