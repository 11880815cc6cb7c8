//! The first rows, as one delimiter splits them.

use crate::readers::bytes::count_line_ends;
use crate::readers::csv::Options;
use crate::readers::csv::cells::{is_value, trim};
use crate::readers::csv::scanner::{Dialect, Record, Scanner, Stop};
use crate::readers::table::Span;
use crate::readers::{Fault, Input};

/// No row that begins after this offset is looked at.
const HORIZON: usize = 1024 * 1024;

pub struct Sample {
    scanner: Scanner,
    /// Why there will be no more rows. `Hungry` stands for bytes that cannot be decoded.
    end: Option<Stop>,
}

/// What tells a title, a header and data apart.
pub struct Row<'a> {
    scanner: &'a Scanner,
    text: &'a [u8],
    record: Record,
    pub extent: Span,
    pub cells: usize,
    /// How many cells are not empty.
    pub filled: usize,
    /// How many cells there are up to the last that is not empty.
    pub reach: usize,
    pub follows_blank: bool,
    /// Some cell has spaces around it, outside any quotes.
    pub is_padded: bool,
    /// Every delimiter has a space after it.
    pub is_spaced: bool,
    /// Where text follows a closing quote.
    pub misquote: Option<usize>,
}

impl Row<'_> {
    /// How many cells hold a number or a date.
    pub fn values(&self) -> usize {
        self.contents().filter(|cell| is_value(cell)).count()
    }

    /// Whether the other row has a number or a date in a column that this one fills.
    pub fn is_above_value(&self, other: &Row) -> bool {
        self.contents().zip(other.contents()).any(|(name, cell)| !name.is_empty() && is_value(cell))
    }

    fn contents(&self) -> impl Iterator<Item = &[u8]> {
        let cells = (0..self.cells).map(|column| self.scanner.raw_cell(self.record, column).of(self.text));
        cells.map(trim).map(|cell| if let [b'"', inner @ .., b'"'] = cell { inner } else { cell })
    }
}

impl Sample {
    pub fn new(delimiter: u8, options: &Options) -> Self {
        Sample {
            scanner: Scanner::new(Dialect { delimiter, padded: false }, options).line_by_line(),
            end: None,
        }
    }

    pub fn delimiter(&self) -> u8 {
        self.scanner.dialect().delimiter
    }

    /// False if more input could add to its first `rows` rows.
    pub fn read(&mut self, input: &Input, rows: usize) -> bool {
        if self.end.is_none() && self.scanner.records.len() < rows {
            self.end = match self.scanner.scan(input, rows) {
                _ if self.scanner.rest() > HORIZON => Some(Stop::Full),
                _ if self.scanner.records.len() >= rows => None,
                Stop::Hungry if !input.is_undecodable() => return false,
                stop => Some(stop),
            };
        }
        true
    }

    pub fn is_cut_short(&self) -> bool {
        self.end == Some(Stop::Hungry)
    }

    pub fn is_refused(&self) -> bool {
        matches!(self.end, Some(Stop::Refused(_)))
    }

    /// Why it has no rows, unless the input has none.
    pub fn take_fault(&mut self) -> Option<Fault> {
        match self.end.take()? {
            Stop::Refused(fault) => Some(fault),
            Stop::Full => Some(Fault::fatal(
                0,
                "the MiB that begins here holds only empty rows. Set skipLines to pass them.",
            )),
            Stop::Hungry | Stop::End => None,
        }
    }

    pub fn rows<'a>(&'a self, text: &'a [u8], options: &Options) -> Vec<Row<'a>> {
        (0..).map_while(|index| self.row(text, index, options)).collect()
    }

    pub fn row<'a>(&'a self, text: &'a [u8], index: usize, options: &Options) -> Option<Row<'a>> {
        let scanner = &self.scanner;
        let record = *scanner.records.get(index)?;
        let extent = Some(record.extent).filter(|extent| extent.start as usize <= HORIZON)?;
        let follows_blank = index.checked_sub(1).is_some_and(|before| {
            let between = &text[scanner.records[before].extent.end as usize..extent.start as usize];
            let comment = options.comment.as_bytes();
            between.len() > 1
                && count_line_ends(between, false) > 1
                && (comment.is_empty() || !between.trim_ascii_start().starts_with(comment))
        });
        let cells = record.cells as usize;
        let (mut filled, mut reach, mut is_padded, mut is_spaced) = (0, 0, false, cells > 1);
        for column in 0..cells {
            let cell = scanner.raw_cell(record, column).of(text);
            let bare = cell.trim_ascii();
            is_spaced &= column == 0 || cell.starts_with(b" ");
            if !matches!(bare, b"" | b"\"\"") {
                (filled, reach) = (filled + 1, column + 1);
                is_padded |= bare.len() < cell.len();
            }
        }
        let misquote = scanner.misquote(text, extent);
        Some(Row {
            scanner,
            text,
            record,
            extent,
            cells,
            filled,
            reach,
            follows_blank,
            is_padded,
            is_spaced,
            misquote,
        })
    }

    /// The cells of a row, without the spaces outside their quotes. It changes the text.
    pub fn cells(&self, text: &mut [u8], index: usize) -> Vec<String> {
        let record = self.scanner.records[index];
        let cell = |column| {
            let is_quoted =
                self.scanner.raw_cell(record, column).of(text).trim_ascii_start().starts_with(b"\"");
            let cell = self.scanner.cell(text, record, column).of(text);
            let is_bare = is_quoted || matches!(cell, [b'!'..=b'~', .., b'!'..=b'~']);
            String::from_utf8_lossy(if is_bare { cell } else { trim(cell) }).into_owned()
        };
        (0..record.cells as usize).map(cell).collect()
    }
}

/// The number of cells, above one, that most rows have. Titles are narrow, so a tie goes to the wider.
pub fn usual_width(rows: &[Row]) -> Option<usize> {
    let widths = || rows.iter().filter(|row| row.cells > 1 && row.misquote.is_none()).map(|row| row.cells);
    widths().max_by_key(|&width| (widths().filter(|&other| other == width).count(), width))
}

/// Whether most of these rows have the width.
pub fn is_table(rows: &[Row], width: usize) -> bool {
    2 * rows.iter().filter(|row| row.cells == width).count() > rows.len()
}
