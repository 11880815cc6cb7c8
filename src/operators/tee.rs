use crate::prelude::*;

/// The sink is held like a source: closing it commits, and the clean-up after an error aborts it.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (target, sink, asynchronous) = (cx.argument(0), cx.hold(Cell::UNDEFINED), cx.asynchronous());
    cx.when(Same, &[sink, Cell::UNDEFINED], |cx| {
        let can_wait = cx.boolean(asynchronous);
        cx.set(sink, NewSink, &[target, can_wait]);
        let started = cx.compute(Start, &[sink]);
        cx.settle(started);
    });
    let item = cx.pull_or(done, |cx| cx.close(sink));
    let written = cx.compute(Write, &[sink, item.value]);
    cx.settle(written);
    item
}
