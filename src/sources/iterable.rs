use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let root = cx.stream();
    let item = Cursor::read_stream(cx, root, done);
    cx.count_as_work(item)
}
