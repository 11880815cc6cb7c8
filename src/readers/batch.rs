//! Values on their way to the host, which decodes the text in one call and slices it.

use super::bytes::{Lanes, SLACK, first_bits};

/// A slice keeps its whole parent string alive, so a row that the user keeps pins about this much.
const FULL_TEXT: usize = 4096;
const FULL_CELLS: usize = 4096;
const NULL: i32 = -1;
const STRIDE: usize = 16;

#[derive(Default)]
pub struct Batch {
    buffer: Vec<u8>,
    length: usize,
    /// For each cell: -1 for null, 0 for a number, or where its text ends. Text begins where the text before it ended.
    pub ends: Vec<i32>,
    /// The cells that are numbers, in order.
    pub numbers: Vec<f64>,
    /// For each row, an offset in the input.
    pub origins: Vec<u32>,
    ranks: Vec<(u32, u64, u64)>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.length = 0;
        self.ends.clear();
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
        self.length >= FULL_TEXT || self.ends.len().max(self.rows()) >= FULL_CELLS
    }

    #[inline(always)]
    pub fn begin_row(&mut self, origin: u32) {
        self.origins.push(origin);
    }

    #[inline(always)]
    pub fn push_null(&mut self) {
        self.ends.push(NULL);
    }

    #[inline(always)]
    pub fn push_number(&mut self, value: f64) {
        self.ends.push(0);
        self.numbers.push(value);
    }

    /// Adds `source[start..end]`, fastest if `source` is padded.
    #[inline(always)]
    pub fn push_text(&mut self, source: &[u8], start: usize, end: usize) {
        let length = end - start;
        if self.buffer.len() < self.length + length + SLACK {
            self.grow(length);
        }
        let (from, to) = (&source[start..], &mut self.buffer[self.length..]);
        // A copy of fixed size is a few instructions, and any other is a call out of wasm.
        match (from.first_chunk::<SLACK>(), to.first_chunk_mut::<SLACK>()) {
            (Some(from), Some(to)) if length <= STRIDE => to[..STRIDE].copy_from_slice(&from[..STRIDE]),
            (Some(from), Some(to)) if length <= SLACK => {
                for (to, from) in to.as_chunks_mut::<STRIDE>().0.iter_mut().zip(from.as_chunks().0) {
                    *to = *from;
                }
            }
            _ => to[..length].copy_from_slice(&from[..length]),
        }
        self.length += length;
        self.ends.push(self.length as i32);
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.buffer.resize(self.length + length + FULL_TEXT / 2, 0);
    }

    /// Turns the ends from bytes into the units that JavaScript's strings count.
    pub(super) fn count_in_utf16(&mut self) {
        if self.text().is_ascii() {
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
        for end in self.ends.iter_mut().filter(|end| **end > 0) {
            let (before, leads, astral) = self.ranks[*end as usize / SLACK];
            let within = first_bits(*end as usize % SLACK);
            *end = (before + (leads & within).count_ones() + (astral & within).count_ones()) as i32;
        }
    }
}
