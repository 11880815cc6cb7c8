use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let accumulator = cx.argument(1);
    let mut item = cx.pull(done);
    fold(cx, accumulator, &mut item);
    item.with(accumulator)
}

/// Replaces the accumulator with what the step's callback makes of it and the item.
pub fn fold(cx: &mut Lowering, accumulator: Cell, item: &mut Item) {
    let (combine, index) = (cx.argument(0), cx.index(item));
    let next = cx.call(combine, &[accumulator, item.value, index]);
    cx.copy(accumulator, next);
}
