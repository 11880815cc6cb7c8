//! CSV, from the header to blocks of typed columns.

mod binding;
mod boundaries;
mod carried;
pub mod cells;
mod fill;
pub mod head;
mod inspect;
mod misuse;
mod options;
pub mod scanner;

pub use carried::Carried;
pub use inspect::Inspector;
pub use options::{Header, Options};

use super::emit::{emit_rows, emit_verbatim, mark_nulls};
use super::table::{Column, Table};
use super::tabular::{Format, Parsed};
use super::{Batch, Code, Fault, Input, Layout, Partial, Query, Shape};
use crate::kernels::Mask;
use crate::plan::Kind;
use cells::{DateReader, NumberReader};
use fill::{Cells, Filler};
use head::{Head, HeadFinder};
use scanner::{Dialect, Record, Scanner, Stop, TEXT_AFTER_QUOTE};
use std::rc::Rc;

pub struct Csv {
    options: Rc<Options>,
    head_finder: HeadFinder,
    /// Only for a part of a file: the head once it is known, and what the part before has handed on.
    part: Option<(Option<Head>, Option<Carried>)>,
    scanner: Scanner,
    /// `None` where rows may have any.
    width: Option<usize>,
    /// The rows themselves are handed on, and not a summary of them.
    wants_rows: bool,
    /// Every column is handed on, in its place, and no cell can be null.
    wants_all_as_text: bool,
    /// One for each of the table's columns.
    fillers: Vec<Filler>,
    /// The next block must hold this many rows, unless the input ends.
    least_rows: usize,
    /// The scanner's records are those of the last block.
    is_spent: bool,
    /// The block's rows that have the table's structure.
    well_formed: Mask,
}

impl Csv {
    pub fn new(options: Rc<Options>) -> Self {
        Csv {
            scanner: Scanner::new(Dialect { delimiter: b',', padded: false }, &options),
            options,
            head_finder: HeadFinder::default(),
            part: None,
            width: None,
            wants_rows: false,
            wants_all_as_text: false,
            fillers: Vec::new(),
            least_rows: 1,
            is_spent: false,
            well_formed: Mask::NONE,
        }
    }

    /// Faults in the structure of the block's records.
    #[inline(never)]
    fn check_records(&mut self, text: &[u8], table: &mut Table, rows: usize) -> Vec<(usize, Fault)> {
        let (scanner, mut faults) = (&self.scanner, Vec::new());
        self.well_formed = Mask::all(rows);
        let records = &scanner.records[..rows];
        table.extents.extend(records.iter().map(|record| record.extent));
        let fits = |record: &Record| self.width.is_none_or(|width| width == record.cells as usize);
        if !scanner.may_have_misquote() && records.iter().all(fits) {
            return faults;
        }
        for (row, record) in records.iter().enumerate() {
            let extent = record.extent;
            let mut fault = scanner.misquote(text, extent).map(|at| Fault::in_record(at, TEXT_AFTER_QUOTE));
            if let Some(width) = self.width.filter(|_| !fits(record)) {
                fault.get_or_insert_with(|| wrong_width(extent.start as usize, record.cells as usize, width));
            }
            if let Some(fault) = fault {
                self.well_formed.remove(row);
                faults.push((row, fault));
            }
        }
        faults
    }

    #[inline(never)]
    fn fill(&mut self, input: &mut Input, table: &mut Table, rows: usize) {
        let mut faults = self.check_records(input.padded(), table, rows);
        let records = &self.scanner.records[..rows];
        let mut cells =
            Cells { scanner: &self.scanner, records, text: input.padded_mut(), options: &self.options };
        for (filler, column) in
            self.fillers.iter_mut().zip(&mut table.columns).filter(|(filler, _)| filler.is_eager)
        {
            filler.locate(column, &mut cells, &self.well_formed);
            filler.convert(column, cells.text, &mut faults);
            let mut start = 0;
            while filler.is_watched && start < rows {
                let end = if start == 0 { self.least_rows.min(rows) } else { start + 1 };
                let sample = (start..end).filter(|&row| column.present.contains(row));
                let verdict =
                    misuse::is_text(&column.name, sample.map(|row| column.spans[row].of(cells.text)));
                filler.is_watched = verdict == Ok(false);
                faults.extend(verdict.err().map(|fault| (start, fault)));
                start = end;
            }
        }
        // A row has one fault, whichever columns the chain reads: the first that ends the run, or else the first.
        faults.sort_by_key(|(row, fault)| (*row, fault.recoverable, fault.at));
        faults.dedup_by_key(|(row, _)| *row);
        table.faults = faults.into();
        self.least_rows = 1;
    }

