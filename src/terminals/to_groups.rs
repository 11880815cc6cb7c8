use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    let groups = cx.compute(NewMap, &[]);
    cx.drain(|cx, mut item, next| {
        let key = cx.comparable_key(0, &mut item);
        let group = cx.compute(Get, &[groups, key]);
        cx.when(Same, &[group, Cell::UNDEFINED], |cx| {
            cx.set(group, Single, &[item.value]);
            cx.run(Put, &[groups, key, group]);
            cx.jump(next);
        });
        cx.run(Push, &[group, item.value]);
    });
    groups
}
