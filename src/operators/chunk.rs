use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (size, exhausted) = (cx.argument(0), cx.flag());
    cx.jump_if(Value, &[exhausted], done);
    let chunk = cx.compute(NewArray, &[]);
    cx.block(|cx, ready| {
        cx.drain(|cx, item, _| {
            let length = cx.compute(Push, &[chunk, item.value]);
            cx.jump_unless(Less, &[length, size], ready);
        });
        cx.raise(exhausted);
        cx.jump_unless(Length, &[chunk], done);
    });
    Item::new(chunk)
}
