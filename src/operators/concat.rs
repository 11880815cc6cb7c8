use crate::prelude::*;

/// The sources that follow are a run-time list, so any number of them is one step.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (list, parts, part) = (cx.argument(0), cx.state(Cell::UNDEFINED), Cursor::new(cx));
    let value = cx.temporary();
    cx.block(|cx, produced| {
        cx.when(Same, &[parts, Cell::UNDEFINED], |cx| {
            cx.block(|cx, head_done| {
                let item = cx.pull(head_done);
                cx.copy(value, item.value);
                cx.jump(produced);
            });
            cx.set(parts, OpenParts, &[list]);
        });
        let item = part.next(cx, |cx| {
            let next = cx.compute(Next, &[parts]);
            cx.jump_if(IsDone, &[next], done);
            let source = cx.compute(ValueOf, &[next]);
            part.open(cx, source);
        });
        cx.copy(value, item.value);
    });
    cx.count_as_work(Item::new(value))
}
