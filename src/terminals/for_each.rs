use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    cx.drain(|cx, mut item, _| {
        cx.key(0, &mut item);
    });
    Cell::UNDEFINED
}
