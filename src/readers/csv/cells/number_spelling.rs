//! The parts of a number as it is written, before the column has a say.

use super::text::*;

/// Of two that start or end alike, the longer comes first.
#[rustfmt::skip]
const CURRENCIES: &[&str] = &[
    "US$", "CA$", "AU$", "NZ$", "HK$", "MX$", "R$", "A$", "C$", "S$", "$", "€", "£", "¥", "￥", "₹", "₩", "₽", "₺", "₪",
    "₫", "₱", "₴", "₦", "฿", "zł", "Kč", "kr.", "kr", "USD", "EUR", "GBP", "JPY", "CNY", "INR", "CHF", "CAD", "AUD",
];
const GROUPERS: &[&str] = &[",", ".", "'", "\u{2019}"];

/// A number without what surrounds it.
pub struct Bare<'a> {
    pub body: &'a [u8],
    pub negative: bool,
    /// Tells one currency from another.
    pub currency: Option<usize>,
    pub is_percentage: bool,
}

/// Takes at most one sign and one unit off a trimmed cell, in any order: `-$5`, `$ (5)`, `5- €`.
pub fn bare(mut body: &[u8]) -> Bare<'_> {
    let (mut negative, mut currency, mut is_percentage) = (None, None, false);
    while !matches!(body, [b'0'..=b'9'] | [b'0'..=b'9', .., b'0'..=b'9']) {
        let length = body.len();
        if negative.is_none() {
            negative = take_sign(&mut body);
        }
        if currency.is_none() && !is_percentage {
            currency = take_prefix(&mut body, CURRENCIES).or_else(|| take_suffix(&mut body, CURRENCIES));
            is_percentage = currency.is_none() && take_suffix(&mut body, &["%"]).is_some();
        }
        body = trim(body);
        if body.len() == length {
            break;
        }
    }
    Bare { body, negative: negative == Some(true), currency, is_percentage }
}

/// Tells whether the sign, if there is one, is negative.
fn take_sign(text: &mut &[u8]) -> Option<bool> {
    if let [b'(', inner @ .., b')'] = *text {
        *text = inner;
        return Some(true);
    }
    if take_byte(text, b"+").is_some() {
        return Some(false);
    }
    take_prefix(text, MINUSES).or_else(|| take_suffix(text, MINUSES)).map(|_| true)
}

pub fn is_infinity(body: &[u8]) -> bool {
    is_one_of(body, &["infinity", "inf", "∞"])
}

/// One way to read the body of a number.
#[derive(Clone, Copy, PartialEq)]
pub struct Parts<'a> {
    /// With its thousands separators.
    pub whole: &'a [u8],
    pub fraction: Option<&'a [u8]>,
    /// With its `e`, or empty.
    pub exponent: &'a [u8],
}

impl Parts<'_> {
    pub fn whole_digits(&self) -> impl Iterator<Item = u8> {
        self.whole.iter().copied().filter(u8::is_ascii_digit)
    }

    pub fn is_integer(&self) -> bool {
        self.fraction.is_none() && self.exponent.is_empty()
    }
}

/// `None` unless `body` is well formed with `mark` as its decimal mark.
pub fn parts(body: &[u8], mark: u8) -> Option<Parts<'_>> {
    let mut rest = body;
    let is_grouped = take_whole(&mut rest, mark)?;
    let whole = &body[..body.len() - rest.len()];
    let fraction = take_byte(&mut rest, &[mark]).map(|_| take_digits(&mut rest));
    let has_digits = !whole.is_empty() || fraction.is_some_and(|digits| !digits.is_empty());
    let ends_well = match rest {
        [] => true,
        [b'e' | b'E', b'+' | b'-', power @ ..] | [b'e' | b'E', power @ ..] => {
            !is_grouped && !power.is_empty() && all_digits(power)
        }
        _ => false,
    };
    (has_digits && ends_well).then_some(Parts { whole, fraction, exponent: rest })
}

/// Tells whether the digits are grouped: as in `1,234,567`, or as in India's `12,34,567`.
fn take_whole(text: &mut &[u8], mark: u8) -> Option<bool> {
    let first = take_digits(text);
    if text.first() == Some(&mark) {
        return Some(false);
    }
    let Some(grouper) = take_grouper(text) else { return Some(false) };
    let mut inner_length = None;
    loop {
        let length = take_digits(text).len();
        let mut rest = *text;
        if take_grouper(&mut rest) != Some(grouper) {
            let starts_well = matches!(first, [b'1'..=b'9', ..]) && first.len() <= inner_length.unwrap_or(3);
            return (starts_well && length == 3).then_some(true);
        }
        if *inner_length.get_or_insert(length) != length || !(length == 3 || (length == 2 && grouper == 0)) {
            return None;
        }
        *text = rest;
    }
}

/// Tells one thousands separator from another. The comma is 0, and all spaces are alike.
fn take_grouper(text: &mut &[u8]) -> Option<usize> {
    take_prefix(text, GROUPERS).or_else(|| take_prefix(text, SPACES).map(|_| GROUPERS.len()))
}