    /// Whether the block's rows are handed on as they stand, so that its columns need not be filled in.
    fn is_verbatim(&self) -> bool {
        self.wants_all_as_text && self.scanner.is_bare()
    }

    fn emit_list(&self, input: &mut Input, table: &Table, row: usize, batch: &mut Batch) {
        let (record, text) = (self.scanner.records[row], input.padded_mut());
        // The facade lists the typed columns in ascending order.
        let mut typed = self.fillers.iter().zip(&table.columns).peekable();
        batch.begin_row(table.extents[row].start);
        batch.push_number(f64::from(record.cells));
        for index in 0..record.cells as usize {
            if let Some((_, column)) = typed.next_if(|(filler, _)| filler.index == index) {
                column.emit(text, row, batch);
                continue;
            }
            let span = self.scanner.cell(text, record, index);
            if self.options.is_null(span.of(text)) {
                batch.push_null();
            } else {
                batch.push_text(text, span.start as usize, span.end as usize);
            }
        }
    }
}

#[cold]
fn wrong_width(at: usize, cells: usize, width: usize) -> Fault {
    let hint = if cells > width {
        "Put quotes around a cell that holds the delimiter, or set delimiter or skipLines if the header was misread."
    } else {
        "Put quotes around a cell that holds a line end, or set skipFooter if this is a note under the table."
    };
    let plural = if cells == 1 { "" } else { "s" };
    Fault::in_record(at, format!("this row has {cells} cell{plural}, but the table has {width}. {hint}"))
}

impl Partial for Csv {
    fn begin_part(&mut self, carried: Option<Carried>) {
        self.part = Some((None, carried));
    }

    fn needs_next_part(&self) -> bool {
        matches!(self.part, Some((None, _))) || self.least_rows > 1 || self.scanner.is_in_quotes()
    }

    fn carried(&self) -> Option<Carried> {
        Some(Carried::of(self.part.as_ref()?.0.clone()?, &self.fillers))
    }
}

impl Format for Csv {
    fn partial(&mut self) -> Option<&mut dyn Partial> {
        Some(self)
    }

