use crate::prelude::*;

/// The sink is held like a source: closing it commits, and the clean-up after an error aborts it. A target that is only
/// a function is the step's callback, and needs no sink.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (target, asynchronous) = (cx.argument(0), cx.asynchronous());
    if cx.has_callback(0) {
        let item = cx.pull(done);
        write(cx, Call1, target, item);
        return item;
    }
    let sink = cx.hold(Cell::UNDEFINED);
    cx.when(Same, &[sink, Cell::UNDEFINED], |cx| {
        let can_wait = cx.boolean(asynchronous);
        cx.set(sink, NewSink, &[target, can_wait]);
        let started = cx.compute(Start, &[sink]);
        cx.settle(started);
    });
    let item = cx.pull_or(done, |cx| cx.close(sink));
    write(cx, Write, sink, item);
    item
}

fn write(cx: &mut Lowering, primitive: Primitive, receiver: Cell, item: Item) {
    let written = cx.compute(primitive, &[receiver, item.value]);
    if cx.asynchronous() {
        cx.settle(written);
    } else {
        cx.when(IsThenable, &[written], |cx| cx.run(RefuseToWait, &[written]));
    }
}
