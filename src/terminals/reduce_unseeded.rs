use crate::prelude::*;

/// `reduce` without a seed starts from the first item.
pub fn lower(cx: &mut Lowering) -> Cell {
    let (accumulator, seeded) = (cx.counter(0), cx.flag());
    cx.drain(|cx, mut item, next| {
        cx.index(&mut item);
        cx.unless(Value, &[seeded], |cx| {
            cx.raise(seeded);
            cx.copy(accumulator, item.value);
            cx.jump(next);
        });
        crate::operators::scan::fold(cx, accumulator, &mut item);
    });
    cx.unless(Value, &[seeded], |cx| {
        cx.fail("TypeError", "reduce() of an empty stream has no result. Give it a seed.", Cell::UNDEFINED);
    });
    accumulator
}
