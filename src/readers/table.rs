//! A block of records, as columns.

use super::{Batch, Fault};
use crate::kernels::Mask;
use crate::plan::{Expr, Kind};
use std::collections::VecDeque;

/// Offsets in the input's text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline(always)]
    pub fn new(start: usize, end: usize) -> Self {
        Span { start: start as u32, end: end as u32 }
    }

    #[inline(always)]
    pub fn of(self, text: &[u8]) -> &[u8] {
        &text[self.start as usize..self.end as usize]
    }
}

pub struct Column {
    pub name: String,
    pub kind: Kind,
    /// The rows that are not null. What the others hold does not matter.
    pub present: Mask,
    pub spans: Vec<Span>,
    /// Numbers, booleans, and dates in ms.
    pub numbers: Vec<f64>,
    /// What the spans of bigints point into, in place of the input.
    pub digits: Vec<u8>,
}

impl Column {
    pub fn new(name: String, kind: Kind) -> Self {
        Column { name, kind, present: Mask::NONE, spans: Vec::new(), numbers: Vec::new(), digits: Vec::new() }
    }

    #[inline(always)]
    pub fn emit(&self, text: &[u8], row: usize, batch: &mut Batch) {
        if !self.present.contains(row) {
            return batch.push_null();
        }
        let source = match self.kind {
            Kind::Text | Kind::Other => text,
            Kind::BigInt => &self.digits,
            Kind::Number | Kind::Boolean | Kind::Date => return batch.push_number(self.numbers[row]),
        };
        let Span { start, end } = self.spans[row];
        batch.push_text(source, start as usize, end as usize);
    }
}

#[derive(Default)]
pub struct Table {
    /// Those that are handed on come first, in their order.
    pub columns: Vec<Column>,
    /// Where each row begins. There are at most [`crate::kernels::BLOCK`].
    pub origins: Vec<u32>,
    /// In order, each with the row that it stands in place of.
    pub faults: VecDeque<(usize, Fault)>,
}

impl Table {
    pub fn rows(&self) -> usize {
        self.origins.len()
    }

    /// The column of a field, or for the item itself the one without a name.
    pub fn column(&self, leaf: &Expr) -> Option<&Column> {
        let name = if leaf.op == crate::plan::Op::Item { "" } else { leaf.column()? };
        self.columns.iter().find(|column| column.name == name)
    }
}
