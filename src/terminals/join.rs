use crate::prelude::*;

/// As on an array, null and undefined are empty.
pub fn lower(cx: &mut Lowering) -> Cell {
    let (separator, empty) = (cx.argument(0), cx.text(""));
    let joined = cx.state(empty);
    cx.drain(|cx, mut item, next| {
        let index = cx.index(&mut item);
        cx.when(Value, &[index], |cx| cx.set(joined, Add, &[joined, separator]));
        cx.jump_if(IsNullish, &[item.value], next);
        let text = cx.compute(ToText, &[item.value]);
        cx.set(joined, Add, &[joined, text]);
    });
    joined
}
