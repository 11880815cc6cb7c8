use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let passing = cx.flag();
    cx.repeatable(|cx, again| {
        let mut item = cx.pull(done);
        // Until `passing` every item takes this path, so the predicate's index is right.
        cx.unless(Value, &[passing], |cx| {
            cx.jump_on(true, &mut item, again);
            cx.raise(passing);
        });
        Item::new(item.value)
    })
}
