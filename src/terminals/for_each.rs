use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    cx.block(|cx, done| {
        cx.repeatable(|cx, again| {
            crate::operators::map::lower(cx, done);
            cx.jump(again);
        });
    });
    Cell::UNDEFINED
}
