//! Finds the cells and records of CSV, 64 bytes at a time.
//!
//! The parity of the quotes before a byte tells whether it is inside a quoted cell. That alone goes wrong on
//! `5" nail,x`, where a quote in an unquoted cell would swallow the delimiter. But a quote can only open a cell at its
//! start, and all is right up to the first quote that opens anywhere else. So that one is struck out, and the parity
//! is taken again. A doubled quote is a closing and an opening one, and needs no rule of its own.

use super::Options;
use crate::kernels::{BLOCK, set_bits};
use crate::readers::bytes::{Lanes, SLACK, first_bits, parity};
use crate::readers::table::Span;
use crate::readers::{Fault, Input};

pub const MAX_COLUMNS: usize = 65_536;
/// A block of about this many bytes stays in the first cache while its columns are read.
const WINDOW: usize = 24 * 1024;

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub delimiter: u8,
    /// Unquoted cells lose the spaces around them.
    pub padded: bool,
}

/// One that is neither blank nor a comment.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    first: u32,
    pub cells: u32,
}

#[derive(Debug, PartialEq)]
pub enum Stop {
    Full,
    Hungry,
    End,
    /// At the record after those found.
    Refused(Fault),
}

#[derive(Default)]
struct Position {
    at: usize,
    /// How many of the ends are filled in.
    ends: usize,
    /// The index of the first end of the record being scanned.
    first: usize,
    /// Each is the bit of the byte before `at`.
    in_quotes: u64,
    after_boundary: u64,
    after_closing: u64,
    in_comment: bool,
    has_escapes: bool,
}

pub struct Scanner {
    dialect: Dialect,
    comment: Vec<u8>,
    limit: usize,
    position: Position,
    /// The offset of each delimiter and line end, after a first entry of -1. A cell lies between two entries.
    ends: Vec<u32>,
    pub records: Vec<Record>,
    /// The offsets where text follows a closing quote, in order.
    pub suspects: Vec<u32>,
}

impl Scanner {
    pub fn new(dialect: Dialect, options: &Options) -> Self {
        let mut scanner = Scanner {
            dialect,
            comment: options.comment.clone().into_bytes(),
            limit: options.max_record_bytes,
            position: Position::default(),
            ends: vec![u32::MAX],
            records: Vec::new(),
            suspects: Vec::new(),
        };
        scanner.restart();
        scanner
    }

    /// Forgets all. The input's text must begin at a record.
    pub fn restart(&mut self) {
        self.position = Position { ends: 1, first: 1, after_boundary: 1, ..Position::default() };
        self.records.clear();
        self.suspects.clear();
    }

    /// Goes on where it stopped. It is full with at least `least` records, and has fewer than a block more.
    pub fn scan(&mut self, input: &Input, least: usize) -> Stop {
        let (padded, length) = (input.padded(), input.text().len());
        while self.position.at < length {
            let records = self.records.len();
            if records >= least && (self.position.at >= WINDOW || records - least >= BLOCK - SLACK * 2) {
                return Stop::Full;
            }
            if !self.comment.is_empty() && !self.skip_comment(input) {
                return self.refusal(length, 0).map_or(Stop::Hungry, Stop::Refused);
            }
            if let Some(fault) = self.scan_lanes(padded, (length - self.position.at).min(SLACK)) {
                return Stop::Refused(fault);
            }
        }
        if !input.has_ended() {
            return Stop::Hungry;
        }
        if self.position.in_quotes != 0 {
            let problem = "a quote opens a cell of the record that begins here, and never closes. Close it, and double \
                           any quote inside the cell.";
            return Stop::Refused(Fault::fatal(self.rest(), problem));
        }
        if self.rest() < length && !self.position.in_comment {
            self.add_end(length);
            if let Some(fault) = self.end_record(padded, self.position.ends - 1) {
                return Stop::Refused(fault);
            }
        }
        Stop::End
    }

    /// Where the first unfinished record begins. At the end of the input it may lie one byte past that.
    pub fn rest(&self) -> usize {
        self.after(self.position.first - 1)
    }

    #[inline(always)]
    fn after(&self, end: usize) -> usize {
        self.ends[end].wrapping_add(1) as usize
    }

