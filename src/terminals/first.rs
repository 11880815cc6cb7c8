use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let first = cx.state(Cell::UNDEFINED);
    cx.search(|cx, item, stop| {
        cx.copy(first, item.value);
        cx.jump(stop);
    });
    first
}
