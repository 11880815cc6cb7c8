//! Which delimiter makes a table of the first rows.

use super::sample::{Row, is_table, usual_width};
use super::{Header, Options, may_have_title};
use crate::readers::Fault;
use crate::readers::fault::excerpt;

pub const DEFAULT: u8 = b',';
pub const CANDIDATES: [u8; 4] = *b",;\t|";

/// Those that could split the record which begins with this line.
pub fn found_in(line: &[u8]) -> impl Iterator<Item = u8> {
    let goes_on = memchr::memchr_iter(b'"', line).count() % 2 == 1;
    CANDIDATES.into_iter().filter(move |&delimiter| goes_on || memchr::memchr(delimiter, line).is_some())
}

/// The greater is the likelier, by the first field that differs.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
struct Merit {
    /// The rows are as wide as the list in `header`.
    suits_names: bool,
    /// The most rows of the usual width that follow each other.
    run: usize,
    /// Text seldom holds one.
    is_tab: bool,
    /// It is not a comma that is always a decimal mark or punctuation.
    is_structural: bool,
    width: usize,
}

fn merit(delimiter: u8, rows: &[Row], text: &[u8], options: &Options) -> Option<Merit> {
    let width = usual_width(rows)?;
    let is_usual = |row: &Row| row.cells == width && row.misquote.is_none();
    let run = rows.split(|row| !is_usual(row)).map(<[Row]>::len).max()?;
    let table = &rows[rows.iter().position(is_usual)?..];
    let may_start_later = may_have_title(options) || matches!(options.header, Header::Absent);
    let is_credible =
        rows[0].cells > 1 || may_start_later && is_table(table, width) && (run > 1 || table[0].follows_blank);
    let is_structural = delimiter != b','
        || table.iter().flat_map(|row| row.extent.of(text).windows(3)).any(|around| {
            around[1] == b',' && !matches!(around, [b'0'..=b'9', _, b'0'..=b'9'] | [_, _, b' '])
        });
    let suits_names = matches!(&options.header, Header::Given(names) if names.len() == width);
    is_credible.then_some(Merit { suits_names, run, is_tab: delimiter == b'\t', is_structural, width })
}

/// The index of the best, given the rows under each candidate. A single column goes with the default.
pub fn choose(tables: &[(u8, Vec<Row>)], text: &[u8], options: &Options) -> Result<usize, Fault> {
    let merits: Vec<_> =
        tables.iter().map(|(delimiter, rows)| merit(*delimiter, rows, text, options)).collect();
    let Some(best) = merits.iter().flatten().max() else {
        return Ok(tables.iter().position(|(delimiter, _)| *delimiter == DEFAULT).unwrap_or_default());
    };
    let mut winners = (0..tables.len()).filter(|&index| merits[index] == Some(*best));
    match (winners.next().unwrap_or_default(), winners.next()) {
        (winner, None) => Ok(winner),
        (one, Some(other)) => {
            let [one, other] = [one, other].map(|index| excerpt(&[tables[index].0]));
            Err(Fault::fatal(
                0,
                format!("{one} and {other} split the rows equally well. Set delimiter to one of them."),
            ))
        }
    }
}
