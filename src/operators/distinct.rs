use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let seen = cx.state_from(NewKeySet, &[]);
    cx.repeatable(|cx, again| {
        let mut item = cx.pull(done);
        let key = cx.key(0, &mut item);
        cx.jump_unless(Insert, &[seen, key], again);
        Item::new(item.value)
    })
}
