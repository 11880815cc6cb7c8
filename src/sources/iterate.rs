use crate::prelude::*;

/// The successor is computed when it is pulled, not when its predecessor is handed over.
pub fn lower(cx: &mut Lowering, _done: Label) -> Item {
    let (successor, latest, index) = (cx.argument(0), cx.argument(1), cx.counter(-1));
    cx.when(Increment, &[index], |cx| cx.call_into(latest, successor, &[latest]));
    cx.settle(latest);
    cx.count_as_work(Item::at(latest, index))
}
