use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let accumulator = seeded(cx);
    let mut item = cx.pull(done);
    fold(cx, accumulator, &mut item);
    item.with(accumulator)
}

/// An accumulator that starts as the step's second argument.
pub fn seeded(cx: &mut Lowering) -> Cell {
    let seed = cx.argument(1);
    let accumulator = cx.state_from(Seed, &[seed]);
    cx.accumulators.push(accumulator);
    accumulator
}

/// Replaces the accumulator with what the step's callback makes of it and the item.
pub fn fold(cx: &mut Lowering, accumulator: Cell, item: &mut Item) {
    let (combine, index) = (cx.argument(0), cx.index(item));
    cx.call_into(accumulator, combine, &[accumulator, item.value, index]);
}
