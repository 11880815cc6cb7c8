use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let inner = Cursor::new(cx);
    let item = inner.next(cx, |cx, _| {
        let mut outer = cx.pull(done);
        let source = cx.key(0, &mut outer);
        inner.open(cx, source);
    });
    cx.count_as_work(item)
}
