use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let count = cx.counter(0);
    cx.drain(|cx, _, _| cx.run(Increment, &[count]));
    count
}
