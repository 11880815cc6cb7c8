use crate::prelude::*;

/// As on an array, an item that is no collection stays as it is.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let inner = Cursor::new(cx);
    let item = inner.next(cx, |cx, bypass| {
        let (outer, asynchronous) = (cx.pull(done).value, cx.asynchronous());
        let asynchronous = cx.boolean(asynchronous);
        cx.unless(IsNested, &[outer, asynchronous], |cx| bypass.produce(cx, outer));
        inner.open(cx, outer);
    });
    cx.count_as_work(item)
}