    /// The record as it stands in the text, without its line end.
    #[inline(always)]
    pub fn extent(&self, record: Record) -> Span {
        let first = record.first as usize;
        Span::new(self.after(first - 1), self.ends[first + record.cells as usize - 1] as usize)
    }

    fn add_end(&mut self, offset: usize) {
        self.ends.truncate(self.position.ends);
        self.ends.push(offset as u32);
        self.position.ends += 1;
    }

    /// False if it needs more input.
    fn skip_comment(&mut self, input: &Input) -> bool {
        loop {
            let rest = &input.text()[self.position.at..];
            if !self.position.in_comment {
                if self.position.at != self.rest() {
                    return true;
                }
                if !rest.starts_with(&self.comment) {
                    return !self.comment.starts_with(rest) || input.has_ended();
                }
            }
            let found = memchr::memchr2(b'\n', b'\r', rest);
            self.position.in_comment = found.is_none();
            self.position.at += found.unwrap_or(rest.len());
            if self.position.in_comment || self.refusal(self.position.at, 0).is_some() {
                return input.has_ended() && self.refusal(self.position.at, 0).is_none();
            }
            self.add_end(self.position.at);
            self.position.at += 1;
            self.position.first = self.position.ends;
        }
    }

    #[inline(always)]
    fn scan_lanes(&mut self, padded: &[u8], mut length: usize) -> Option<Fault> {
        if length == 0 {
            return None;
        }
        let at = self.position.at;
        let lanes = Lanes::at(padded, at);
        let mut line_ends = lanes.line_ends() & first_bits(length);
        if !self.comment.is_empty() && line_ends != 0 {
            // The next line may be a comment, whose quotes mean nothing.
            length = line_ends.trailing_zeros() as usize + 1;
            line_ends &= first_bits(length);
        }
        let quotes = lanes.equal(b'"') & first_bits(length);
        let mut boundaries = lanes.equal(self.dialect.delimiter) & first_bits(length) | line_ends;
        if quotes | self.position.in_quotes | self.position.after_closing != 0 {
            boundaries &= !self.inside_quotes(padded, quotes, boundaries, length);
            line_ends &= boundaries;
        } else {
            self.position.after_boundary = boundaries >> (length - 1);
        }
        let before = self.position.ends;
        self.add_ends(at, boundaries);
        self.position.at += length;
        for bit in set_bits(line_ends) {
            let last = before + (boundaries & ((1 << bit) - 1)).count_ones() as usize;
            if let Some(fault) = self.end_record(padded, last) {
                return Some(fault);
            }
        }
        self.refusal(self.position.at, self.position.ends - self.position.first)
    }

    #[inline(always)]
    fn inside_quotes(&mut self, padded: &[u8], mut quotes: u64, boundaries: u64, length: usize) -> u64 {
        let Position { at, in_quotes, after_boundary, after_closing, .. } = self.position;
        let mut after_padding = 0;
        let inside = loop {
            let inside = parity(quotes) ^ in_quotes.wrapping_neg();
            let may_open = (boundaries | quotes) << 1 | after_boundary | after_closing | after_padding;
            let stray = quotes & inside & !may_open;
            if stray == 0 {
                break inside;
            }
            let first = stray & stray.wrapping_neg();
            if self.only_padding_precedes(padded, at + first.trailing_zeros() as usize) {
                after_padding |= first;
            } else {
                quotes ^= first;
            }
        };
        let closing = quotes & !inside;
        let following = (closing << 1 | after_closing) & first_bits(length);
        self.position.has_escapes |= following & quotes != 0;
        for bit in set_bits(following & !(boundaries | quotes)) {
            self.suspects.push((at + bit) as u32);
        }
        let last = length - 1;
        self.position.in_quotes = inside >> last & 1;
        self.position.after_boundary = boundaries >> last;
        self.position.after_closing = closing >> last;
        inside
    }

    #[cold]
    fn only_padding_precedes(&self, text: &[u8], quote: usize) -> bool {
        let before = text[..quote].iter().rfind(|&&byte| !self.is_padding(byte));
        before.is_none_or(|&byte| byte == self.dialect.delimiter || matches!(byte, b'\n' | b'\r'))
    }

    pub fn only_padding_follows(&self, rest_of_record: &[u8]) -> bool {
        rest_of_record
            .iter()
            .find(|&&byte| !self.is_padding(byte))
            .is_none_or(|&byte| byte == self.dialect.delimiter)
    }

