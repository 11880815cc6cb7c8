use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    cx.repeatable(|cx, again| {
        let mut item = cx.pull(done);
        cx.jump_on(false, &mut item, again);
        Item::new(item.value)
    })
}
