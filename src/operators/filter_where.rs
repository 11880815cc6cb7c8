use crate::prelude::*;

/// `where`, and `filter` with an expression.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    cx.repeatable(|cx, again| {
        let mut item = cx.pull(done);
        cx.jump_unless_true(Expr::nth(&cx.step().keys, 0), &mut item, again);
        Item::new(item.value)
    })
}
