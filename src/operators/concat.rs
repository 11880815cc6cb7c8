use crate::prelude::*;

/// The sources that follow are a run-time list, so any number of them is one step.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (list, parts) = (cx.argument(0), cx.state(Cell::UNDEFINED));
    let next_part = |cx: &mut Lowering, part: Cursor| {
        cx.when(Same, &[parts, Cell::UNDEFINED], |cx| cx.set(parts, OpenParts, &[list]));
        let next = cx.compute(Next, &[parts]);
        cx.jump_if(IsDone, &[next], done);
        let source = cx.compute(ValueOf, &[next]);
        part.open(cx, source);
    };
    // An array is a part like the others, which leaves the inner loop without a branch.
    if let Some(array) = cx.bare_array() {
        let part = Cursor::starting_with(cx, array);
        let item = part.next(cx, |cx| next_part(cx, part));
        return cx.count_as_work(item);
    }
    let (part, value, head_ended) = (Cursor::new(cx), cx.temporary(), cx.flag());
    cx.block(|cx, produced| {
        cx.unless(Value, &[head_ended], |cx| {
            cx.block(|cx, head_done| {
                let item = cx.pull(head_done);
                cx.copy(value, item.value);
                cx.jump(produced);
            });
            cx.raise(head_ended);
        });
        let item = part.next(cx, |cx| next_part(cx, part));
        cx.copy(value, item.value);
    });
    cx.count_as_work(Item::new(value))
}
