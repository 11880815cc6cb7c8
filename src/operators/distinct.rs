use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let seen = cx.state_from(NewSet, &[]);
    cx.repeatable(|cx, again| {
        let mut item = cx.pull(done);
        let key = cx.comparable_key(0, &mut item);
        cx.jump_if(Has, &[seen, key], again);
        cx.run(Insert, &[seen, key]);
        Item::new(item.value)
    })
}
