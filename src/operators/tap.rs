use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let mut item = cx.pull(done);
    cx.key(0, &mut item);
    item
}
