use super::fold::terminal;
use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    terminal(cx, Op::Average)
}
