use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (seed, finished) = (cx.argument(1), cx.flag());
    cx.jump_if(Value, &[finished], done);
    cx.raise(finished);
    let accumulator = cx.compute(Seed, &[seed]);
    cx.when(IsFunction, &[seed], |cx| cx.call_into(accumulator, seed, &[]));
    cx.drain(|cx, mut item, _| super::scan::fold(cx, accumulator, &mut item));
    Item::new(accumulator)
}
