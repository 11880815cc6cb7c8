use crate::prelude::*;

/// An array or typed array. Its length is read at every pull, as its own iterator would.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let array = cx.argument(0);
    let item = cx.next_element(array, done);
    cx.settle(item.value);
    cx.count_as_work(item)
}
