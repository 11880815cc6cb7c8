use crate::prelude::*;

/// A promised source goes to the cursor unsettled, so that it is closed even if it arrives after the run has ended.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let inner = Cursor::new(cx);
    let item = inner.next(cx, |cx| {
        let source = cx.pull_and_apply(done).value;
        inner.open(cx, source);
    });
    cx.count_as_work(item)
}
