//! Keeps the integers that a double would round from `JSON.parse`, by putting them in quotes.
//!
//! To become a bigint, such a string begins with U+0000, and a value that really begins so gets a second one. A batch
//! that is marked in this way begins with a space. pkg-template/io/json/batch.ts undoes it.

use super::grammar::after_space;
use super::nesting::string_end;
use crate::readers::Batch;
use core::ops::Range;
use serde::Deserialize;

/// Making a bigint takes more than linear time.
pub const MAX_DIGITS: usize = 10_000;
const LARGEST_SAFE: &[u8] = b"9007199254740991";
/// The only way in which JSON can spell this character.
const MARK: &[u8] = br"\u0000";

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum BigIntegers {
    BigInt,
    String,
    Number,
}

enum Token {
    BigInteger(Range<usize>),
    /// Where the content begins of a string value that could be taken for a marked one.
    Lookalike(usize),
}

impl BigIntegers {
    /// Copies valid JSON into a batch.
    pub fn protect(self, json: &[u8], batch: &mut Batch) {
        let mut put = |bytes: &[u8]| batch.append(bytes, 0, bytes.len());
        let mut copied = 0;
        if self != BigIntegers::Number && may_have_digits(json, LARGEST_SAFE.len()) {
            let mark = if self == BigIntegers::BigInt { MARK } else { b"" };
            put(if mark.is_empty() { b"" } else { b" " });
            for token in tokens(json) {
                let (parts, end): (&[&[u8]], _) = match token {
                    Token::BigInteger(Range { start, end }) => {
                        (&[&json[copied..start], b"\"", mark, &json[start..end], b"\""], end)
                    }
                    Token::Lookalike(start) => (&[&json[copied..start], mark], start),
                };
                for part in parts {
                    put(part);
                }
                copied = end;
            }
        }
        put(&json[copied..]);
    }

    /// The first integer in valid JSON that is too long to become a bigint.
    pub fn find_excess(self, json: &[u8]) -> Option<usize> {
        if self != BigIntegers::BigInt || !may_have_digits(json, MAX_DIGITS) {
            return None;
        }
        tokens(json).find_map(|token| match token {
            Token::BigInteger(place) if digits_of(&json[place.clone()]).len() > MAX_DIGITS => {
                Some(place.start)
            }
            _ => None,
        })
    }
}

/// The number with which valid JSON begins, and its length, unless it is so large that it may not stay a number.
#[inline(always)]
pub fn safe_number(json: &[u8]) -> Option<(f64, usize)> {
    let [b'-' | b'0'..=b'9', ..] = json else { return None };
    fast_float2::parse_partial(json).ok().filter(|(value, _): &(f64, _)| value.abs() < (1_u64 << 53) as f64)
}

fn digits_of(number: &[u8]) -> &[u8] {
    number.strip_prefix(b"-").unwrap_or(number)
}

/// False if there is surely no integer of this length. One would cover a byte at every such stride.
fn may_have_digits(json: &[u8], length: usize) -> bool {
    let mut at = length - 1;
    while let Some(byte) = json.get(at) {
        if byte.is_ascii_digit() {
            let start = at - json[..at].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
            at += json[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            if at - start >= length && !matches!(json[..start].last(), Some(b'.' | b'"')) {
                return true;
            }
        }
        at += length;
    }
    false
}

fn tokens(json: &[u8]) -> impl Iterator<Item = Token> {
    let mut at = 0;
    core::iter::from_fn(move || {
        loop {
            let start = at;
            at += 1;
            match json.get(start)? {
                b'"' => {
                    at = string_end(json, at).ok()?;
                    if json[start + 1..].starts_with(MARK) && json.get(after_space(json, at)) != Some(&b':') {
                        return Some(Token::Lookalike(start + 1));
                    }
                }
                b'-' | b'0'..=b'9' => {
                    let in_number =
                        |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-');
                    at += json[at..].iter().take_while(in_number).count();
                    let digits = digits_of(&json[start..at]);
                    if (digits.len(), digits) > (LARGEST_SAFE.len(), LARGEST_SAFE)
                        && digits.iter().all(u8::is_ascii_digit)
                    {
                        return Some(Token::BigInteger(start..at));
                    }
                }
                _ => {}
            }
        }
    })
}
