use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let item = cx.pull_and_apply(done);
    if cx.has_callback(0) {
        cx.settle(item.value);
    }
    item
}
