use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let result = cx.state_from(NotFound, &[]);
    cx.search(|cx, mut item, stop| {
        cx.block(|cx, next| {
            if cx.has_callback(0) {
                cx.jump_on(false, &mut item, next);
            }
            cx.set(result, Found, &[item.value]);
            cx.jump(stop);
        });
    });
    result
}
