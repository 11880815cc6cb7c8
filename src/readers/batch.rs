//! Values on their way to the host, which decodes the text in one call and slices it.

use super::bytes::{Lanes, SLACK, first_bits, is_ascii};
use super::table::Span;

/// A slice keeps its whole parent string alive, so a row that the user keeps pins about this much.
pub const FULL_TEXT: usize = 4096;
pub const FULL_CELLS: usize = 4096;
pub const NULL_TEXT: Span = Span { start: u32::MAX, end: u32::MAX };
/// No arithmetic gives this NaN.
pub const NULL_NUMBER: u64 = u64::MAX;
const STRIDE: usize = 16;

#[derive(Default)]
pub struct Batch {
    buffer: Vec<u8>,
    length: usize,
    /// The cells that are text, row by row, as places in [`Self::text`].
    pub spans: Vec<Span>,
    /// The bits of the other cells, row by row.
    pub numbers: Vec<u64>,
    /// For each row, an offset in the input.
    pub origins: Vec<u32>,
    ranks: Vec<(u32, u64, u64)>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.length = 0;
        self.spans.clear();
        self.numbers.clear();
        self.origins.clear();
    }

    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    pub fn rows(&self) -> usize {
        self.origins.len()
    }

    pub fn is_full(&self) -> bool {
        self.length >= FULL_TEXT || (self.spans.len() + self.numbers.len()).max(self.rows()) >= FULL_CELLS
    }

    #[inline(always)]
    pub fn begin_row(&mut self, origin: u32) {
        self.origins.push(origin);
    }

    /// In place of text.
    #[inline(always)]
    pub fn push_null(&mut self) {
        self.spans.push(NULL_TEXT);
    }

    #[inline(always)]
    pub fn push_number(&mut self, value: impl Into<Option<f64>>) {
        self.numbers.push(value.into().map_or(NULL_NUMBER, f64::to_bits));
    }

    #[inline(always)]
    pub fn push_text(&mut self, source: &[u8], start: usize, end: usize) {
        let span = self.append(source, start, end);
        self.spans.push(span);
    }

    /// Adds `source[start..end]` to the text, fastest if `source` is padded.
    #[inline(always)]
    pub fn append(&mut self, source: &[u8], start: usize, end: usize) -> Span {
        let length = end - start;
        if self.buffer.len() < self.length + length + SLACK {
            self.grow(length);
        }
        let (from, to) = (&source[start..], &mut self.buffer[self.length..]);
        // A copy of fixed size is a few instructions, and any other is a call out of wasm.
        match (from.first_chunk::<SLACK>(), to.first_chunk_mut::<SLACK>()) {
            (Some(from), Some(to)) if length <= SLACK => {
                for (to, from) in to.as_chunks_mut::<STRIDE>().0.iter_mut().zip(from.as_chunks().0) {
                    *to = *from;
                }
            }
            _ => to[..length].copy_from_slice(&from[..length]),
        }
        self.length += length;
        Span::new(self.length - length, self.length)
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, length: usize) {
        self.buffer.resize(self.length + length + SLACK * 8, 0);
    }

    /// Turns the spans from bytes into the units that JavaScript's strings count.
    pub(super) fn count_in_utf16(&mut self) {
        if self.spans.is_empty() || is_ascii(self.text()) {
            return;
        }
        self.ranks.clear();
        let mut before = 0;
        for start in (0..=self.length).step_by(SLACK) {
            let lanes = Lanes::at(&self.buffer, start);
            let (leads, astral) = (lanes.leads(), lanes.astral_leads());
            self.ranks.push((before, leads, astral));
            before += leads.count_ones() + astral.count_ones();
        }
        let units = |offset: u32| {
            let (before, leads, astral) = self.ranks[offset as usize / SLACK];
            let within = first_bits(offset as usize % SLACK);
            before + (leads & within).count_ones() + (astral & within).count_ones()
        };
        for span in self.spans.iter_mut().filter(|span| span.end != NULL_TEXT.end) {
            *span = Span { start: units(span.start), end: units(span.end) };
        }
    }
}
