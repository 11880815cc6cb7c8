//! A block of records, as columns.

use super::{Batch, Fault};
use crate::kernels::Mask;
use crate::plan::{Expr, Kind};
use std::collections::VecDeque;

/// Offsets in a text. The host reads those of a batch.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline(always)]
    pub fn new(start: usize, end: usize) -> Self {
        Span { start: start as u32, end: end as u32 }
    }

    /// The addition wraps, so it can move either way.
    #[inline(always)]
    pub fn shifted(self, shift: u32) -> Self {
        Span { start: self.start.wrapping_add(shift), end: self.end.wrapping_add(shift) }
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

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Boolean | Kind::Date)
    }

    /// What its spans point into.
    pub fn source<'a>(&'a self, text: &'a [u8]) -> &'a [u8] {
        if self.kind == Kind::BigInt { &self.digits } else { text }
    }

    pub fn emit(&self, text: &[u8], row: usize, batch: &mut Batch) {
        let Span { start, end } = self.spans[row];
        match (self.is_numeric(), self.present.contains(row)) {
            (true, is_present) => batch.push_number(is_present.then(|| self.numbers[row])),
            (false, true) => batch.push_text(self.source(text), start as usize, end as usize),
            (false, false) => batch.push_null(),
        }
    }
}

#[derive(Default)]
pub struct Table {
    /// Those that are handed on come first, in their order.
    pub columns: Vec<Column>,
    /// Where each row begins and ends. There are at most [`crate::kernels::BLOCK`].
    pub extents: Vec<Span>,
    /// In order, each with the row that it stands in place of.
    pub faults: VecDeque<(usize, Fault)>,
}

impl Table {
    pub fn rows(&self) -> usize {
        self.extents.len()
    }

    /// The column of a field, or for the item itself the one without a name.
    pub fn column(&self, leaf: &Expr) -> Option<&Column> {
        let name = if leaf.op == crate::plan::Op::Item { "" } else { leaf.column()? };
        self.columns.iter().find(|column| column.name == name)
    }
}
