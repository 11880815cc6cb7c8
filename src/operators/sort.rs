use super::order_by::Shortlist;
use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (compare, primitive) = (cx.argument(0), if cx.asynchronous() { SortAwaiting } else { Sort });
    let sort = |cx: &mut Lowering, items: Cell| {
        cx.set(items, primitive, &[items, compare]);
        cx.settle(items);
    };
    cx.buffered(done, |cx| {
        let (items, shortlist) = (cx.compute(NewArray, &[]), Shortlist::of(cx));
        let worst_kept = cx.compute(Value, &[Cell::UNDEFINED]);
        cx.drain(|cx, item, next| {
            let Some(shortlist) = shortlist else { return cx.run(Push, &[items, item.value]) };
            // As in the native sort, undefined goes last without being compared.
            cx.unless(Same, &[worst_kept, Cell::UNDEFINED], |cx| {
                cx.jump_if(Same, &[item.value, Cell::UNDEFINED], next);
                let (order, zero) = (cx.call(compare, &[item.value, worst_kept]), cx.integer(0));
                cx.jump_unless(Less, &[order, zero], next);
            });
            cx.run(Push, &[items, item.value]);
            shortlist.when_full(cx, items, |cx| {
                sort(cx, items);
                cx.set(worst_kept, CutBack, &[items, shortlist.keep]);
            });
        });
        sort(cx, items);
        items
    })
}
