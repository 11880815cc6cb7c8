use super::fold::{Statistic, terminal};
use crate::prelude::*;

pub fn lower(cx: &mut Lowering) -> Cell {
    terminal(cx, Statistic::Sum)
}
