//! Tells a title above the table from a header with missing names.
//!
//! To skip a row is to lose it without a trace, so that takes evidence. To take a title for the header is safe where
//! the rows below are wider, because each of them is then an error.

use super::sample::{Row, is_table, usual_width};
use crate::readers::Fault;
use crate::readers::fault::excerpt;

/// Whether two rows of the same width need no further rows to show that the first is the header.
pub fn is_plainly_header(first: &Row, second: &Row) -> bool {
    // As in `Payments, Q2` above `Printed May 4, 2024`.
    let may_be_prose = first.is_spaced && first.cells == 2;
    !second.follows_blank
        && spans(first, first.cells)
        && first.reach == first.cells
        && (!may_be_prose || second.values() == second.cells)
}

/// Whether a row names most of so many columns. That of an index may have no name, even if it is one of two.
fn spans(row: &Row, columns: usize) -> bool {
    2 * row.filled > columns || columns == 2 && row.reach == 2
}

/// Whether the first row is all text, and most of the others hold numbers or dates under that text.
fn heads_values(rows: &[Row]) -> bool {
    rows[0].values() == 0
        && 2 * rows[1..].iter().filter(|row| rows[0].is_above_value(row)).count() >= rows.len()
}

/// The index of the header.
pub fn header_among(rows: &[Row], text: &[u8]) -> Result<usize, Fault> {
    let Some(width) = usual_width(rows) else { return Ok(0) };
    // A delimiter at the end of every line makes no column.
    let columns = rows.iter().filter(|row| row.cells == width).map(|row| row.reach).max().unwrap_or(width);
    let complete = rows.iter().position(|row| row.cells == width && row.reach == columns);
    let index = complete
        .filter(|&index| rows[index].filled == columns && heads_values(&rows[index..]))
        .or_else(|| rows.iter().position(|row| row.cells == width && spans(row, columns)))
        .unwrap_or(0);
    let (titles, table) = rows.split_at(index);
    let (Some(first), header) = (titles.first(), &table[0]) else { return Ok(0) };
    let is_set_apart = header.follows_blank && table.get(1).is_none_or(|row| !row.follows_blank);
    if !is_table(table, width) || table.len() < 2 && !is_set_apart && first.cells != width {
        return Ok(0);
    }
    let values = header.values();
    let is_data = values == header.filled;
    let is_prose = |row: &Row| row.filled == 1 || row.is_spaced && !header.is_spaced;
    // Wider rows may be a header that lacks a name, or a table in their own right.
    let are_notes = titles.iter().all(|row| is_prose(row) || 2 * row.filled <= columns);
    // Above nothing but text, `name,,` and `Report,,` look the same.
    let rival = titles.iter().rfind(|row| row.cells == width);
    let is_header = if heads_values(table) {
        are_notes || is_set_apart && titles.iter().filter(|row| !is_prose(row)).count() == 1
    } else if is_set_apart {
        are_notes && !is_data
    } else {
        let may_be_a_column =
            header.is_spaced || columns == 2 && (first.cells == 2 || titles.len() >= table.len());
        values == 0 && rival.is_none() && titles.iter().all(is_prose) && !may_be_a_column
    };
    if is_header {
        Ok(index)
    } else if is_data && !is_set_apart && first.cells > 1 || first.cells != width && first.filled > 1 {
        Ok(0)
    } else {
        Err(doubt(rival.unwrap_or(first), header, text))
    }
}

#[cold]
fn doubt(first: &Row, other: &Row, text: &[u8]) -> Fault {
    let [upper, lower] = [first, other].map(|row| excerpt(row.extent.of(text)));
    let one_column = match first.cells {
        1 => " If there is only one column, set delimiter to a character that does not occur.",
        _ => "",
    };
    let problem = format!(
        "the header could be {upper}, or that could be a title above {lower}. Set skipLines to the number of lines \
         above the header, even if that is 0.{one_column}"
    );
    Fault::fatal(first.extent.start as usize, problem)
}
