use crate::prelude::*;

/// The items that the next window shares are copied before this one is handed over, so its receiver may change it.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (size, filling) = (cx.argument(0), cx.state_from(NewArray, &[]));
    cx.repeatable(|cx, again| {
        let item = cx.pull(done);
        let length = cx.compute(Push, &[filling, item.value]);
        cx.jump_if(Less, &[length, size], again);
    });
    let (window, one) = (cx.compute(Value, &[filling]), cx.integer(1));
    cx.set(filling, Slice, &[window, one]);
    Item::new(window)
}
