//! What the text of a typed cell means. A cell that could mean two things is refused, never guessed at.

mod calendar;
mod date;
mod date_spelling;
mod guess;
mod number;
mod number_spelling;
mod swar;
mod text;
mod time;

pub use date::{DateOrder, DateReader};
pub use guess::{Looks, is_value, looks, refuse_code, suggest};
pub use number::NumberReader;
pub use text::trim;

/// Why a cell does not fit: the end of a sentence that begins with the quoted cell.
pub type Misfit = &'static str;

/// `None` for a blank cell.
#[inline]
pub fn boolean(cell: &[u8]) -> Result<Option<bool>, Misfit> {
    match cell {
        b"true" | b"1" => Ok(Some(true)),
        b"false" | b"0" => Ok(Some(false)),
        _ => spelled_boolean(text::trim(cell)),
    }
}

fn spelled_boolean(cell: &[u8]) -> Result<Option<bool>, Misfit> {
    if cell.is_empty() {
        Ok(None)
    } else if text::is_one_of(cell, &["true", "yes", "t", "y", "1"]) {
        Ok(Some(true))
    } else if text::is_one_of(cell, &["false", "no", "f", "n", "0"]) {
        Ok(Some(false))
    } else {
        Err("is not true/false, yes/no, t/f, y/n or 1/0. Correct it, or list it in nulls.")
    }
}
