use crate::prelude::*;

/// The arguments are the count and `[start, step]`. Multiplying keeps rounding errors from adding up. A range without a
/// key counts from 0.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (count, index) = (cx.argument(0), cx.counter(-1));
    cx.jump_unless(Advance, &[index, count], done);
    let value = if cx.step().keys.is_empty() { cx.compute(Value, &[index]) } else { term(cx, index) };
    cx.count_as_work(Item::at(value, index))
}

fn term(cx: &mut Lowering, index: Cell) -> Cell {
    let progression = cx.argument(1);
    let [start, step] = [0, 1].map(|slot| {
        let slot = cx.integer(slot);
        cx.state_from(Index, &[progression, slot])
    });
    let offset = cx.compute(Multiply, &[index, step]);
    cx.compute(Add, &[start, offset])
}
