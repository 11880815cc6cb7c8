//! Finds the dialect and the header.

use super::Options;
use super::options::Header;
use super::scanner::{Dialect, Scanner, Stop};
use crate::readers::{Fault, Input};

pub struct Head {
    pub dialect: Dialect,
    /// Unique and not empty. `None` is a column to skip. There are none if the header is absent or the input is empty.
    pub names: Vec<Option<String>>,
}

#[derive(Default)]
pub struct HeadFinder {}

impl HeadFinder {
    /// Consumes all that comes before the first row of data, unless it needs more input.
    pub fn find(&mut self, input: &mut Input, options: &Options) -> Result<Option<Head>, Fault> {
        let dialect = Dialect { delimiter: options.delimiter.unwrap_or(b','), padded: false };
        match &options.header {
            Header::Absent => return Ok(Some(Head { dialect, names: Vec::new() })),
            Header::Given(names) => return Ok(Some(Head { dialect, names: names.clone() })),
            Header::Find => {}
        }
        let mut scanner = Scanner::new(dialect, options);
        let stop = scanner.scan(input, 1);
        let Some(&record) = scanner.records.first() else {
            return match stop {
                Stop::Refused(fault) => Err(fault),
                Stop::End => Ok(Some(Head { dialect, names: Vec::new() })),
                _ => Ok(None),
            };
        };
        let text = input.padded_mut();
        let mut name =
            |column| String::from_utf8_lossy(scanner.cell(text, record, column).of(text)).into_owned();
        let names = (0..record.cells as usize).map(|column| Some(name(column))).collect();
        input.consume(scanner.extent(record).end as usize);
        Ok(Some(Head { dialect, names }))
    }
}
