//! Copies rows of a table into a batch.

use super::batch::{FULL_CELLS, FULL_TEXT, NULL_NUMBER, NULL_TEXT};
use super::table::{Column, Span, Table};
use super::{Batch, Layout, Shape};
use crate::plan::Kind;

/// Rows that follow each other have at most a CRLF between them.
const LINE_END: u32 = 2;

/// As [`emit_rows`], where the cells of a row are all text, and are used as they stand in its extent.
#[inline(always)]
pub fn emit_verbatim<Cells: Iterator<Item = Span>>(
    extents: &[Span],
    text: &[u8],
    rows: &[u16],
    batch: &mut Batch,
    cells: impl Fn(usize) -> Cells,
) {
    let (mut spans, mut origins) = (core::mem::take(&mut batch.spans), core::mem::take(&mut batch.origins));
    // The rows that are yet to be copied, in one piece, and what turns an offset among them into one in the batch.
    let mut run = extents[usize::from(rows[0])];
    let mut shift = run.start.wrapping_neg();
    for &row in rows {
        let extent = extents[usize::from(row)];
        if extent.start > run.end + LINE_END {
            shift = batch.append(text, run.start as usize, run.end as usize).end.wrapping_sub(extent.start);
            run.start = extent.start;
        }
        run.end = extent.end;
        origins.push(extent.start);
        spans.extend(cells(usize::from(row)).map(|cell| cell.shifted(shift)));
        if run.end.wrapping_add(shift) as usize >= FULL_TEXT {
            break;
        }
    }
    batch.append(text, run.start as usize, run.end as usize);
    (batch.spans, batch.origins) = (spans, origins);
}

/// Fills an empty batch with as many of these rows as fit, and at least one. It goes a column at a time.
#[inline(never)]
pub fn emit_rows(table: &Table, layout: &Layout, text: &[u8], rows: &[u16], batch: &mut Batch) {
    let columns = &table.columns[..layout.fields.len()];
    let numeric = columns.iter().filter(|column| column.is_numeric()).count();
    let textual = columns.len() - numeric;
    let mut bytes = 0;
    for &row in rows.iter().take(FULL_CELLS.div_ceil(columns.len().max(1))) {
        let extent = table.extents[usize::from(row)];
        batch.begin_row(extent.start);
        bytes += (extent.end - extent.start) as usize;
        if bytes >= FULL_TEXT && textual > 0 {
            break;
        }
    }
    let rows = &rows[..batch.rows()];
    let (first, last) = (usize::from(rows[0]), usize::from(rows[rows.len() - 1]));
    let whole = Span { start: table.extents[first].start, end: table.extents[last].end };
    // Where most of the input is wanted, one copy of it serves all cells.
    let is_dense = layout.shape != Shape::Fields
        && textual >= numeric
        && whole.of(text).len() <= bytes + LINE_END as usize * rows.len();
    if is_dense {
        batch.append(text, whole.start as usize, whole.end as usize);
    }

    let (mut spans, mut numbers) = (core::mem::take(&mut batch.spans), core::mem::take(&mut batch.numbers));
    spans.resize(rows.len() * textual, Span::default());
    numbers.resize(rows.len() * numeric, 0);
    for (index, column) in columns.iter().filter(|column| column.is_numeric()).enumerate() {
        spread(column, rows, &mut numbers[index..], numeric, NULL_NUMBER, |row| {
            column.numbers[row].to_bits()
        });
    }
    for (index, column) in columns.iter().filter(|column| !column.is_numeric()).enumerate() {
        let (cells, source) = (&column.spans[..], column.source(text));
        if is_dense && column.kind != Kind::BigInt {
            spread(column, rows, &mut spans[index..], textual, NULL_TEXT, |row| {
                cells[row].shifted(whole.start.wrapping_neg())
            });
        } else {
            spread(column, rows, &mut spans[index..], textual, NULL_TEXT, |row| {
                batch.append(source, cells[row].start as usize, cells[row].end as usize)
            });
        }
    }
    (batch.spans, batch.numbers) = (spans, numbers);
}

#[inline(always)]
fn spread<T: Copy>(
    column: &Column,
    rows: &[u16],
    out: &mut [T],
    stride: usize,
    null: T,
    mut cell: impl FnMut(usize) -> T,
) {
    for (index, &row) in rows.iter().enumerate() {
        let row = usize::from(row);
        out[index * stride] = if column.present.contains(row) { cell(row) } else { null };
    }
}
