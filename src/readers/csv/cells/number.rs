//! The numbers of one column.

use super::number_spelling::{Bare, Parts, bare, is_infinity, parts};
use super::text::{all_digits, trim};
use super::{Misfit, swar};
use serde::{Deserialize, Serialize};

const NOT_A_NUMBER: Misfit = "is not a number. Correct it, or list it in nulls.";
const AMBIGUOUS: Misfit = "could have a thousands separator or a decimal mark. Set decimal to '.' or ','.";
const AGAINST_OPTION: Misfit =
    "is not a number with the mark that decimal gives. Correct it, or change decimal.";
const AGAINST_COLUMN: Misfit =
    "has another decimal mark than earlier cells of the column. Correct it, or set decimal to '.' or ','.";
const PERCENTAGE: Misfit =
    "is a percentage, and 5% could be 5 or 0.05. Remove the % sign, or give types a function that reads it.";
const MIXED_CURRENCIES: Misfit = "is in another currency than earlier cells of the column. Convert it, or give types a function that reads it.";
const TOO_PRECISE: Misfit =
    "has more digits than a number can hold. Give the column the type 'bigint' or 'string'.";
const NOT_WHOLE: Misfit = "is not a whole number. Correct it, or give the column the type 'number'.";
const HAS_EXPONENT: Misfit =
    "has an exponent, so digits may have been lost. Write it out, or give the column the type 'number'.";
const TOO_LONG: Misfit = "has more than 4096 digits. Give the column the type 'string'.";

const MAX_INTEGER_DIGITS: usize = 4096;
/// A double keeps any decimal of so many significant digits.
pub const SAFE_DIGITS: usize = 15;
/// Being a digit, it matches no mark in `swar::decimal`.
const UNSETTLED: u8 = b'0';

/// Reads one column, and remembers the decimal mark and currency that its cells have shown. A misfit changes nothing.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct NumberReader {
    mark: u8,
    mark_is_given: bool,
    /// Files with semicolons come from where `1.234` is more than a thousand.
    point_may_group: bool,
    currency: Option<usize>,
}

impl NumberReader {
    pub fn new(decimal: Option<u8>, delimiter: u8) -> Self {
        Self {
            mark: decimal.unwrap_or(UNSETTLED),
            mark_is_given: decimal.is_some(),
            point_may_group: delimiter == b';',
            currency: None,
        }
    }

    /// Reads `text[start..end]`, fastest if `text` goes on for 16 bytes more. `None` for a blank cell.
    #[inline(always)]
    pub fn number(&mut self, text: &[u8], start: usize, end: usize) -> Result<Option<f64>, Misfit> {
        match swar::decimal(text, start, end, self.mark) {
            Some(value) => Ok(Some(value)),
            None if start == end => Ok(None),
            None => self.spelled_number(text.get(start..end).ok_or(NOT_A_NUMBER)?),
        }
    }

    /// Appends the digits, and a minus, as `BigInt()` takes them. `false` for a blank cell.
    pub fn integer(&mut self, cell: &[u8], digits: &mut Vec<u8>) -> Result<bool, Misfit> {
        let unsigned = cell.strip_prefix(b"-").unwrap_or(cell);
        if (1..=MAX_INTEGER_DIGITS).contains(&unsigned.len()) && all_digits(unsigned) {
            digits.extend_from_slice(cell);
            return Ok(true);
        }
        let cell = trim(cell);
        if cell.is_empty() {
            return Ok(false);
        }
        let bare = bare(cell);
        let (parts, next) = self.settle(&bare)?;
        if !parts.exponent.is_empty() {
            return Err(HAS_EXPONENT);
        }
        if parts.fraction.unwrap_or_default().iter().any(|&digit| digit != b'0') {
            return Err(NOT_WHOLE);
        }
        if parts.whole_digits().count() > MAX_INTEGER_DIGITS {
            return Err(TOO_LONG);
        }
        digits.extend(bare.negative.then_some(b'-'));
        digits.extend(parts.whole.is_empty().then_some(b'0'));
        digits.extend(parts.whole_digits());
        *self = next;
        Ok(true)
    }

