use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (times, value, index) = (cx.argument(0), cx.argument(1), cx.counter(-1));
    cx.jump_unless(Advance, &[index, times], done);
    cx.settle(value);
    cx.count_as_work(Item::at(value, index))
}
