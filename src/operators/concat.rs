use crate::prelude::*;

/// The sources that follow are a run-time list, so any number of them is one step.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (list, parts, part) = (cx.argument(0), cx.state(Cell::UNDEFINED), Cursor::new(cx));
    let item = part.next(cx, |cx, bypass| {
        cx.when(Same, &[parts, Cell::UNDEFINED], |cx| {
            cx.block(|cx, head_done| {
                let item = cx.pull(head_done);
                bypass.produce(cx, item.value);
            });
            cx.set(parts, OpenParts, &[list]);
        });
        let next = cx.compute(Next, &[parts]);
        cx.jump_if(IsDone, &[next], done);
        let source = cx.compute(ValueOf, &[next]);
        part.open(cx, source);
    });
    cx.count_as_work(item)
}
