use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let last = cx.state(Cell::UNDEFINED);
    cx.drain(|cx, item, _| cx.copy(last, item.value));
    last
}
