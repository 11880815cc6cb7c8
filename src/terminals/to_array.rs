use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let array = cx.compute(NewArray, &[]);
    cx.drain(|cx, item, _| cx.run(Push, &[array, item.value]));
    array
}
