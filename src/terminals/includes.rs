use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let wanted = cx.argument(1);
    // The engine's own search compares several elements at once.
    if let Some(array) = cx.bare_array() {
        return cx.compute(Includes, &[array, wanted]);
    }
    let found = cx.flag();
    cx.search(|cx, item, stop| {
        cx.when(SameValueZero, &[item.value, wanted], |cx| {
            cx.raise(found);
            cx.jump(stop);
        });
    });
    found
}
