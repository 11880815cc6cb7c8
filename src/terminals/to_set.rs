use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let set = cx.compute(NewSet, &[]);
    cx.drain(|cx, item, _| cx.run(Insert, &[set, item.value]));
    set
}
