//! Finds the delimiters and line ends outside quotes, 64 bytes at a time.
//!
//! The parity of the quotes before a byte tells whether it is inside a quoted cell. That alone goes wrong on
//! `5" nail,x`, where a quote in an unquoted cell would swallow the delimiter. But a quote can only open a cell at its
//! start, and all is right up to the first quote that opens anywhere else. So that one is struck out, and the parity
//! is taken again. A doubled quote is a closing and an opening one, and needs no rule of its own.

use super::scanner::Dialect;
use crate::kernels::set_bits;
use crate::readers::bytes::{Lanes, Needle, SLACK, first_bits, parity, write_offsets};

/// Each is the bit of the byte before the next one to look at.
#[derive(Clone, Copy)]
struct Carry {
    in_quotes: u64,
    boundary: u64,
    closing: u64,
}

pub struct Boundaries {
    dialect: Dialect,
    /// How far it has looked.
    pub at: usize,
    carry: Carry,
    /// Their offsets, after a first entry of -1, so that every cell lies between two entries.
    pub offsets: Vec<u32>,
    /// How many of those are filled in.
    pub count: usize,
    /// The indexes among them of the line ends that the last search found. One straight after another may be left out.
    line_ends: Vec<u32>,
    lines: usize,
    pub has_quotes: bool,
    /// A quoted cell has a quote inside. A stray one counts too, or its cell would depend on what else was searched.
    pub has_escapes: bool,
    /// The offsets where text follows a closing quote, in order.
    pub suspects: Vec<u32>,
}

const START: Carry = Carry { in_quotes: 0, boundary: 1, closing: 0 };

impl Boundaries {
    pub fn new(dialect: Dialect) -> Self {
        let (offsets, line_ends, suspects) = (vec![u32::MAX], Vec::new(), Vec::new());
        Boundaries {
            dialect,
            at: 0,
            carry: START,
            offsets,
            count: 1,
            line_ends,
            lines: 0,
            has_quotes: false,
            has_escapes: false,
            suspects,
        }
    }

    pub fn restart(&mut self) {
        (self.at, self.carry, self.count) = (0, START, 1);
        (self.has_quotes, self.has_escapes) = (false, false);
        self.suspects.clear();
    }

    pub fn is_in_quotes(&self) -> bool {
        self.carry.in_quotes != 0
    }

    pub fn line_ends(&self) -> &[u32] {
        &self.line_ends[..self.lines]
    }

    /// A line end that was found by other means.
    pub fn add(&mut self, offset: usize) {
        self.offsets.resize(self.offsets.len().max(self.count + 1), 0);
        self.offsets[self.count] = offset as u32;
        self.count += 1;
    }

    /// Looks up to `end`, or until it has `wanted` line ends and at most 32 more.
    #[inline(never)]
    pub fn search(&mut self, padded: &[u8], end: usize, wanted: usize) {
        let (mut at, mut carry, mut count, mut lines) = (self.at, self.carry, self.count, 0);
        let (mut offsets, mut line_ends) =
            (core::mem::take(&mut self.offsets), core::mem::take(&mut self.line_ends));
        offsets.resize(offsets.len().max(count + (end - at) / 8 + SLACK), 0);
        line_ends.resize(line_ends.len().max(wanted.min(end - at) + SLACK), 0);
        let [quote, delimiter, cr, lf] = [b'"', self.dialect.delimiter, b'\r', b'\n'].map(Needle::new);
        while at < end && lines < wanted {
            let Some(room) = offsets[count..].first_chunk_mut::<SLACK>() else {
                offsets.resize(offsets.len() * 2, 0);
                continue;
            };
            let (lanes, length) = (Lanes::at(padded, at), (end - at).min(SLACK));
            let within = u64::MAX >> (SLACK - length);
            let mut ends = lanes.either(cr, lf) & within;
            let mut found = lanes.equal(delimiter) & within | ends;
            if lanes.contains(quote) | (carry.in_quotes | carry.closing != 0) {
                let inside =
                    self.inside_quotes(padded, at, length, [lanes.equal(quote) & within, found], &mut carry);
                found &= !inside;
                ends &= !inside;
            }
            carry.boundary = found >> (length - 1);
            write_offsets::<8, 7>(room, at as u32, found);
            // Most lanes have one line end or none, which cannot be predicted, so the first takes no branch.
            ends &= !(ends << 1);
            loop {
                line_ends[lines] = count as u32 + (found & !ends & ends.wrapping_sub(1)).count_ones();
                lines += usize::from(ends != 0);
                let later = ends & ends.wrapping_sub(1);
                if later == 0 {
                    break;
                }
                ends = later;
            }
            count += found.count_ones() as usize;
            at += length;
        }
        (self.at, self.carry, self.count, self.lines) = (at, carry, count, lines);
        (self.offsets, self.line_ends) = (offsets, line_ends);
    }

    #[inline(always)]
    fn inside_quotes(
        &mut self,
        text: &[u8],
        at: usize,
        length: usize,
        [mut quotes, boundaries]: [u64; 2],
        carry: &mut Carry,
    ) -> u64 {
        let mut may_open = carry.boundary | carry.closing | boundaries << 1;
        let inside = loop {
            let inside = parity(quotes) ^ carry.in_quotes.wrapping_neg();
            let stray = quotes & inside & !(may_open | quotes << 1);
            if stray == 0 {
                break inside;
            }
            let first = stray & stray.wrapping_neg();
            if self.only_padding_precedes(&text[..at + first.trailing_zeros() as usize]) {
                may_open |= first;
            } else {
                quotes ^= first;
            }
        };
        let closing = quotes & !inside;
        let following = (closing << 1 | carry.closing) & first_bits(length);
        self.has_quotes = true;
        self.has_escapes |= following & !boundaries != 0;
        let suspects = following & !(boundaries | quotes);
        if suspects != 0 {
            self.suspect(at, suspects);
        }
        carry.in_quotes = inside >> (length - 1) & 1;
        carry.closing = closing >> (length - 1);
        inside
    }

    #[cold]
    #[inline(never)]
    fn suspect(&mut self, at: usize, bits: u64) {
        self.suspects.extend(set_bits(bits).map(|bit| (at + bit) as u32));
    }

    #[cold]
    #[inline(never)]
    fn only_padding_precedes(&self, text: &[u8]) -> bool {
        let before = text.iter().rfind(|&&byte| !self.dialect.is_padding(byte));
        before.is_none_or(|&byte| byte == self.dialect.delimiter || matches!(byte, b'\n' | b'\r'))
    }
}