    fn begin(
        &mut self,
        input: &mut Input,
        query: &Query,
        table: &mut Table,
    ) -> Result<Option<Layout>, Fault> {
        let head = match &self.part {
            Some((_, Some(carried))) => Some(carried.head.clone()),
            _ => self.head_finder.find(input, &self.options)?,
        };
        if let Some((known, _)) = &mut self.part {
            known.clone_from(&head);
        }
        let Some(Head { dialect, mut names }) = head else { return Ok(None) };
        self.scanner = Scanner::new(dialect, &self.options);
        self.wants_rows = query.summary.is_none();
        let mut add = |index: usize, name: &String, is_watched: bool| {
            let kind = query.kinds.of_column(name);
            let must_be_checked = kind.is_some_and(|kind| !matches!(kind, Kind::Text | Kind::Other));
            table.columns.push(Column::new(name.clone(), kind.unwrap_or(Kind::Text)));
            self.fillers.push(Filler {
                index,
                is_eager: must_be_checked || is_watched || query.filtered.contains(name),
                is_watched,
                is_typed: kind.is_some(),
                is_suggested: self.options.types_are_suggested,
                numbers: NumberReader::new(self.options.decimal, dialect.delimiter),
                dates: DateReader::new(self.options.date_order),
            });
        };
        let (shape, emitted) = if matches!(self.options.header, Header::Absent) {
            for (name, _) in &query.kinds.typed {
                let problem = || "With header: false, the keys of types are positions from 0.".into();
                // JavaScript lists keys in ascending order only in their plain spelling.
                let index = name.parse().ok().filter(|index: &usize| index.to_string() == *name);
                add(index.ok_or_else(|| Fault::in_query(Code::UnknownField, problem()))?, name, false);
            }
            (Shape::List, query.kinds.typed.len())
        } else if names.is_empty() {
            (Shape::Fields, 0)
        } else {
            binding::bind(&mut names, query)?;
            let watched = misuse::ordered_columns(query)?;
            let columns =
                || names.iter().enumerate().filter_map(|(index, name)| Some((index, name.as_ref()?)));
            let kept: Vec<_> = match &query.kept {
                Some(kept) => {
                    kept.iter().filter_map(|kept| columns().find(|(_, name)| *name == kept)).collect()
                }
                None => columns().collect(),
            };
            let is_also_read = |(_, name): &(usize, &String)| {
                query.kept.as_ref().is_some_and(|kept| !kept.contains(name))
                    && (query.kinds.of_column(name).is_some()
                        || query.filtered.contains(name)
                        || watched.contains(name))
            };
            for (index, name) in kept.iter().copied().chain(columns().filter(is_also_read)) {
                add(index, name, watched.contains(name));
            }
            self.width = Some(names.len());
            self.wants_all_as_text = query.kept.is_none()
                && kept.len() == names.len()
                && query.kinds.typed.is_empty()
                && self.options.nulls.is_empty();
            self.least_rows = if watched.is_empty() { 1 } else { misuse::SAMPLE };
            (if query.kept.is_some() { Shape::Fields } else { Shape::Record }, kept.len())
        };
        if let Some((_, Some(carried))) = &self.part {
            self.fillers.iter_mut().for_each(|filler| carried.teach(filler));
            self.least_rows = 1;
        }
        let fields =
            table.columns[..emitted].iter().map(|column| (column.name.clone(), column.kind)).collect();
        Ok(Some(Layout { shape, fields }))
    }

    fn parse(&mut self, input: &mut Input, table: &mut Table) -> Result<Parsed, Fault> {
        let footer = self.options.skip_footer;
        loop {
            if core::mem::take(&mut self.is_spent) {
                self.scanner.restart();
            }
            let stop = self.scanner.scan(input, footer + self.least_rows);
            let rows = self.scanner.records.len().saturating_sub(footer);
            let unused = self.scanner.records.get(rows).map(|record| record.extent.start as usize);
            let used = unused.unwrap_or(self.scanner.rest()).min(input.text().len());
            let can_wait = stop == Stop::Hungry && !input.is_undecodable();
            match stop {
                _ if rows >= self.least_rows || rows > 0 && !can_wait => {
                    self.is_spent = true;
                    self.fill(input, table, rows);
                    return Ok(Parsed::Block(used));
                }
                Stop::Refused(fault) => return Err(fault),
                Stop::End => return Ok(Parsed::End),
                _ if rows > 0 || used == 0 => return Ok(Parsed::Hungry),
                // Blank lines and comments must not pile up.
                _ => {
                    input.consume(used);
                    self.is_spent = true;
                }
            }
        }
    }

    fn complete(&mut self, input: &mut Input, table: &mut Table, rows: &Mask) {
        if self.is_verbatim() {
            return;
        }
        let records = &self.scanner.records[..table.rows()];
        let mut cells =
            Cells { scanner: &self.scanner, records, text: input.padded_mut(), options: &self.options };
        let rows = *rows & self.well_formed;
        for (filler, column) in self.fillers.iter().zip(&mut table.columns) {
            if !filler.is_eager {
                filler.locate(column, &mut cells, &rows);
            }
            if self.wants_rows {
                mark_nulls(column, &rows);
            }
        }
    }

    fn emit(&self, input: &mut Input, table: &Table, layout: &Layout, rows: &[u16], batch: &mut Batch) {
        let scanner = &self.scanner;
        if layout.shape == Shape::List {
            for &row in rows {
                self.emit_list(input, table, usize::from(row), batch);
                if batch.is_full() {
                    break;
                }
            }
        } else if self.is_verbatim() {
            let cells = |row: usize| scanner.raw_cells(scanner.records[row]);
            emit_verbatim(&table.extents, input.padded(), rows, batch, cells);
        } else {
            emit_rows(table, layout, input.padded(), rows, batch);
        }
    }
}
