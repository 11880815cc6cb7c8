use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    any(cx, true)
}

/// Whether the predicate gives the `outcome` for some item.
pub fn any(cx: &mut Lowering, outcome: bool) -> Cell {
    let found = cx.flag();
    cx.search(|cx, mut item, stop| {
        cx.block(|cx, next| {
            cx.jump_on(!outcome, &mut item, next);
            cx.raise(found);
            cx.jump(stop);
        });
    });
    found
}
