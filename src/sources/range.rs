use crate::prelude::*;

/// The arguments are the count and `[start, step]`. Multiplying keeps rounding errors from adding up.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (count, progression, index) = (cx.argument(0), cx.argument(1), cx.counter(-1));
    let [start, step] = [0, 1].map(|slot| {
        let slot = cx.integer(slot);
        cx.state_from(Index, &[progression, slot])
    });
    cx.jump_unless(Advance, &[index, count], done);
    let offset = cx.compute(Multiply, &[index, step]);
    let value = cx.compute(Add, &[start, offset]);
    cx.count_as_work(Item::at(value, index))
}
