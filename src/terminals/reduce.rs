use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let accumulator = crate::operators::scan::seeded(cx);
    cx.drain(|cx, mut item, _| crate::operators::scan::fold(cx, accumulator, &mut item));
    accumulator
}
