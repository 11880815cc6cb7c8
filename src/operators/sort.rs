use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let compare = cx.argument(0);
    cx.buffered(done, |cx| {
        let items = crate::terminals::to_array::lower(cx);
        let sort = if cx.asynchronous() { SortAwaiting } else { Sort };
        let sorted = cx.compute(sort, &[items, compare]);
        cx.settle(sorted);
        sorted
    })
}
