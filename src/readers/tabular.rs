//! Runs a query's steps on the blocks of a format whose values have known types.
//!
//! Filters cannot fail, so they are computed for a whole block at once. Everything that counts rows then goes through
//! the block in runs that end at its faults. So a fault is reported exactly if the chain would have reached it.
//!
//! The stages are kept from being inlined, because a JavaScript engine optimises wasm a function at a time. One function
//! with all of them took it 75 ms, during which the parser ran at a quarter of its speed.

use super::filter::Block;
use super::groups::Groups;
use super::table::Table;
use super::{Batch, Fault, Input, Layout, Literals, Parser, Partial, Query, Shape, Status};
use crate::kernels::{Evaluator, Mask};
use crate::plan::Expr;
use std::rc::Rc;

pub enum Parsed {
    Hungry,
    /// The table is filled from this many bytes, which are consumed once it has been used.
    Block(usize),
    End,
}

pub trait Format {
    /// Reads what comes before the records and sets up the table's columns, unless it needs more input.
    fn begin(&mut self, input: &mut Input, query: &Query, table: &mut Table)
    -> Result<Option<Layout>, Fault>;

    /// Fills in the rows, the faults, and at least the columns that filters read.
    fn parse(&mut self, input: &mut Input, table: &mut Table) -> Result<Parsed, Fault>;

    /// Fills in the other columns, for the rows that passed the filters.
    fn complete(&mut self, _input: &mut Input, _table: &mut Table, _rows: &Mask) {}

    fn partial(&mut self) -> Option<&mut dyn Partial> {
        None
    }

    /// Fills an empty batch with as many of these rows as fit, and at least one.
    fn emit(&self, input: &mut Input, table: &Table, layout: &Layout, rows: &[u16], batch: &mut Batch);
}

enum Stage {
    /// With the block's rows that pass.
    Where(Box<Mask>),
    /// With how many rows are left.
    Take(f64),
    Drop(f64),
}

#[derive(PartialEq)]
enum Phase {
    Head,
    Records,
    Results,
}

pub struct Tabular<F> {
    format: F,
    query: Rc<Query>,
    literals: Literals,
    stages: Vec<Stage>,
    groups: Option<Groups>,
    evaluator: Evaluator,
    phase: Phase,
    layout: Layout,
    table: Table,
    block_bytes: usize,
    /// The first of the block's rows that the stages have not seen.
    next_row: usize,
    /// The rows that have passed, and how many of them have been in a batch.
    passed: Vec<u16>,
    emitted: usize,
    records: u64,
}

impl<F: Format> Tabular<F> {
    pub fn new(format: F, query: Rc<Query>, literals: Literals) -> Self {
        let stages = query.optimized.pushed_steps().iter().filter_map(|step| {
            let count = || literals.of(Expr::nth(&step.keys, 0)).number;
            match step.name.as_str() {
                "where" => Some(Stage::Where(Box::new(Mask::NONE))),
                "take" => Some(Stage::Take(count())),
                "drop" => Some(Stage::Drop(count())),
                _ => None,
            }
        });
        Tabular {
            format,
            stages: stages.collect(),
            groups: query.summary.as_ref().map(Groups::new),
            query,
            literals,
            evaluator: Evaluator::default(),
            phase: Phase::Head,
            layout: Layout::default(),
            table: Table::default(),
            block_bytes: 0,
            next_row: 0,
            passed: Vec::new(),
            emitted: 0,
            records: 0,
        }
    }

    pub fn format(&self) -> &F {
        &self.format
    }

    fn is_satisfied(&self) -> bool {
        self.stages.iter().any(|stage| matches!(stage, Stage::Take(0.0)))
    }

    /// After `take(0)`, it asks for no input.
    #[inline(never)]
    fn begin(&mut self, input: &mut Input) -> Result<Status, Fault> {
        if !self.is_satisfied() {
            let Some(layout) = self.format.begin(input, &self.query, &mut self.table)? else {
                return Ok(Status::Hungry);
            };
            self.layout = layout;
        }
        if let Some(summary) = &self.query.summary {
            let shape = if summary.is_terminal { Shape::Value } else { Shape::Fields };
            self.layout = Layout { shape, fields: summary.fields.clone() };
        }
        self.phase = Phase::Records;
        Ok(Status::Described)
    }

