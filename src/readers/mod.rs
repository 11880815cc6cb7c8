//! Push parsers without I/O: UTF-8 goes into an [`Input`], and the values that survive come out in a [`Batch`].
//!
//! Nothing that comes out may depend on where the input was cut. A parser therefore decides only on what a prefix of
//! the input settles, and a batch ends where a fault stands, so that the host meets both in the input's order.

mod batch;
mod bytes;
pub mod csv;
mod emit;
mod fault;
mod filter;
mod groups;
mod input;
pub mod json;
mod layout;
pub mod lines;
mod literals;
mod query;
mod table;
mod tabular;

pub use batch::Batch;
pub use fault::{Code, Fault};
pub use input::Input;
pub use layout::{Layout, Shape};
pub use literals::{Literal, Literals};
pub use query::Query;

use serde::Deserialize;
use std::rc::Rc;
use tabular::Tabular;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// It needs more input, or to be told that there is none.
    Hungry,
    /// [`Parser::layout`] has changed.
    Described,
    /// The batch has rows, as cells.
    Filled,
    /// The batch has rows, and its text is a JSON array of them.
    Printed,
    Done,
}

pub trait Parser {
    /// Goes on until it has something to say. It can be called again after a recoverable fault. The offsets in a
    /// fault or a batch hold until then.
    fn advance(&mut self, input: &mut Input, batch: &mut Batch) -> Result<Status, Fault>;

    fn layout(&self) -> &Layout;

    /// How many it has read, whether or not they passed.
    fn records(&self) -> u64;

    /// None where every line is a record that stands alone.
    fn partial(&mut self) -> Option<&mut dyn Partial> {
        None
    }
}

/// Reading a part of a file, which begins and ends after a line end.
pub trait Partial {
    /// The first part is handed nothing.
    fn begin_part(&mut self, carried: Option<csv::Carried>);

    /// Whether a hungry parser cannot be left at this line end.
    fn needs_next_part(&self) -> bool;

    fn carried(&self) -> Option<csv::Carried>;
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Options {
    Csv(Rc<csv::Options>),
    Json(Rc<json::Options>),
    Inspection(Rc<csv::Options>),
    Lines(lines::Options),
    Ndjson(Rc<json::Options>),
}

/// One run.
pub struct Reader {
    pub input: Input,
    pub batch: Batch,
    pub parser: Box<dyn Parser>,
}

impl Reader {
    pub fn new(options: &Options, query: Rc<Query>, literals: Literals) -> Self {
        let parser: Box<dyn Parser> = match options {
            Options::Csv(options) => Box::new(Tabular::new(csv::Csv::new(options.clone()), query, literals)),
            Options::Json(options) => {
                Box::new(json::Json::new(Box::new(json::Walker::new(options)), options, &query, literals))
            }
            Options::Ndjson(options) => {
                Box::new(json::Json::new(Box::new(json::Ndjson::new(options)), options, &query, literals))
            }
            Options::Inspection(options) => Box::new(csv::Inspector::new(options.clone(), query, literals)),
            Options::Lines(options) => Box::new(Tabular::new(lines::Lines::new(*options), query, literals)),
        };
        Reader { input: Input::default(), batch: Batch::default(), parser }
    }

    pub fn advance(&mut self) -> Result<Status, Fault> {
        self.batch.clear();
        match self.parser.advance(&mut self.input, &mut self.batch)? {
            Status::Hungry if self.input.is_undecodable() => Err(Fault::undecodable(self.input.text().len())),
            Status::Filled => {
                self.batch.count_in_utf16();
                Ok(Status::Filled)
            }
            status => Ok(status),
        }
    }
}
