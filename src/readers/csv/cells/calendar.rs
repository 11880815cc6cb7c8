//! The proleptic Gregorian calendar, which is JavaScript's.

pub const MS_PER_DAY: i64 = 86_400_000;

const DAYS_PER_400_YEARS: i64 = 146_097;
/// Added to a year, so many cycles of 400 make any year of six digits positive.
const CYCLES: i32 = 2500;
/// From the first of March of year 0.
const DAYS_TO_1970: i64 = 719_468;
const MONTH_LENGTHS: [u8; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAYS_SINCE_MARCH: [u16; 12] = [306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275];

/// `None` if there is no such day. The year has six digits at most.
#[inline]
pub fn days_since_1970(year: i32, month: u32, day: u32) -> Option<i64> {
    let index = month.wrapping_sub(1) as usize;
    if day.wrapping_sub(1) >= u32::from(*MONTH_LENGTHS.get(index)?) && !is_leap_day(year, month, day) {
        return None;
    }
    // Years that start in March end with their leap day.
    let years = (year + CYCLES * 400) as u32 - u32::from(month < 3);
    let days = years * 365 + years / 4 - years / 100 + years / 400 + u32::from(DAYS_SINCE_MARCH[index]) + day;
    Some(i64::from(days) - 1 - i64::from(CYCLES) * DAYS_PER_400_YEARS - DAYS_TO_1970)
}

fn is_leap_day(year: i32, month: u32, day: u32) -> bool {
    (month, day) == (2, 29) && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

/// Monday is 0.
pub fn weekday(days_since_1970: i64) -> u32 {
    (days_since_1970 + 3).rem_euclid(7) as u32
}
