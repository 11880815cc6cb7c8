//! The time of day and the zone that follow a date.

use super::Misfit;
use super::calendar::MS_PER_DAY;
use super::date_spelling::NOT_A_DATE;
use super::text::*;

const NO_SUCH_TIME: Misfit = "has a time of day that does not exist. Correct it, or list it in nulls.";
const NAMED_ZONE: Misfit = "names a time zone that is not UTC. Write an offset such as -05:00, or give types a function that reads it.";
const UTC: &[&str] = &["z", "utc", "gmt", "ut"];

/// Takes a time and its zone. Gives the ms from midnight UTC.
pub fn take_time(text: &mut &[u8]) -> Result<i64, Misfit> {
    let digits = take_digits(text);
    let (hour, minute, second) = match digits.len() {
        1 | 2 => (value_of(digits), take_sixtieths(text), take_sixtieths(text)),
        4 | 6 => {
            let second = (digits.len() == 6).then(|| value_of(&digits[4..]));
            (value_of(&digits[..2]), Some(value_of(&digits[2..4])), second)
        }
        _ => return Err(NOT_A_DATE),
    };
    let fraction = if second.is_some() { take_fraction(text) } else { 0 };
    skip_spaces(text);
    let hour = match take_half_of_day(text) {
        Some(start) if (1..=12).contains(&hour) => start + hour % 12,
        Some(_) => return Err(NO_SUCH_TIME),
        None if minute.is_none() => return Err(NOT_A_DATE),
        None => hour,
    };
    let local = clock_ms(hour, minute.unwrap_or(0), second.unwrap_or(0), fraction).ok_or(NO_SUCH_TIME)?;
    Ok(local - take_zone(text)?)
}

/// 24:00 is the end of the day.
#[inline]
pub fn clock_ms(hour: u32, minute: u32, second: u32, ms: u32) -> Option<i64> {
    let total = i64::from(((hour * 60 + minute) * 60 + second) * 1000 + ms);
    (minute < 60 && second < 60 && total <= MS_PER_DAY).then_some(total)
}

fn take_sixtieths(text: &mut &[u8]) -> Option<u32> {
    let [b':', tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] = *text else { return None };
    *text = rest;
    Some(value_of(&[*tens, *ones]))
}

/// Takes a fraction of a second, if there is one. Gives whole ms, cut off as `Date` does.
#[inline]
pub fn take_fraction(text: &mut &[u8]) -> u32 {
    let [b'.' | b',', b'0'..=b'9', ..] = *text else { return 0 };
    *text = &text[1..];
    match *take_digits(text) {
        [tenths, hundredths, thousandths, ..] => value_of(&[tenths, hundredths, thousandths]),
        [tenths, hundredths] => value_of(&[tenths, hundredths, b'0']),
        ref tenths => value_of(tenths) * 100,
    }
}

/// Takes AM or PM. Gives the hour at which it starts.
fn take_half_of_day(text: &mut &[u8]) -> Option<u32> {
    let found = take_prefix(text, &["AM", "PM", "am", "pm", "Am", "Pm", "a.m.", "p.m.", "A.M.", "P.M."])?;
    Some(found as u32 % 2 * 12)
}

/// Takes a zone, if there is one. Gives the ms by which it is ahead of UTC.
fn take_zone(text: &mut &[u8]) -> Result<i64, Misfit> {
    skip_spaces(text);
    let is_utc = take_word(text, UTC);
    let offset = take_offset(text);
    skip_spaces(text);
    // Beside an offset a name adds nothing: `+0100 CET`, `GMT+0100 (Central European Standard Time)`.
    let is_named = !take_letters(text).is_empty();
    match offset {
        None if is_named => return Err(NAMED_ZONE),
        None if !is_utc => {}
        _ if matches!(text, [b'(', .., b')'] | [b'[', .., b']']) => *text = &[],
        _ => {}
    }
    Ok(offset.unwrap_or(0))
}

/// Takes `+01:00`, `+0100`, `+01` or `+1`, as ms.
pub fn take_offset(text: &mut &[u8]) -> Option<i64> {
    let mut rest = *text;
    let sign = match take_byte(&mut rest, b"+") {
        Some(_) => 1,
        None => take_prefix(&mut rest, MINUSES).map(|_| -1)?,
    };
    let digits = take_digits(&mut rest);
    let (hours, minutes) = match digits.len() {
        1 | 2 => (value_of(digits), take_sixtieths(&mut rest).unwrap_or(0)),
        4 => (value_of(&digits[..2]), value_of(&digits[2..])),
        _ => return None,
    };
    let offset = clock_ms(hours, minutes, 0, 0).filter(|_| hours < 24)?;
    *text = rest;
    Some(sign * offset)
}
