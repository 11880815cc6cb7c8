//! The fields of a date as it is written, before the calendar or the column has a say.

use super::Misfit;
use super::text::*;
use super::time::take_time;

pub const NOT_A_DATE: Misfit =
    "is not a date. Correct it, list it in nulls, or give types a function that reads it.";
pub const SHORT_YEAR: Misfit =
    "has a two-digit year. Write all four digits, or give types a function that reads it.";
const SERIAL: Misfit = "is a number, perhaps a spreadsheet's serial date or a Unix time. \
    Save the column as dates, or give types a function that reads it.";

const MONTHS: &str = "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

#[derive(Default)]
pub struct Written {
    pub year: i32,
    pub month: u32,
    pub day: u32,
    /// As in `03/04/2024`, where `month` and `day` may be the other way round.
    pub order_is_open: bool,
    /// Monday is 0.
    pub weekday: Option<u32>,
    /// In ms from midnight UTC.
    pub time: i64,
}

/// One of the three parts of a date.
#[derive(Clone, Copy)]
enum Field<'a> {
    Digits(&'a [u8]),
    Month(u32),
}

/// Reads a trimmed cell.
pub fn written(mut cell: &[u8]) -> Result<Written, Misfit> {
    let text = &mut cell;
    if is_serial(text) {
        return Err(SERIAL);
    }
    let weekday = take_name(text, WEEKDAYS);
    if weekday.is_some() {
        skip_separator(text, b",");
    }
    if let Some(date) = year_after_time(text) {
        return Ok(Written { weekday, ..date? });
    }
    let mut date = take_date(text)?;
    if !text.is_empty() {
        skip_separator(text, b"Tt,:_");
        take_word(text, &["at"]);
        skip_spaces(text);
        date.time = take_time(text)?;
    }
    if text.is_empty() { Ok(Written { weekday, ..date }) } else { Err(NOT_A_DATE) }
}

/// Any bare number but `20240304`.
fn is_serial(mut text: &[u8]) -> bool {
    let whole = take_digits(&mut text).len();
    let has_fraction = take_byte(&mut text, b".,").is_some();
    whole > 0 && all_digits(text) && (has_fraction || whole != 8)
}

/// `Mar  4 05:06:07 UTC 2024`, as C, Java and `date` print it. `None` for any other shape.
fn year_after_time(mut text: &[u8]) -> Option<Result<Written, Misfit>> {
    let month = Field::Month(take_name(&mut text, MONTHS)? + 1);
    skip_spaces(&mut text);
    let day = take_digits(&mut text);
    let (middle, [b' ', year @ ..]) = text.split_last_chunk::<5>()? else { return None };
    let (mut clock @ [_, _, b':', ..], true) = (trim(middle), all_digits(year) && !day.is_empty()) else {
        return None;
    };
    let time = take_time(&mut clock);
    clock.is_empty().then(|| Ok(Written { time: time?, ..date(year, month, day)? }))
}

fn take_date(text: &mut &[u8]) -> Result<Written, Misfit> {
    use Field::{Digits, Month};
    let sign = take_byte(text, b"+-");
    let first = take_field(text)?;
    if let (None, Digits(digits @ [_, _, _, _, _, _, _, _])) = (sign, first) {
        return date(&digits[..4], Digits(&digits[4..6]), &digits[6..]);
    }
    let separator = skip_separator(text, b"-/.,");
    let second = take_field(text)?;
    match (sign, first, separator, second, *text) {
        (None, Digits(year @ [_, _, _, _]), Some(b'-'), month @ Digits([_, _]), [])
        | (None, month @ Month(_), _, Digits(year @ [_, _, _, _]), []) => return date(year, month, b"1"),
        _ => {}
    }
    let is_separated_alike =
        skip_separator(text, b"-/.,") == separator && !matches!(separator, None | Some(b','));
    let Digits(third) = take_field(text)? else { return Err(NOT_A_DATE) };
    match (sign, first, second) {
        // In `Mar 4 10:00`, 10 is no year.
        _ if third.len() == 2 && text.starts_with(b":") => Err(NOT_A_DATE),
        (_, Digits(_), Digits(_)) if !is_separated_alike => Err(NOT_A_DATE),
        (Some(sign), Digits(year @ [_, _, _, _, _, _]), month) => {
            let year = value_of(year) as i32 * if sign == b'-' { -1 } else { 1 };
            Ok(Written { year, ..date(b"0000", month, third)? })
        }
        (None, Digits(year @ [_, _, _, _]), month) => date(year, month, third),
        (None, month @ Month(_), Digits(day)) | (None, Digits(day), month @ Month(_)) => {
            date(third, month, day)
        }
        (None, month, Digits(day)) => Ok(Written { order_is_open: true, ..date(third, month, day)? }),
        _ => Err(NOT_A_DATE),
    }
}

fn date(year: &[u8], month: Field, day: &[u8]) -> Result<Written, Misfit> {
    let small = |digits: &[u8]| if digits.len() <= 2 { Ok(value_of(digits)) } else { Err(NOT_A_DATE) };
    let month = match month {
        Field::Digits(digits) => small(digits)?,
        Field::Month(month) => month,
    };
    let day = small(day)?;
    match year.len() {
        4 => Ok(Written { year: value_of(year) as i32, month, day, ..Written::default() }),
        2 if month.min(day) <= 12 => Err(SHORT_YEAR),
        _ => Err(NOT_A_DATE),
    }
}

fn take_field<'a>(text: &mut &'a [u8]) -> Result<Field<'a>, Misfit> {
    let digits = take_digits(text);
    if digits.is_empty() {
        return take_name(text, MONTHS).map(|index| Field::Month(index + 1)).ok_or(NOT_A_DATE);
    }
    if take_word(text, &["st", "nd", "rd", "th"]) {
        skip_spaces(text);
        take_word(text, &["of"]);
    }
    Ok(Field::Digits(digits))
}

/// Takes one of `names`, whole or cut to three letters or more, and tells which it was.
fn take_name(text: &mut &[u8], names: &str) -> Option<u32> {
    let mut rest = *text;
    let word = Some(take_letters(&mut rest)).filter(|word| word.len() >= 3)?;
    let index = (names.as_bytes().split(|&byte| byte == b' '))
        .position(|name| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))?;
    take_byte(&mut rest, b".");
    *text = rest;
    Some(index as u32)
}

fn skip_separator(text: &mut &[u8], separators: &[u8]) -> Option<u8> {
    let separator = take_byte(text, separators);
    skip_spaces(text);
    separator
}
