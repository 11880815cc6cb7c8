//! JSON documents and NDJSON. Records are found and validated here, and built by the host.
//!
//! Those that fit a template go to it as cells. The others are printed as one JSON array, which therefore always parses.
//! Values have no declared types, so the engine still runs every step: this only leaves out the records and fields that
//! cannot matter to those.

mod ascii;
mod grammar;
mod integers;
mod ndjson;
mod nesting;
mod path;
mod records;
mod screen;
mod template;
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
use template::Template;

/// `JSON.parse` copies its strings, so a record that is kept does not pin the text of its batch.
const FULL_TEXT: usize = 16 * 1024;
/// A template is made from so many records of a block, if the block has enough to pay for that.
const SAMPLE: usize = 4;
const LEAST_FOR_TEMPLATE: usize = 32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub path: Option<Vec<path::Segment>>,
    pub big_integers: BigIntegers,
    pub max_record_bytes: usize,
    /// The host can compile a builder of rows, without which cells are slower than `JSON.parse`.
    #[serde(default)]
    pub takes_cells: bool,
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
    takes_cells: bool,
    /// It serves until a record does not fit. The next block may then get another.
    template: Option<Template>,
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
            takes_cells: options.takes_cells,
            template: None,
            array: Vec::new(),
            escaped: Vec::new(),
            count: 0,
            layout: Layout::default(),
        }
    }

    fn find_template(&mut self, padded: &[u8]) -> Option<Template> {
        if !self.takes_cells || self.survivors.count() < LEAST_FOR_TEMPLATE {
            return None;
        }
        let sample = self.survivors.rows().take(SAMPLE);
        let mut templates = sample.map(|row| Template::of(self.records.view(padded, row, &mut self.array)));
        let first = templates.next()??;
        templates.try_fold(first, |all, next| all.merged(next?))
    }

    /// Takes survivors from the rows before `end`, and gives the status that the batch has unless it is empty.
    fn emit(&mut self, padded: &[u8], end: usize, batch: &mut Batch) -> Status {
        let rows = (self.survivors & Mask::all(end)).without(Mask::all(self.next_row));
        let (left, status) = match self.template {
            Some(_) => (self.fill(padded, &rows, batch), Status::Filled),
            None => (self.print(padded, &rows, batch), Status::Printed),
        };
        let next_row = left.unwrap_or(end);
        self.count += (next_row - self.next_row) as u64;
        self.next_row = next_row;
        status
    }

    /// Gives the first row that it leaves, as [`Self::print`] does.
    fn fill(&mut self, padded: &[u8], rows: &Mask, batch: &mut Batch) -> Option<usize> {
        for row in rows.rows() {
            let Some(template) = self.template.as_ref().filter(|_| !batch.is_full()) else {
                return Some(row);
            };
            if !template.fill(self.records.view(padded, row, &mut self.array), batch) {
                self.template = None;
                return Some(row);
            }
            batch.begin_row(self.records.extents[row].start);
        }
        None
    }

    /// Gives the first row for which the batch has no room.
    fn print(&mut self, text: &[u8], rows: &Mask, batch: &mut Batch) -> Option<usize> {
        let mut rows = rows.rows();
        self.array.clear();
        while self.array.len() < FULL_TEXT
            && let Some(row) = rows.next()
        {
            self.array.push(if batch.rows() == 0 { b'[' } else { b',' });
            batch.begin_row(self.records.extents[row].start);
            self.records.write(text, row, &mut self.array);
        }
        if batch.rows() > 0 {
            self.array.push(b']');
            self.big_integers.protect(ascii::escape_if_sparse(&self.array, &mut self.escaped), batch);
        }
        rows.next()
    }
}

impl Parser for Json {
    fn advance(&mut self, input: &mut Input, batch: &mut Batch) -> Result<Status, Fault> {
        loop {
            let run_end = self.records.faults.front().map_or(self.records.extents.len(), |(row, _)| *row);
            if self.next_row < run_end {
                let status = self.emit(input.padded(), run_end, batch);
                if batch.rows() > 0 {
                    return Ok(status);
                }
                // A record that did not fit may have left text there.
                batch.clear();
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
                if self.template.is_none()
                    && let Some(template) = self.find_template(input.padded())
                {
                    self.layout = self.template.insert(template).layout();
                    return Ok(Status::Described);
                }
            }
        }
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn records(&self) -> u64 {
        self.count
    }
}
