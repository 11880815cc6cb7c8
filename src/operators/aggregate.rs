use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (seed, finished) = (cx.argument(1), cx.flag());
    cx.jump_if(Value, &[finished], done);
    cx.raise(finished);
    let accumulator = cx.compute(Value, &[seed]);
    cx.when(IsFunction, &[seed], |cx| {
        let fresh = cx.call(seed, &[]);
        cx.copy(accumulator, fresh);
    });
    cx.drain(|cx, mut item, _| super::scan::fold(cx, accumulator, &mut item));
    Item::new(accumulator)
}
