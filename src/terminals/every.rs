use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let (refuted, no) = (super::some::any(cx, false), cx.boolean(false));
    cx.compute(Same, &[refuted, no])
}
