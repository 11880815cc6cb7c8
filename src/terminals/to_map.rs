use crate::prelude::*;

const REPEATED: &str = "toMap() met the key {} twice. Use toGroups() to keep every item, or distinct(key) first.";

pub fn lower(cx: &mut Lowering) -> Cell {
    let map = cx.compute(NewMap, &[]);
    cx.drain(|cx, mut item, _| {
        let key = cx.comparable_key(0, &mut item);
        let value = cx.key(1, &mut item);
        cx.unless(PutNew, &[map, key, value], |cx| cx.fail("DUPLICATE_KEY", REPEATED, key));
    });
    map
}
