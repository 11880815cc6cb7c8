//! The dates of one column.

use super::calendar::{MS_PER_DAY, days_since_1970, weekday};
use super::date_spelling::{Written, written};
use super::text::trim;
use super::{Misfit, swar};
use serde::{Deserialize, Serialize};

const AMBIGUOUS: Misfit = "could have the day or the month first. Set dateOrder to 'dmy' or 'mdy'.";
const AGAINST_OPTION: Misfit =
    "is not a date in the order that dateOrder gives. Correct it, or change dateOrder.";
const AGAINST_COLUMN: Misfit = "has its day and month the other way round from earlier cells of the column. Correct it, or set dateOrder.";
const NO_SUCH_DAY: Misfit = "is a day that does not exist. Correct it, or list it in nulls.";
const WRONG_WEEKDAY: Misfit = "names a weekday on which that date does not fall. Correct it.";
const OUT_OF_RANGE: Misfit = "is outside the range of a Date. Correct it, or list it in nulls.";

const DATE_RANGE_MS: i64 = 100_000_000 * MS_PER_DAY;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    Dmy,
    Mdy,
    Ymd,
}

/// Reads one column, and remembers the order that its cells have shown. A misfit changes nothing.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct DateReader {
    order: Option<DateOrder>,
    order_is_given: bool,
}

impl DateReader {
    pub fn new(order: Option<DateOrder>) -> Self {
        Self { order, order_is_given: order.is_some() }
    }

    /// In ms since 1970, a date without a zone being UTC. `None` for a blank cell.
    #[inline]
    pub fn date(&mut self, cell: &[u8]) -> Result<Option<f64>, Misfit> {
        match swar::iso_date(cell) {
            Some(ms) => Ok(Some(ms)),
            None if cell.is_empty() => Ok(None),
            None => self.spelled_date(cell),
        }
    }

    #[cold]
    #[inline(never)]
    fn spelled_date(&mut self, cell: &[u8]) -> Result<Option<f64>, Misfit> {
        let cell = trim(cell);
        if cell.is_empty() {
            return Ok(None);
        }
        let date = written(cell)?;
        let order = if date.order_is_open { self.order_with(&date)? } else { self.order };
        let is_swapped = date.order_is_open && order == Some(DateOrder::Dmy);
        let (month, day) = if is_swapped { (date.day, date.month) } else { (date.month, date.day) };
        let days = days_since_1970(date.year, month, day).ok_or(NO_SUCH_DAY)?;
        if date.weekday.is_some_and(|named| named != weekday(days)) {
            return Err(WRONG_WEEKDAY);
        }
        let ms = days * MS_PER_DAY + date.time;
        if ms.abs() > DATE_RANGE_MS {
            return Err(OUT_OF_RANGE);
        }
        self.order = order;
        Ok(Some(ms as f64))
    }

    /// The order of the column, given a date with its year last.
    fn order_with(&self, date: &Written) -> Result<Option<DateOrder>, Misfit> {
        let shown = match (date.month, date.day) {
            (13..=31, 1..=12) => Some(DateOrder::Dmy),
            (1..=12, 13..=31) => Some(DateOrder::Mdy),
            (1..=12, 1..=12) => None,
            _ => return Err(NO_SUCH_DAY),
        };
        match (self.order, shown) {
            (Some(DateOrder::Ymd), _) => Err(AGAINST_OPTION),
            (Some(known), Some(shown)) if known != shown => {
                Err(if self.order_is_given { AGAINST_OPTION } else { AGAINST_COLUMN })
            }
            (None, None) if date.month != date.day => Err(AMBIGUOUS),
            (known, shown) => Ok(known.or(shown)),
        }
    }
}
