//! Fills one column of a block from its cells.

use super::Options;
use super::cells::{DateReader, Misfit, NumberReader, boolean, refuse_code};
use super::scanner::{Record, Scanner};
use crate::kernels::Mask;
use crate::plan::Kind;
use crate::readers::Fault;
use crate::readers::fault::excerpt;
use crate::readers::table::{Column, Span};

pub struct Filler {
    /// Its place in the record.
    pub index: usize,
    /// It is checked or filtered by, and so is needed in every row.
    pub is_eager: bool,
    /// It is put in order, and has not yet shown that it is text.
    pub is_watched: bool,
    pub is_typed: bool,
    pub is_suggested: bool,
    pub numbers: NumberReader,
    pub dates: DateReader,
}

pub struct Cells<'a> {
    pub scanner: &'a Scanner,
    pub records: &'a [Record],
    pub text: &'a mut [u8],
    pub options: &'a Options,
}

impl Filler {
    /// Finds the cells of these rows. Those of the others are null.
    pub fn locate(&self, column: &mut Column, cells: &mut Cells, rows: &Mask) {
        let Cells { scanner, records, text, options } = cells;
        column.spans.clear();
        column.present = *rows;
        let (index, spans) = (self.index, &mut column.spans);
        if scanner.is_bare() {
            find_cells(records, rows, index, spans, |record| scanner.raw_cell(record, index));
        } else {
            find_cells(
                records,
                rows,
                index,
                spans,
                #[inline(always)]
                |record| scanner.cell(text, record, index),
            );
        }
        let empty_is_null = self.is_typed && matches!(column.kind, Kind::Text | Kind::Other);
        if empty_is_null || !options.nulls.is_empty() {
            let nulls = Mask::from_fn(records.len(), |row| {
                let cell = column.spans[row].of(text);
                empty_is_null && cell.is_empty() || options.is_null(cell)
            });
            column.present = column.present.without(nulls);
        }
    }

    /// Reads the located cells as the column's type.
    #[inline(never)]
    pub fn convert(&mut self, column: &mut Column, text: &[u8], faults: &mut Vec<(usize, Fault)>) {
        let Filler { numbers, dates, .. } = self;
        match column.kind {
            Kind::Text | Kind::Other => {}
            Kind::Number if self.is_suggested => convert(column, text, faults, |span, _| {
                refuse_code(span.of(text))?;
                numbers.number(text, span.start as usize, span.end as usize)
            }),
            Kind::Number => convert(column, text, faults, |span, _| {
                numbers.number(text, span.start as usize, span.end as usize)
            }),
            Kind::Date => convert(column, text, faults, |span, _| dates.date(span.of(text))),
            Kind::Boolean => {
                convert(column, text, faults, |span, _| Ok(boolean(span.of(text))?.map(f64::from)))
            }
            Kind::BigInt => convert(column, text, faults, |span, digits| {
                let start = digits.len();
                let is_present = numbers.integer(span.of(text), digits)?;
                *span = Span::new(start, digits.len());
                Ok(is_present.then_some(0.0))
            }),
        }
    }
}

#[inline(always)]
fn find_cells(
    records: &[Record],
    rows: &Mask,
    index: usize,
    spans: &mut Vec<Span>,
    mut cell: impl FnMut(Record) -> Span,
) {
    spans.resize(records.len(), Span::default());
    if rows.count() == records.len() {
        for (&record, span) in records.iter().zip(spans) {
            if index < record.cells as usize {
                *span = cell(record);
            }
        }
    } else {
        for row in rows.rows().filter(|&row| index < records[row].cells as usize) {
            spans[row] = cell(records[row]);
        }
    }
}

#[inline(always)]
fn convert(
    column: &mut Column,
    text: &[u8],
    faults: &mut Vec<(usize, Fault)>,
    mut read: impl FnMut(&mut Span, &mut Vec<u8>) -> Result<Option<f64>, Misfit>,
) {
    column.digits.clear();
    column.numbers.resize(column.spans.len(), 0.0);
    for (row, (span, number)) in column.spans.iter_mut().zip(&mut column.numbers).enumerate() {
        if column.present.contains(row) {
            match read(span, &mut column.digits) {
                Ok(Some(value)) => *number = value,
                Ok(None) => column.present.remove(row),
                Err(misfit) => faults.push((row, misfit_fault(&column.name, *span, text, misfit))),
            }
        }
    }
}

#[cold]
fn misfit_fault(name: &str, span: Span, text: &[u8], misfit: Misfit) -> Fault {
    let fault = Fault::in_record(span.start as usize, [&excerpt(span.of(text)), " ", misfit].concat());
    Fault { column: Some(name.to_owned()), ..fault }
}
