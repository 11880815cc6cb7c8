//! Finds the records of CSV and the text of their cells.

use super::Options;
use super::boundaries::Boundaries;
use crate::kernels::BLOCK;
use crate::readers::bytes::{Lanes, SLACK, first_bits};
use crate::readers::table::Span;
use crate::readers::{Fault, Input};
use serde::{Deserialize, Serialize};

pub const MAX_COLUMNS: usize = 65_536;
pub const TEXT_AFTER_QUOTE: &str = "text follows the quote that closes a cell. Put the whole cell in quotes, and double each quote inside it.";
/// A block of about this many bytes stays in the cache while its columns are read.
const WINDOW: usize = 32 * 1024;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Dialect {
    pub delimiter: u8,
    /// Unquoted cells lose the spaces around them.
    pub padded: bool,
}

impl Dialect {
    #[inline(always)]
    pub fn is_padding(self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t') && byte != self.delimiter
    }
}

/// One that is neither blank nor a comment.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// The index of the boundary after its first cell.
    first: u32,
    pub cells: u32,
    /// As it stands in the text, without its line end.
    pub extent: Span,
}

impl Record {
    /// Its cells end at the boundaries from `first` to `last`.
    #[inline(always)]
    fn unless_blank(dialect: Dialect, text: &[u8], extent: Span, first: usize, last: usize) -> Option<Self> {
        let is_filler = |&byte: &u8| byte == dialect.delimiter || dialect.is_padding(byte);
        let is_blank = extent.of(text).iter().all(is_filler);
        (!is_blank).then_some(Record { first: first as u32, cells: (last + 1 - first) as u32, extent })
    }
}

#[derive(Debug, PartialEq)]
pub enum Stop {
    Full,
    Hungry,
    End,
    /// At the record after those found.
    Refused(Fault),
}

pub struct Scanner {
    dialect: Dialect,
    comment: Vec<u8>,
    limit: usize,
    boundaries: Boundaries,
    /// As in a [`Record`], for the unfinished one.
    first: usize,
    in_comment: bool,
    is_line_by_line: bool,
    pub records: Vec<Record>,
}

impl Scanner {
    pub fn new(dialect: Dialect, options: &Options) -> Self {
        Scanner {
            dialect,
            comment: options.comment.clone().into_bytes(),
            limit: options.max_record_bytes,
            boundaries: Boundaries::new(dialect),
            first: 1,
            in_comment: false,
            is_line_by_line: false,
            records: Vec::new(),
        }
    }

