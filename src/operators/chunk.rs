use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (size, exhausted, zero) = (cx.argument(0), cx.flag(), cx.integer(0));
    cx.jump_if(Value, &[exhausted], done);
    let (chunk, length) = (cx.compute(NewArrayFor, &[size]), cx.compute(Value, &[zero]));
    cx.block(|cx, ready| {
        cx.drain(|cx, item, _| {
            cx.run(Assign, &[chunk, length, item.value]);
            cx.jump_unless(Advance, &[length, size], ready);
        });
        cx.raise(exhausted);
        cx.jump_unless(Value, &[length], done);
        cx.run(CutBack, &[chunk, length]);
    });
    Item::new(chunk)
}
