//! The part of the input that has arrived and is not yet consumed.

use super::bytes::{SLACK, count_line_ends};

const BOM: &[u8] = "\u{feff}".as_bytes();

/// Offsets count from the first byte that is not consumed, so they survive the arrival of more.
#[derive(Default)]
pub struct Input {
    buffer: Vec<u8>,
    start: usize,
    /// Up to here it is whole characters of valid UTF-8.
    valid: usize,
    end: usize,
    has_begun: bool,
    closed: bool,
    undecodable: bool,
    /// The line ends before `start`.
    lines: u64,
    after_cr: bool,
    /// An offset that was asked about, and the line ends from `start` to it.
    counted: (usize, u64),
}

impl Input {
    /// Room for a chunk. Call [`Self::commit`] once it is filled.
    pub fn reserve(&mut self, length: usize) -> &mut [u8] {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.valid, self.end, self.start) = (self.valid - self.start, self.end - self.start, 0);
        }
        if self.buffer.len() < self.end + length + SLACK {
            self.buffer.resize(self.end + length + SLACK, 0);
        }
        &mut self.buffer[self.end..self.end + length]
    }

    pub fn commit(&mut self, length: usize) {
        self.end += length;
        match simdutf8::compat::from_utf8(&self.buffer[self.valid..self.end]) {
            Ok(_) => self.valid = self.end,
            Err(error) => {
                self.valid += error.valid_up_to();
                self.undecodable = error.error_len().is_some();
            }
        }
        if !self.has_begun && self.valid > 0 {
            self.has_begun = true;
            self.start = if self.text().starts_with(BOM) { BOM.len() } else { 0 };
        }
    }

    /// It is not the start of its file, so U+FEFF there is text.
    pub fn begin_midway(&mut self) {
        self.has_begun = true;
    }

    pub fn push(&mut self, chunk: &[u8]) {
        self.reserve(chunk.len()).copy_from_slice(chunk);
        self.commit(chunk.len());
    }

    pub fn close(&mut self) {
        self.reserve(0);
        self.closed = true;
        self.undecodable |= self.valid < self.end;
    }

    /// Whether the text reaches the end of the input.
    pub fn has_ended(&self) -> bool {
        self.closed && !self.undecodable
    }

    /// Whether what follows the text is not UTF-8.
    pub fn is_undecodable(&self) -> bool {
        self.undecodable
    }

    pub fn text(&self) -> &[u8] {
        &self.buffer[self.start..self.valid]
    }

    /// The text, and then at least [`SLACK`] bytes that may hold anything.
    pub fn padded(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// A change must keep the number of line ends in each cell or value.
    pub fn padded_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..]
    }

    pub fn consume(&mut self, length: usize) {
        if length > 0 {
            self.lines = self.line_at(length) - 1;
            self.after_cr = self.text()[length - 1] == b'\r';
            self.start += length;
            self.counted = (0, 0);
        }
    }

    /// The physical line, from 1. Asking in ascending order takes linear time in all.
    pub fn line_at(&mut self, offset: usize) -> u64 {
        let text = &self.text()[..offset];
        let (from, before) = if self.counted.0 <= offset { self.counted } else { (0, 0) };
        let after_cr = if from == 0 { self.after_cr } else { text[from - 1] == b'\r' };
        self.counted = (offset, before + count_line_ends(&text[from..], after_cr));
        self.lines + self.counted.1 + 1
    }
}
