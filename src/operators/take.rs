use crate::prelude::*;

/// As in the specification, upstream is closed by the pull after the last item, not by that item's own.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (limit, index) = (cx.argument(0), cx.counter(-1));
    cx.stoppable(done, |cx, stop| {
        cx.jump_unless(Advance, &[index, limit], stop);
        Item::at(cx.pull(done).value, index)
    })
}