    fn is_padding(&self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t') && byte != self.dialect.delimiter
    }

    /// Writing eight at a time, whether or not there are so many, spares a branch that could not be predicted.
    #[inline(always)]
    fn add_ends(&mut self, at: usize, mut bits: u64) {
        let filled = self.position.ends;
        if self.ends.len() < filled + SLACK {
            self.ends.resize((filled + SLACK) * 2, 0);
        }
        self.position.ends += bits.count_ones() as usize;
        for eight in self.ends[filled..filled + SLACK].as_chunks_mut::<8>().0 {
            for end in eight {
                *end = at as u32 + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
    }

    /// `last` is the index of its line end. The LF of a CRLF ends an empty record.
    #[inline(always)]
    fn end_record(&mut self, text: &[u8], last: usize) -> Option<Fault> {
        let (first, start, end) = (self.position.first, self.rest(), self.ends[last] as usize);
        if let Some(fault) = self.refusal(end, last - first) {
            return Some(fault);
        }
        if !text[start..end].iter().all(|&byte| byte == self.dialect.delimiter || self.is_padding(byte)) {
            self.records.push(Record { first: first as u32, cells: (last + 1 - first) as u32 });
        }
        self.position.first = last + 1;
        None
    }

    /// For the record being scanned, which reaches `end` and has this many delimiters.
    #[inline(always)]
    fn refusal(&self, end: usize, delimiters: usize) -> Option<Fault> {
        (end - self.rest() > self.limit || delimiters >= MAX_COLUMNS)
            .then(|| self.first_limit_passed(delimiters))
    }

    #[cold]
    fn first_limit_passed(&self, delimiters: usize) -> Fault {
        let start = self.rest();
        if delimiters >= MAX_COLUMNS
            && self.ends[self.position.first + MAX_COLUMNS - 1] as usize - start <= self.limit
        {
            Fault::fatal(
                start,
                format!(
                    "this record has more than {MAX_COLUMNS} cells, which is the limit. Check the delimiter and the line ends."
                ),
            )
        } else {
            Fault::too_long(start, self.limit, "A quote may have been left open. ")
        }
    }

    /// The text of a cell. Doubled quotes are made single in place, so ask only once for each cell.
    #[inline(always)]
    pub fn cell(&self, text: &mut [u8], record: Record, column: usize) -> Span {
        let index = record.first as usize + column;
        let (start, end) = (self.after(index - 1), self.ends[index] as usize);
        match text[start] {
            lead if lead > b'"' && !self.dialect.padded => Span::new(start, end),
            _ if start == end => Span::new(start, end),
            b'"' if text[end - 1] == b'"' && end - start > 1 => self.unquote(text, start + 1, end - 1),
            _ => self.unpad(text, start, end),
        }
    }

    fn unpad(&self, text: &mut [u8], start: usize, end: usize) -> Span {
        let first = start + text[start..end].iter().take_while(|&&byte| self.is_padding(byte)).count();
        let last = end - text[first..end].iter().rev().take_while(|&&byte| self.is_padding(byte)).count();
        match text[first..last] {
            [b'"', .., b'"'] => self.unquote(text, first + 1, last - 1),
            _ if self.dialect.padded => Span::new(first, last),
            _ => Span::new(start, end),
        }
    }

    #[inline(always)]
    fn unquote(&self, text: &mut [u8], start: usize, end: usize) -> Span {
        let may_have_quote = self.position.has_escapes
            && (end - start > SLACK || Lanes::at(text, start).equal(b'"') & first_bits(end - start) != 0);
        Span::new(start, if may_have_quote { start + undouble(&mut text[start..end]) } else { end })
    }
}

/// Tells the new length.
fn undouble(cell: &mut [u8]) -> usize {
    let Some(first) = memchr::memchr(b'"', cell) else { return cell.len() };
    let (mut from, mut to) = (first, first);
    while let Some(&byte) = cell.get(from) {
        cell[to] = byte;
        to += 1;
        from += 1 + usize::from(byte == b'"');
    }
    // What was moved must not be counted again as line ends.
    cell[to..].iter_mut().for_each(|byte| *byte = b'"');
    to
}
