//! JSON documents and NDJSON. Records are found and validated here, and built by the host's `JSON.parse`.
//!
//! The text of a batch is a JSON array of its records, which therefore always parses. Values have no declared types, so
//! the engine still runs every step: this only leaves out the records and fields that cannot matter to those.

mod ascii;
mod grammar;
mod integers;
mod ndjson;
mod nesting;
mod path;
mod records;
mod screen;
mod walker;

pub use ndjson::Ndjson;
pub use walker::Walker;

use super::tabular::Parsed;
use super::{Batch, Fault, Input, Layout, Literals, Parser, Query, Status};
use crate::kernels::Mask;
use integers::BigIntegers;
use records::Records;
use screen::Screen;
use serde::Deserialize;

/// `JSON.parse` copies its strings, so a record that is kept does not pin the text of its batch.
const FULL_TEXT: usize = 16 * 1024;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub path: Option<Vec<path::Segment>>,
    pub big_integers: BigIntegers,
    pub max_record_bytes: usize,
}

/// Finds where the records of an input lie.
pub trait Framing {
    /// Adds up to a block of records, and the faults between them.
    fn frame(&mut self, input: &Input, records: &mut Records) -> Result<Parsed, Fault>;
}

pub struct Json {
    framing: Box<dyn Framing>,
    records: Records,
    screen: Screen,
    big_integers: BigIntegers,
    block_bytes: usize,
    /// The block's records that may pass the filters, and the first that has not been looked at.
    survivors: Mask,
    next_row: usize,
    array: Vec<u8>,
    escaped: Vec<u8>,
    count: u64,
    layout: Layout,
}

impl Json {
    pub fn new(framing: Box<dyn Framing>, options: &Options, query: &Query, literals: Literals) -> Self {
        let needed = query.optimized.needed_fields();
        let projects = needed.is_some();
        let mut names = needed.unwrap_or_default();
        let screen = Screen::new(query, literals, &mut names);
        Json {
            framing,
            records: Records::new(names, projects, options),
            screen,
            big_integers: options.big_integers,
            block_bytes: 0,
            survivors: Mask::NONE,
            next_row: 0,
            array: Vec::new(),
            escaped: Vec::new(),
            count: 0,
            layout: Layout::default(),
        }
    }

    /// Takes survivors from the rows before `end`, until the batch is full.
    fn emit(&mut self, text: &[u8], end: usize, batch: &mut Batch) {
        let first = self.next_row;
        self.next_row = end;
        self.array.clear();
        for row in (self.survivors & Mask::all(end)).without(Mask::all(first)).rows() {
            if self.array.len() >= FULL_TEXT {
                self.next_row = row;
                break;
            }
            self.array.push(if batch.rows() == 0 { b'[' } else { b',' });
            batch.begin_row(self.records.extents[row].start);
            self.records.write(text, row, &mut self.array);
        }
        self.count += (self.next_row - first) as u64;
        if batch.rows() > 0 {
            self.array.push(b']');
            self.big_integers.protect(ascii::escape_if_sparse(&self.array, &mut self.escaped), batch);
        }
    }
}

impl Parser for Json {
    fn advance(&mut self, input: &mut Input, batch: &mut Batch) -> Result<Status, Fault> {
        while batch.rows() == 0 {
            let run_end = self.records.faults.front().map_or(self.records.extents.len(), |(row, _)| *row);
            if self.next_row < run_end {
                self.emit(input.text(), run_end, batch);
            } else if let Some((_, fault)) = self.records.faults.pop_front() {
                return Err(fault);
            } else {
                input.consume(core::mem::take(&mut self.block_bytes));
                self.records.clear();
                self.next_row = 0;
                match self.framing.frame(input, &mut self.records)? {
                    Parsed::Hungry => return Ok(Status::Hungry),
                    Parsed::End => return Ok(Status::Done),
                    Parsed::Block(bytes) => self.block_bytes = bytes,
                }
                self.survivors = self.screen.survivors(input.padded(), &self.records);
            }
        }
        Ok(Status::Filled)
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn records(&self) -> u64 {
        self.count
    }
}