    #[cold]
    #[inline(never)]
    fn spelled_number(&mut self, cell: &[u8]) -> Result<Option<f64>, Misfit> {
        // Computed doubles have 17 digits, or an exponent, and fill whole columns.
        if self.mark == b'.'
            && cell.contains(&b'.')
            && let Some(value) = parse(cell)
        {
            return Ok(Some(value));
        }
        let cell = trim(cell);
        if cell.is_empty() {
            return Ok(None);
        }
        let bare = bare(cell);
        let sign = if bare.negative { -1.0 } else { 1.0 };
        if is_infinity(bare.body) {
            return Ok(Some(sign * f64::INFINITY));
        }
        let (parts, next) = self.settle(&bare)?;
        let value = magnitude(&parts)?;
        *self = next;
        Ok(Some(sign * value))
    }

    /// The one way to read a cell in this column, and the reader that has learnt from it.
    fn settle<'a>(&self, bare: &Bare<'a>) -> Result<(Parts<'a>, Self), Misfit> {
        let with_point = parts(bare.body, b'.');
        // A stray comma, as in `5,`, is no evidence.
        let with_comma = parts(bare.body, b',').filter(|_| self.mark == b',' || !bare.body.ends_with(b","));
        // `1.234 €` is seldom a price with three decimals.
        let point_may_group = self.point_may_group || self.mark_is_given || bare.currency.is_some();
        let (parts, mark) = match (with_point, with_comma) {
            (None, None) => return Err(NOT_A_NUMBER),
            _ if bare.is_percentage => return Err(PERCENTAGE),
            (Some(point), None) => (point, b'.'),
            (None, Some(comma)) => (comma, b','),
            (Some(point), Some(comma)) if point == comma => (point, self.mark),
            (Some(point), _) if point.fraction.is_some() && !point_may_group => (point, b'.'),
            (Some(point), Some(comma)) => match self.mark {
                b'.' => (point, b'.'),
                b',' => (comma, b','),
                _ => return Err(AMBIGUOUS),
            },
        };
        if self.mark != UNSETTLED && self.mark != mark {
            return Err(if self.mark_is_given { AGAINST_OPTION } else { AGAINST_COLUMN });
        }
        let currency = bare.currency.or(self.currency);
        if self.currency.is_some() && self.currency != currency {
            return Err(MIXED_CURRENCIES);
        }
        Ok((parts, Self { mark, currency, ..*self }))
    }
}

#[inline(never)]
fn parse(plain: &[u8]) -> Option<f64> {
    fast_float2::parse(plain).ok()
}

fn magnitude(parts: &Parts) -> Result<f64, Misfit> {
    let fraction = parts.fraction.unwrap_or_default();
    let mut plain = Vec::with_capacity(parts.whole.len() + 1 + fraction.len() + parts.exponent.len());
    plain.extend(parts.whole_digits());
    let whole_length = plain.len();
    for piece in [b".", fraction, parts.exponent] {
        plain.extend_from_slice(piece);
    }
    let value = parse(&plain).ok_or(NOT_A_NUMBER)?;
    if parts.is_integer() && !keeps(&plain[..whole_length], value) { Err(TOO_PRECISE) } else { Ok(value) }
}

/// Whether the double nearest to an integer is that integer, or prints as it: 2⁶⁰ prints as 1152921504606847000.
fn keeps(digits: &[u8], value: f64) -> bool {
    if digits.iter().skip(SAFE_DIGITS).all(|&digit| digit == b'0') {
        return value.is_finite();
    }
    if value >= 1e38 {
        return false;
    }
    let written = digits.iter().fold(0, |sum, digit| sum * 10 + u128::from(digit - b'0'));
    written == value as u128 || written == shortest(value)
}

/// The integer that JavaScript prints for a whole `value`: of those that round to it, the one with most zeros.
fn shortest(value: f64) -> u128 {
    let exact = value as u128;
    let (mut best, mut unit) = (exact, 10);
    while unit <= exact {
        let below = exact - exact % unit;
        let above = below + unit;
        let nearest_first = if exact - below <= above - exact { [below, above] } else { [above, below] };
        let Some(rounded) = nearest_first.into_iter().find(|&rounded| rounded as f64 == value) else { break };
        (best, unit) = (rounded, unit * 10);
    }
    best
}