    /// One that finds no more records than it is asked for.
    pub fn line_by_line(self) -> Self {
        Scanner { is_line_by_line: true, ..self }
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub fn is_in_quotes(&self) -> bool {
        self.boundaries.is_in_quotes()
    }

    /// Forgets all. The input's text must begin at a record.
    pub fn restart(&mut self) {
        self.boundaries.restart();
        (self.first, self.in_comment) = (1, false);
        self.records.clear();
    }

    /// Goes on where it stopped. It is full with at least `least` records, and has fewer than a block more.
    pub fn scan(&mut self, input: &Input, least: usize) -> Stop {
        let (padded, length) = (input.padded(), input.text().len());
        while self.boundaries.at < length {
            let room = (least + BLOCK - 2 * SLACK).saturating_sub(self.records.len());
            if room == 0
                || self.records.len() >= least && (self.is_line_by_line || self.boundaries.at >= WINDOW)
            {
                return Stop::Full;
            }
            if !self.comment.is_empty() && !self.skip_comment(input) {
                return self.refusal(length, 0).map_or(Stop::Hungry, Stop::Refused);
            }
            let at = self.boundaries.at;
            let mut end = length.min(at + WINDOW);
            if self.is_line_by_line || !self.comment.is_empty() {
                // The next line may be a comment, whose quotes mean nothing.
                end = memchr::memchr2(b'\n', b'\r', &padded[at..end]).map_or(end, |found| at + found + 1);
            }
            self.boundaries.search(padded, end, room);
            if let Err(fault) = self.end_records(padded) {
                return Stop::Refused(fault);
            }
        }
        if !input.has_ended() {
            return Stop::Hungry;
        }
        if self.boundaries.is_in_quotes() {
            let problem = "a quote opens a cell of the record that begins here, and never closes. Close it, and double \
                           any quote inside the cell.";
            return Stop::Refused(Fault::fatal(self.rest(), problem));
        }
        if self.rest() < length && !self.in_comment {
            self.boundaries.add(length);
            let last = self.boundaries.count - 1;
            let extent = Span::new(self.rest(), length);
            self.records.extend(Record::unless_blank(self.dialect, padded, extent, self.first, last));
            self.first = last + 1;
        }
        Stop::End
    }

    /// Where the first unfinished record begins. At the end of the input it may lie one byte past that.
    pub fn rest(&self) -> usize {
        self.after(self.first - 1)
    }

    pub fn may_have_misquote(&self) -> bool {
        !self.boundaries.suspects.is_empty()
    }

    /// The first offset in a record where text follows a closing quote.
    #[inline(always)]
    pub fn misquote(&self, text: &[u8], extent: Span) -> Option<usize> {
        let suspects = &self.boundaries.suspects;
        let later = suspects[suspects.partition_point(|&at| at < extent.start)..].iter();
        let mut within = later.take_while(|&&at| at <= extent.end).map(|&at| at as usize);
        within.find(|&at| !self.only_padding_follows(&text[at..extent.end as usize]))
    }

    fn only_padding_follows(&self, rest_of_record: &[u8]) -> bool {
        let next = rest_of_record.iter().find(|&&byte| !self.dialect.is_padding(byte));
        next.is_none_or(|&byte| byte == self.dialect.delimiter)
    }

    #[inline(always)]
    fn offset(&self, boundary: usize) -> usize {
        self.boundaries.offsets[boundary] as usize
    }

    #[inline(always)]
    fn after(&self, boundary: usize) -> usize {
        self.boundaries.offsets[boundary].wrapping_add(1) as usize
    }

    /// False if it needs more input, or the comment is too long.
    fn skip_comment(&mut self, input: &Input) -> bool {
        loop {
            let rest = &input.text()[self.boundaries.at..];
            if !self.in_comment {
                if self.boundaries.at != self.rest() {
                    return true;
                }
                if !rest.starts_with(&self.comment) {
                    return !self.comment.starts_with(rest) || input.has_ended();
                }
            }
            let found = memchr::memchr2(b'\n', b'\r', rest);
            self.in_comment = found.is_none();
            self.boundaries.at += found.unwrap_or(rest.len());
            if self.refusal(self.boundaries.at, 0).is_some() {
                return false;
            }
            if self.in_comment {
                return input.has_ended();
            }
            self.boundaries.add(self.boundaries.at);
            self.boundaries.at += 1;
            self.first = self.boundaries.count;
        }
    }

    #[inline(never)]
    fn end_records(&mut self, text: &[u8]) -> Result<(), Fault> {
        let (offsets, dialect) = (&self.boundaries.offsets[..self.boundaries.count], self.dialect);
        let (mut first, mut records) = (self.first, core::mem::take(&mut self.records));
        let (mut start, limit, mut excess) = (self.rest(), self.limit, None);
        for &last in self.boundaries.line_ends() {
            let last = last as usize;
            // It was passed with the line end before it.
            if last < first {
                continue;
            }
            let mut end = offsets[last] as usize;
            if end - start > limit || last - first >= MAX_COLUMNS {
                excess = Some((end, last));
                break;
            }
            if let Some(record) = Record::unless_blank(dialect, text, Span::new(start, end), first, last) {
                records.push(record);
            }
            first = last + 1;
            // Line ends that follow straight after may not be listed.
            while matches!(text[end + 1], b'\n' | b'\r') && first < offsets.len() {
                (first, end) = (first + 1, end + 1);
            }
            start = end + 1;
        }
        (self.first, self.records) = (first, records);
        let (end, last) = excess.unwrap_or((self.boundaries.at, self.boundaries.count));
        self.refusal(end, last - first).map_or(Ok(()), Err)
    }

    /// For the unfinished record, which reaches `end` and has this many delimiters.
    #[inline(always)]
    fn refusal(&self, end: usize, delimiters: usize) -> Option<Fault> {
        (end - self.rest() > self.limit || delimiters >= MAX_COLUMNS)
            .then(|| self.first_limit_passed(delimiters))
    }

    #[cold]
    #[inline(never)]
    fn first_limit_passed(&self, delimiters: usize) -> Fault {
        let start = self.rest();
        if delimiters < MAX_COLUMNS || self.offset(self.first + MAX_COLUMNS - 1) - start > self.limit {
            return Fault::too_long(start, self.limit, "A quote may have been left open. ");
        }
        let advice = "Check the delimiter and the line ends.";
        Fault::fatal(
            start,
            format!("this record has more than {MAX_COLUMNS} cells, which is the limit. {advice}"),
        )
    }

    /// A cell as it stands in the text, with its quotes and padding.
    #[inline(always)]
    pub fn raw_cell(&self, record: Record, column: usize) -> Span {
        let index = record.first as usize + column;
        let pair = self.boundaries.offsets.get(index - 1..).and_then(<[u32]>::first_chunk);
        pair.map_or_else(Span::default, |&[before, end]| between(before, end))
    }

    #[inline(always)]
    pub fn raw_cells(&self, record: Record) -> impl Iterator<Item = Span> {
        let bounds = &self.boundaries.offsets[record.first as usize - 1..][..=record.cells as usize];
        bounds.iter().zip(&bounds[1..]).map(|(&before, &end)| between(before, end))
    }

    /// Whether every cell so far is its own text, so that [`Self::raw_cell`] will do.
    pub fn is_bare(&self) -> bool {
        !self.boundaries.has_quotes && !self.dialect.padded
    }

    /// The text of a cell. Doubled quotes are made single in place, so ask only once for each cell.
    #[inline(always)]
    pub fn cell(&self, text: &mut [u8], record: Record, column: usize) -> Span {
        let raw = self.raw_cell(record, column);
        let (start, end) = (raw.start as usize, raw.end as usize);
        match text[start] {
            lead if (lead > b'"') & !self.dialect.padded | (start == end) => Span::new(start, end),
            b'"' if text[end - 1] == b'"' && end - start > 1 => self.unquote(text, start + 1, end - 1),
            _ => self.unpad(text, start, end),
        }
    }

    #[inline(never)]
    fn unpad(&self, text: &mut [u8], start: usize, end: usize) -> Span {
        let is_padding = |byte: &&u8| self.dialect.is_padding(**byte);
        let first = start + text[start..end].iter().take_while(is_padding).count();
        let last = end - text[first..end].iter().rev().take_while(is_padding).count();
        match text[first..last] {
            [b'"', .., b'"'] => self.unquote(text, first + 1, last - 1),
            _ if self.dialect.padded => Span::new(first, last),
            _ => Span::new(start, end),
        }
    }

    #[inline(always)]
    fn unquote(&self, text: &mut [u8], start: usize, end: usize) -> Span {
        let may_have_quote = self.boundaries.has_escapes
            && (end - start > SLACK || Lanes::at(text, start).equal(b'"') & first_bits(end - start) != 0);
        Span::new(start, if may_have_quote { start + undouble(&mut text[start..end]) } else { end })
    }
}

#[inline(always)]
fn between(boundary: u32, next: u32) -> Span {
    Span { start: boundary.wrapping_add(1), end: next }
}

/// Tells the new length.
#[inline(never)]
fn undouble(cell: &mut [u8]) -> usize {
    let Some(first) = memchr::memchr(b'"', cell) else { return cell.len() };
    let (mut from, mut to) = (first, first);
    while let Some(&byte) = cell.get(from) {
        cell[to] = byte;
        to += 1;
        from += 1 + usize::from(byte == b'"');
    }
    // What was moved must not be counted again as line ends.
    cell[to..].fill(b'"');
    to
}
