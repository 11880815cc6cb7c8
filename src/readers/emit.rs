//! Copies rows of a table into a batch.

use super::batch::{FULL_CELLS, FULL_TEXT, NULL_NUMBER, NULL_TEXT};
use super::table::{Column, Span, Table};
use super::{Batch, Layout, Shape};
use crate::kernels::Mask;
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

/// Fills an empty batch with as many of these rows as fit, and at least one. It goes a column at a time, and
/// [`mark_nulls`] must have seen each.
#[inline(never)]
pub fn emit_rows(table: &Table, layout: &Layout, text: &[u8], rows: &[u16], batch: &mut Batch) {
    let columns = &table.columns[..layout.fields.len()];
    let numeric = columns.iter().filter(|column| column.is_numeric()).count();
    let textual = columns.len() - numeric;
    let rows = &rows[..rows.len().min(FULL_CELLS.div_ceil(columns.len().max(1)))];
    let (extents, mut bytes) = (&table.extents[..], 0);
    let fills_text = |&row: &u16| {
        let extent = extents[usize::from(row)];
        bytes += (extent.end - extent.start) as usize;
        bytes >= FULL_TEXT && textual > 0
    };
    let rows = rows.iter().position(fills_text).map_or(rows, |last| &rows[..=last]);
    batch.origins.extend(rows.iter().map(|&row| extents[usize::from(row)].start));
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
    let (mut next_span, mut next_number) = (0, 0);
    let shift = whole.start.wrapping_neg();
    for column in columns {
        if column.is_numeric() {
            spread(&column.numbers, rows, &mut numbers[next_number..], numeric, f64::to_bits);
            next_number += 1;
            continue;
        }
        let (out, source) = (&mut spans[next_span..], column.source(text));
        if is_dense && column.kind != Kind::BigInt {
            spread(&column.spans, rows, out, textual, |cell| {
                cell.shifted(if is_null(cell) { 0 } else { shift })
            });
        } else {
            spread(&column.spans, rows, out, textual, |cell| {
                if is_null(cell) {
                    cell
                } else {
                    batch.append(source, cell.start as usize, cell.end as usize)
                }
            });
        }
        next_span += 1;
    }
    (batch.spans, batch.numbers) = (spans, numbers);
}

/// Puts the batch's form of null into the column's cells that are null in these rows, so that copying need not ask.
pub fn mark_nulls(column: &mut Column, rows: &Mask) {
    for row in rows.without(column.present).rows() {
        if column.is_numeric() {
            column.numbers[row] = f64::from_bits(NULL_NUMBER);
        } else {
            column.spans[row] = NULL_TEXT;
        }
    }
}

#[inline(always)]
fn is_null(cell: Span) -> bool {
    cell.end == NULL_TEXT.end
}

#[inline(always)]
fn spread<C: Copy, T>(
    cells: &[C],
    rows: &[u16],
    out: &mut [T],
    stride: usize,
    mut convert: impl FnMut(C) -> T,
) {
    for (index, &row) in rows.iter().enumerate() {
        out[index * stride] = convert(cells[usize::from(row)]);
    }
}
