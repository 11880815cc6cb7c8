use crate::prelude::*;

pub fn lower(cx: &mut Lowering, _done: Label) -> Item {
    let (make, index) = (cx.argument(0), cx.counter(-1));
    cx.run(Increment, &[index]);
    let value = cx.call(make, &[index]);
    cx.count_as_work(Item::at(value, index))
}
