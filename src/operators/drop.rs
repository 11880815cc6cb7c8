use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let count = cx.argument(0);
    cx.repeatable(|cx, again| {
        let mut item = cx.pull(done);
        let index = cx.index(&mut item);
        cx.jump_if(Less, &[index, count], again);
        Item::new(item.value)
    })
}
