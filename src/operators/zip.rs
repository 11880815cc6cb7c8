use crate::prelude::*;

/// The arguments are the optional callback and the other stream. When either side ends, the other is closed. A
/// second key says that the other stream is a bare array, which needs no cursor.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let other = cx.argument(1);
    cx.stoppable(done, |cx, stop| {
        let mut left = cx.pull(stop);
        let right = if cx.step().keys.len() > 1 {
            let array = cx.state_from(FirstArgument, &[other]);
            let right = cx.next_element(array, stop);
            cx.settle(right.value);
            right
        } else {
            Cursor::read_stream(cx, other, stop)
        };
        let combined = if cx.has_callback(0) {
            let (combine, index) = (cx.argument(0), cx.index(&mut left));
            cx.call(combine, &[left.value, right.value, index])
        } else {
            cx.compute(Pair, &[left.value, right.value])
        };
        left.with(combined)
    })
}
