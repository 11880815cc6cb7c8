//! What the cells of a column without a type seem to hold.

use super::date_spelling::{SHORT_YEAR, written};
use super::number::SAFE_DIGITS;
use super::number_spelling::{Parts, bare, is_infinity, parts};
use super::text::{is_one_of, trim};
use super::{DateOrder, DateReader, Misfit, NumberReader, boolean};

const CODE: Misfit = "looks like a code, unlike the rows that inspectCsv saw. Give the column's type yourself, as in \
                      { ...types, zip: 'string' }.";

#[rustfmt::skip]
const MISSING: &[&str] = &[
    "", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "(null)", "nil", "none", "undefined", "missing",
    "unknown", "\\n", "-", "--", "---", "\u{2013}", "\u{2014}", "?", ".", "..", "...",
];

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Looks {
    /// Blank, or a usual way to say so.
    Missing,
    /// In any spelling, even one that a number column refuses.
    Number,
    /// One that does not sort rightly as text. ISO dates do.
    Date,
    Text,
}

/// For the check that a column is not ordered as text by mistake.
pub fn looks(cell: &[u8]) -> Looks {
    let cell = trim(cell);
    let body = bare(cell).body;
    if is_one_of(cell, MISSING) {
        Looks::Missing
    } else if is_infinity(body) || any_parts(body).is_some() {
        Looks::Number
    } else if is_date(cell) && !sorts_as_text(cell) {
        Looks::Date
    } else {
        Looks::Text
    }
}

/// Whether a trimmed cell is a number or a date, as names in a header seldom are.
pub fn is_value(cell: &[u8]) -> bool {
    any_parts(bare(cell).body).is_some() || is_date(cell)
}

fn any_parts(body: &[u8]) -> Option<Parts<'_>> {
    parts(body, b'.').or_else(|| parts(body, b','))
}

fn is_date(cell: &[u8]) -> bool {
    match written(cell) {
        Ok(_) => true,
        // `1.2.10` is a version.
        Err(misfit) => misfit == SHORT_YEAR && (cell.len() >= "01.02.10".len() || !cell.contains(&b'.')),
    }
}

/// Whether a date has its year first, its fields padded with zeros, and a clock of 24 hours.
fn sorts_as_text(date: &[u8]) -> bool {
    let mut lengths = date.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::len).filter(|&length| length > 0);
    let starts_with_year = !date[0].is_ascii_alphabetic() && lengths.next() >= Some(4);
    let has_month_name = date.iter().take(8).any(u8::is_ascii_alphabetic);
    let has_half_of_day = date.windows(2).any(|pair| is_one_of(pair, &["am", "pm", ".m"]));
    starts_with_year && !has_month_name && !has_half_of_day && lengths.take(3).all(|length| length > 1)
}

/// The type for a sample of a column. It reads the whole sample, and damages no code, phone number or long id.
pub fn suggest<'a>(
    cells: impl Iterator<Item = &'a [u8]> + Clone,
    decimal: Option<u8>,
    order: Option<DateOrder>,
    delimiter: u8,
) -> &'static str {
    let cells: Vec<_> = cells.map(trim).filter(|cell| !cell.is_empty()).collect();
    let (mut numbers, mut dates) = (NumberReader::new(decimal, delimiter), DateReader::new(order));
    if cells.is_empty() || cells.iter().any(|cell| is_identifier(cell)) {
        "string"
    } else if cells.iter().all(|cell| numbers.number(cell, 0, cell.len()).is_ok()) {
        "number"
    } else if are_booleans(&cells) {
        "boolean"
    } else if cells.iter().all(|cell| dates.date(cell).is_ok()) {
        "date"
    } else {
        "string"
    }
}

/// For the cells that [`suggest`] has not seen. One with too many digits is refused in any number column.
#[inline]
pub fn refuse_code(cell: &[u8]) -> Result<(), Misfit> {
    let cell = trim(cell);
    if matches!(cell, [b'+', ..] | [b'0', b'0'..=b'9', ..]) && is_identifier(cell) {
        Err(CODE)
    } else {
        Ok(())
    }
}

/// Whether a cell that reads as a number would lose something as one.
fn is_identifier(cell: &[u8]) -> bool {
    any_parts(bare(cell).body).is_some_and(|parts| {
        let is_phone_number = cell.starts_with(b"+") && parts.is_integer();
        // As in the hexadecimal `12e345`: programs write an exponent with a sign or after a fraction.
        let is_code = parts.fraction.is_none() && matches!(parts.exponent, [_, b'0'..=b'9', ..]);
        let is_padded = matches!(parts.whole, [b'0', _, ..]);
        is_phone_number || is_code || is_padded || parts.whole_digits().count() > SAFE_DIGITS
    })
}

/// A column of nothing but `F` or `N` may as well hold female or north.
fn are_booleans(cells: &[&[u8]]) -> bool {
    cells.iter().all(|cell| boolean(cell).is_ok())
        && cells.iter().any(|cell| cell.len() > 1 || boolean(cell) != boolean(cells[0]))
}
