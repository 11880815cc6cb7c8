//! The usual spellings, read eight bytes at a time. `None` only means that the cell needs a closer look.

use super::calendar::{MS_PER_DAY, days_since_1970};
use super::time::{clock_ms, take_fraction, take_offset};

const ONES: u64 = 0x0101_0101_0101_0101;
const ZEROS: u64 = ONES * b'0' as u64;
const HIGH_BITS: u64 = ONES * 0x80;
/// Added to a byte, it sets the high bit of anything above nine.
const ABOVE_NINE: u8 = 0x76;
const POWERS_OF_TEN: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/// Up to eight bytes of a decimal.
struct Run {
    valid: bool,
    value: u64,
    has_mark: bool,
    decimals: usize,
}

/// Reads the first `length` bytes of `bytes`, from one to eight.
#[inline(always)]
fn run(bytes: &[u8; 8], length: usize, mark: u8) -> Run {
    let word = (u64::from_le_bytes(*bytes) ^ ZEROS) << (64 - 8 * length);
    // The low bit of each byte that is no digit.
    let others = ((word.wrapping_add(ONES * u64::from(ABOVE_NINE)) | word) & HIGH_BITS) >> 7;
    let has_mark = others != 0;
    let before = others - u64::from(has_mark);
    let through = (others << 8).wrapping_sub(u64::from(has_mark));
    let is_mark = word & (through ^ before) == others.wrapping_mul(u64::from(mark ^ b'0'));
    let digits = ((word & before) << 8) | (word & !through);
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    Run {
        valid: is_mark & (others & before == 0),
        value: fours.wrapping_mul((10_000 << 32) + 1) >> 32,
        has_mark,
        decimals: (others.leading_zeros() as usize / 8) % 8,
    }
}

/// An optional minus, then up to 16 bytes: digits, with at most one `mark`. A digit as `mark` allows none.
#[inline(always)]
pub fn decimal(text: &[u8], start: usize, end: usize, mark: u8) -> Option<f64> {
    let window: &[u8; 17] = text.get(start..)?.first_chunk()?;
    let negative = window[0] == b'-';
    let digits = &window[usize::from(negative)..];
    let length = end.wrapping_sub(start).wrapping_sub(usize::from(negative));
    let (value, decimals) = if (1..=8).contains(&length) {
        let all = run(digits.first_chunk()?, length, mark);
        (all.valid & (length > usize::from(all.has_mark))).then_some((all.value, all.decimals))?
    } else if (9..=16).contains(&length) {
        let head = run(digits.first_chunk()?, length - 8, mark);
        let tail = run(digits.get(length - 8..)?.first_chunk()?, 8, mark);
        let value = head.value * if tail.has_mark { 10_000_000 } else { 100_000_000 } + tail.value;
        let valid = head.valid & tail.valid & !(head.has_mark & tail.has_mark) & (value <= 1 << 53);
        valid.then_some((value, if head.has_mark { head.decimals + 8 } else { tail.decimals }))?
    } else {
        return None;
    };
    // Both operands are exact, so the one rounding is the right one.
    let magnitude = value as i64 as f64 / POWERS_OF_TEN[decimals % 16];
    Some(f64::from_bits(magnitude.to_bits() | u64::from(negative) << 63))
}

/// Matches `bytes` to `pattern`, where `0` is any digit. Gives the two-digit number that starts at each byte.
#[inline(always)]
fn pairs(bytes: &[u8], pattern: &[u8; 8]) -> Option<[u32; 8]> {
    let word = u64::from_le_bytes(*bytes.first_chunk()?) ^ u64::from_le_bytes(*pattern);
    let limits = u64::from_le_bytes(pattern.map(|byte| if byte == b'0' { ABOVE_NINE } else { 0x7f }));
    let matches = (word.wrapping_add(limits) | word) & HIGH_BITS == 0;
    matches.then(|| (word * 10 + (word >> 8)).to_le_bytes().map(u32::from))
}

/// `2024-03-04`, or `2024-03-04T05:06:07` with an optional fraction and offset, in ms since 1970.
#[inline(always)]
pub fn iso_date(cell: &[u8]) -> Option<f64> {
    let (date, time) = cell.split_first_chunk::<10>()?;
    let [century, ..] = pairs(date, b"0000-00-")?;
    let [year, _, _, month, _, _, day, _] = pairs(&date[2..], b"00-00-00")?;
    let midnight = days_since_1970((century * 100 + year) as i32, month, day)? * MS_PER_DAY;
    let clock = match time {
        [] => return Some(midnight as f64),
        [b'T' | b' ', clock @ ..] => clock,
        _ => return None,
    };
    let [hour, _, _, minute, _, _, second, _] = pairs(clock, b"00:00:00")?;
    let mut rest = clock.get(8..)?;
    let local = midnight + clock_ms(hour, minute, second, take_fraction(&mut rest))?;
    let offset = match rest {
        [] | [b'Z'] => 0,
        _ => take_offset(&mut rest).filter(|_| rest.is_empty())?,
    };
    Some((local - offset) as f64)
}
