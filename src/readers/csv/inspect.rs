//! Hands on the first rows of a CSV as text, and then one list: the delimiter, and each column's name and likely type.

use super::cells::suggest;
use super::{Csv, Options};
use crate::readers::batch::NULL_TEXT;
use crate::readers::table::Span;
use crate::readers::tabular::Tabular;
use crate::readers::{Batch, Fault, Input, Layout, Literals, Parser, Query, Shape, Status};
use std::rc::Rc;

const MOST_ROWS: usize = 1000;
/// Counted with one for each cell.
const MOST_BYTES: usize = 4 * 1024 * 1024;

enum Phase {
    Sampling,
    Reporting,
    Done,
}

pub struct Inspector {
    parser: Tabular<Csv>,
    options: Rc<Options>,
    phase: Phase,
    layout: Layout,
    rows: usize,
    text: Vec<u8>,
    /// For each column, the places in `text` of its cells that are not null.
    columns: Vec<Vec<Span>>,
}

impl Inspector {
    pub fn new(options: Rc<Options>, query: Rc<Query>, literals: Literals) -> Self {
        Inspector {
            parser: Tabular::new(Csv::new(options.clone()), query, literals),
            options,
            phase: Phase::Sampling,
            layout: Layout::default(),
            rows: 0,
            text: Vec::new(),
            columns: Vec::new(),
        }
    }

    fn has_enough(&self) -> bool {
        self.rows >= MOST_ROWS || self.text.len() >= MOST_BYTES
    }

    /// Keeps the batch's cells, and drops its rows beyond the sample.
    fn keep(&mut self, batch: &mut Batch) {
        let (mut spans, mut row) = (batch.spans.iter(), 0);
        while row < batch.rows() && !self.has_enough() {
            let width = match self.layout.shape {
                Shape::List => f64::from_bits(batch.numbers[row]) as usize,
                _ => self.layout.fields.len(),
            };
            self.columns.resize(self.columns.len().max(width), Vec::new());
            for (span, column) in spans.by_ref().take(width).zip(&mut self.columns) {
                if span.end != NULL_TEXT.end {
                    let start = self.text.len();
                    self.text.extend_from_slice(span.of(batch.text()));
                    column.push(Span::new(start, self.text.len()));
                }
                self.text.push(b'\n');
            }
            self.rows += 1;
            row += 1;
        }
        batch.origins.truncate(row);
    }

    fn report(&self, batch: &mut Batch) {
        let (delimiter, fields) =
            (self.parser.format().scanner.dialect().delimiter, &self.parser.layout().fields);
        let width = self.columns.len().max(fields.len());
        batch.begin_row(0);
        batch.push_number((1 + 2 * width) as f64);
        batch.push_text(&[delimiter], 0, 1);
        for index in 0..width {
            let name = fields.get(index).map_or_else(|| index.to_string(), |(name, _)| name.clone());
            let cells = self.columns.get(index).into_iter().flatten().map(|span| span.of(&self.text));
            for text in [&name, suggest(cells, self.options.decimal, self.options.date_order, delimiter)] {
                batch.push_text(text.as_bytes(), 0, text.len());
            }
        }
    }
}

impl Parser for Inspector {
    fn advance(&mut self, input: &mut Input, batch: &mut Batch) -> Result<Status, Fault> {
        let status = match self.phase {
            Phase::Sampling if self.has_enough() => Status::Done,
            Phase::Sampling => self.parser.advance(input, batch)?,
            Phase::Reporting => {
                self.phase = Phase::Done;
                self.report(batch);
                return Ok(Status::Filled);
            }
            Phase::Done => return Ok(Status::Done),
        };
        match status {
            Status::Hungry | Status::Printed => {}
            Status::Described => self.layout = self.parser.layout().clone(),
            Status::Filled => self.keep(batch),
            Status::Done => {
                self.phase = Phase::Reporting;
                self.layout = Layout { shape: Shape::List, fields: Vec::new() };
                return Ok(Status::Described);
            }
        }
        Ok(status)
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn records(&self) -> u64 {
        self.rows as u64
    }
}
