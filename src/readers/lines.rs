//! Lines that end in LF, CRLF or CR.

use super::bytes::line_ends;
use super::emit::emit_verbatim;
use super::table::{Column, Span, Table};
use super::tabular::{Format, Parsed};
use super::{Batch, Fault, Input, Layout, Query, Shape};
use crate::kernels::{BLOCK, Mask};
use crate::plan::Kind;
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub max_record_bytes: usize,
}

pub struct Lines {
    limit: usize,
    /// How much of the unfinished line has been searched.
    searched: usize,
    /// The last line was handed on at its CR, without waiting to see whether an LF belongs to that.
    after_cr: bool,
}

impl Lines {
    pub fn new(options: Options) -> Self {
        Lines { limit: options.max_record_bytes, searched: 0, after_cr: false }
    }

    /// Finds up to a block of whole lines, and tells how many bytes they take. It stops before one that is too long.
    pub fn split(&mut self, input: &Input, spans: &mut Vec<Span>) -> Result<Parsed, Fault> {
        let text = input.text();
        let (mut start, searched) = (0, core::mem::take(&mut self.searched));
        let mut ends = line_ends(input.padded(), searched, text.len());
        spans.clear();
        while spans.len() < BLOCK && start < text.len() {
            let found = ends.next();
            let end = found.unwrap_or(text.len());
            if end - start > self.limit {
                if start > 0 {
                    break;
                }
                return Err(Fault::too_long(0, self.limit, "The input may not be text in lines. "));
            }
            if found.is_none() && !input.has_ended() {
                self.searched = end - start;
                break;
            }
            if !(self.after_cr && end == start && text[end] == b'\n') {
                spans.push(Span::new(start, end));
            }
            self.after_cr = text.get(end) == Some(&b'\r');
            start = text.len().min(end + 1);
        }
        Ok(match start {
            0 if input.has_ended() => Parsed::End,
            0 => Parsed::Hungry,
            bytes => Parsed::Block(bytes),
        })
    }
}

impl Format for Lines {
    fn begin(&mut self, _: &mut Input, _: &Query, table: &mut Table) -> Result<Option<Layout>, Fault> {
        table.columns.push(Column::new(String::new(), Kind::Text));
        Ok(Some(Layout { shape: Shape::Value, fields: vec![(String::new(), Kind::Text)] }))
    }

    fn parse(&mut self, input: &mut Input, table: &mut Table) -> Result<Parsed, Fault> {
        let column = &mut table.columns[0];
        let parsed = self.split(input, &mut column.spans)?;
        column.present = Mask::all(column.spans.len());
        table.extents.clone_from(&column.spans);
        Ok(parsed)
    }

    fn emit(&self, input: &mut Input, table: &Table, _: &Layout, rows: &[u16], batch: &mut Batch) {
        let lines = &table.extents[..];
        emit_verbatim(lines, input.padded(), rows, batch, |row| core::iter::once(lines[row]));
    }
}
