//! A filter on fields goes before a `select`, which then builds only the rows that pass.
//!
//! It goes no further. Ahead of `orderBy`, `groupBy` or `map` it would hide their errors on the rows that it drops, and
//! ahead of `take` or `drop` it would change what they count.

use crate::plan::Step;
use alloc::vec::Vec;

pub fn run(steps: &mut [Step]) {
    let reads_only_fields = |step: &Step| step.keys.iter().all(|key| key.collect_columns(&mut Vec::new()));
    super::move_toward_source(steps, |step, before| {
        step.is("where") && before.is("select") && reads_only_fields(step)
    });
}
