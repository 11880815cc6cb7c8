use crate::prelude::*;

/// `for…of` and `for await`: the consumer is the loop.
pub fn lower(cx: &mut Lowering) -> Cell {
    cx.block(|cx, done| {
        let item = cx.pull(done);
        cx.hand_over(item.value);
    });
    Cell::UNDEFINED
}