    #[inline(never)]
    fn filter(&mut self, input: &mut Input) {
        let block = block_of(input, &self.table, &self.literals, &self.query);
        let mut filters = self.query.optimized.pushed_steps().iter().filter(|step| step.is("where"));
        let mut candidates = Mask::all(self.table.rows());
        for stage in &mut self.stages {
            if let Stage::Where(passes) = stage
                && let Some(filter) = filters.next()
            {
                **passes = self.evaluator.truth(Expr::nth(&filter.keys, 0), &block).holds;
                candidates = candidates & **passes;
            }
        }
        self.format.complete(input, &mut self.table, &candidates);
    }

    /// Takes the rows from `next_row` to `end` through the stages.
    #[inline(never)]
    fn select(&mut self, input: &Input, end: usize) {
        let mut rows = Mask::all(end).without(Mask::all(self.next_row));
        let run = self.next_row as u16..end as u16;
        self.records += run.len() as u64;
        self.next_row = end;
        let count_off = |left: &mut f64, rows: Mask| {
            let counted = if *left >= rows.count() as f64 { rows } else { rows.first(*left as usize) };
            *left -= counted.count() as f64;
            counted
        };
        for stage in &mut self.stages {
            rows = match stage {
                Stage::Where(passes) => rows & **passes,
                Stage::Take(left) => count_off(left, rows),
                Stage::Drop(left) => rows.without(count_off(left, rows)),
            };
        }
        if let (Some(groups), Some(summary)) = (&mut self.groups, &self.query.summary) {
            let block = block_of(input, &self.table, &self.literals, &self.query);
            groups.add(summary, &block, &rows, &mut self.evaluator);
        } else {
            self.passed.clear();
            if rows.count() == run.len() {
                self.passed.extend(run);
            } else {
                rows.rows().for_each(|row| self.passed.push(row as u16));
            }
            self.emitted = 0;
        }
    }

    #[inline(never)]
    fn emit(&mut self, input: &mut Input, batch: &mut Batch) {
        self.format.emit(input, &self.table, &self.layout, &self.passed[self.emitted..], batch);
        self.emitted += batch.rows();
    }
}

fn block_of<'a>(input: &'a Input, table: &'a Table, literals: &'a Literals, query: &Query) -> Block<'a> {
    Block { text: input.padded(), table, literals, blank_is_null: query.optimized.plan.blank_is_null }
}

impl<F: Format> Parser for Tabular<F> {
    fn advance(&mut self, input: &mut Input, batch: &mut Batch) -> Result<Status, Fault> {
        if self.phase == Phase::Head {
            return self.begin(input);
        }
        while self.phase == Phase::Records {
            let run_end = self.table.faults.front().map_or(self.table.rows(), |(row, _)| *row);
            if self.emitted < self.passed.len() {
                self.emit(input, batch);
                return Ok(Status::Filled);
            } else if self.is_satisfied() {
                self.phase = Phase::Results;
            } else if self.next_row < run_end {
                self.select(input, run_end);
            } else if let Some((row, fault)) = self.table.faults.pop_front() {
                self.next_row = row + 1;
                return Err(fault);
            } else {
                input.consume(core::mem::take(&mut self.block_bytes));
                self.table.extents.clear();
                self.next_row = 0;
                match self.format.parse(input, &mut self.table)? {
                    Parsed::Hungry => return Ok(Status::Hungry),
                    Parsed::End => self.phase = Phase::Results,
                    Parsed::Block(bytes) => {
                        self.block_bytes = bytes;
                        self.filter(input);
                    }
                }
            }
        }
        if let (Some(groups), Some(summary)) = (&mut self.groups, &self.query.summary) {
            groups.emit(summary, batch);
        }
        Ok(if batch.rows() > 0 { Status::Filled } else { Status::Done })
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn records(&self) -> u64 {
        self.records
    }

    fn partial(&mut self) -> Option<&mut dyn Partial> {
        self.format.partial()
    }
}
