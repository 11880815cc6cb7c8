use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let (wanted, found) = (cx.argument(1), cx.flag());
    cx.search(|cx, item, stop| {
        cx.when(SameValueZero, &[item.value, wanted], |cx| {
            cx.raise(found);
            cx.jump(stop);
        });
    });
    found
}
