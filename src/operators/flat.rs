use crate::prelude::*;

/// As on an array, an item that is no collection stays as it is.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let inner = Cursor::new(cx);
    let item = inner.next(cx, |cx| {
        let (outer, asynchronous) = (cx.pull(done).value, cx.asynchronous());
        let (source, asynchronous) = (cx.compute(Value, &[outer]), cx.boolean(asynchronous));
        cx.unless(IsNested, &[outer, asynchronous], |cx| cx.set(source, Single, &[outer]));
        inner.open(cx, source);
    });
    cx.count_as_work(item)
}
