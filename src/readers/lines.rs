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
    room: Vec<u32>,
}

impl Lines {
    pub fn new(options: Options) -> Self {
        Lines { limit: options.max_record_bytes, searched: 0, after_cr: false, room: Vec::new() }
    }

    /// Finds up to a block of whole lines, and tells how many bytes they take. It stops before one that is too long.
    #[inline(never)]
    pub fn split(&mut self, input: &Input, spans: &mut Vec<Span>) -> Result<Parsed, Fault> {
        let text = input.text();
        let ends = line_ends(input.padded(), self.searched, text.len(), BLOCK, &mut self.room);
        let (mut start, mut after_cr, limit) = (0, self.after_cr, self.limit);
        let mut count = 0;
        spans.resize(ends.len().min(BLOCK), Span::default());
        let lines = &mut spans[..];
        for &end in &ends[..lines.len()] {
            let end = end as usize;
            if end - start > limit {
                break;
            }
            lines[count] = Span::new(start, end);
            count += usize::from(!(after_cr && end == start && text[end] == b'\n'));
            (start, after_cr) = (end + 1, text[end] == b'\r');
        }
        spans.truncate(count);
        self.after_cr = after_cr;
        self.searched = if ends.is_empty() { text.len() } else { 0 };
        if start == 0 && text.len() > limit {
            return Err(Fault::too_long(0, limit, "The input may not be text in lines. "));
        }
        if start == 0 && input.has_ended() && !text.is_empty() {
            spans.push(Span::new(0, text.len()));
            (start, self.searched) = (text.len(), 0);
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
