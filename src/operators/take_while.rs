use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    cx.stoppable(done, |cx, stop| {
        let mut item = cx.pull(done);
        cx.jump_on(false, &mut item, stop);
        item
    })
}
