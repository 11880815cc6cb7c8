//! Turns a plan into a program.
//!
//! An operator is written as the `next` of an iterator: code that produces one item, or jumps to `done`. Where it
//! needs an item from upstream it calls [`Lowering::pull`], which lowers the previous step in place. So the whole
//! chain becomes one piece of code in which each step stands once, whether a terminal loops over it or a consumer
//! runs it once a pull.
//!
//! Every definition keeps three rules:
//! - It calls `pull` exactly once, and that code never runs again after it has jumped to its `done`.
//! - When it jumps to `done`, everything upstream is closed. [`Lowering::stoppable`] sees to that.
//! - What it needs from one item to the next is in state cells.

mod callbacks;
mod cursor;
mod expressions;
mod scopes;

pub use cursor::Cursor;

use crate::ir::{Builder, Cell, Instruction, Label, MAX_CELLS, Primitive::*, Program, Storage};
use crate::plan::{Argument, Invalid, MAX_STEPS, Plan, Step};
use crate::{operators, sources, terminals};
use alloc::{vec, vec::Vec};

/// The definition of a source or an operator.
pub type Producer = fn(&mut Lowering, Label) -> Item;
/// The definition of a terminal, which gives the cell of its result.
pub type Consumer = fn(&mut Lowering) -> Cell;

#[derive(Clone, Copy)]
pub struct Item {
    pub value: Cell,
    /// Its position in the output of the step that made it, once some step has counted. Steps that keep the item
    /// count pass it on.
    index: Option<Cell>,
}

impl Item {
    pub fn new(value: Cell) -> Self {
        Item { value, index: None }
    }

    pub fn at(value: Cell, index: Cell) -> Self {
        Item { value, index: Some(index) }
    }

    /// Another value in the same position.
    pub fn with(self, value: Cell) -> Self {
        Item { value, ..self }
    }
}

pub struct Lowering<'plan> {
    code: Builder,
    plan: &'plan Plan,
    producers: Vec<Producer>,
    /// The step being lowered.
    current: usize,
    /// The stream object of each written position.
    streams: Vec<Cell>,
    /// In closing order, each with the step that owns it.
    held: Vec<(usize, Cell)>,
    reading: Cell,
    work: Cell,
    pub accumulators: Vec<Cell>,
    yields: bool,
    stops_early: bool,
    expands: bool,
}

impl core::ops::Deref for Lowering<'_> {
    type Target = Builder;
    fn deref(&self) -> &Builder {
        &self.code
    }
}

impl core::ops::DerefMut for Lowering<'_> {
    fn deref_mut(&mut self) -> &mut Builder {
        &mut self.code
    }
}

fn find<T: Copy>(definitions: &[(&str, T)], step: &Step) -> Result<T, Invalid> {
    let found = definitions.iter().find(|(name, _)| *name == step.name);
    found.map(|(_, definition)| *definition).ok_or("the plan has a step that is unknown or out of place")
}

pub fn lower(plan: &Plan) -> Result<Program, Invalid> {
    let [source, middle @ .., terminal] = plan.steps.as_slice() else {
        return Err("a plan needs a source and a terminal");
    };
    if plan.steps.len() > MAX_STEPS || plan.steps.iter().any(|step| step.position >= MAX_STEPS) {
        return Err("the plan is longer than a segment");
    }
    let mut producers = vec![find(sources::DEFINITIONS, source)?];
    for step in middle {
        producers.push(find(operators::DEFINITIONS, step)?);
    }
    let consumer = find(terminals::DEFINITIONS, terminal)?;

    let mut code = Builder::default();
    let mut streams = vec![Cell::STREAM; terminal.position];
    for position in (1..streams.len()).rev() {
        streams[position - 1] = code.prepared(Storage::Temporary, Parent, &[streams[position]]);
    }
    let reading = if plan.asynchronous { code.state(Cell::UNDEFINED) } else { Cell::UNDEFINED };
    let mut cx = Lowering {
        code,
        plan,
        current: producers.len(),
        producers,
        streams,
        held: Vec::new(),
        reading,
        work: Cell::UNDEFINED,
        accumulators: Vec::new(),
        yields: false,
        stops_early: false,
        expands: false,
    };
    let result = consumer(&mut cx);
    cx.body.push(Instruction::Return(result));
    if cx.cells.len() > MAX_CELLS {
        return Err("the plan needs too many cells");
    }
    Ok(Program {
        cells: cx.code.cells,
        setup: cx.code.setup,
        body: cx.code.body,
        held: cx.held.into_iter().map(|(_, cell)| cell).collect(),
        reading,
        work: cx.work,
        accumulators: cx.accumulators,
        yields: cx.yields,
        asynchronous: plan.asynchronous,
        stops_early: cx.stops_early,
        expands: cx.expands,
    })
}

impl<'plan> Lowering<'plan> {
    pub fn step(&self) -> &'plan Step {
        &self.plan.steps[self.current]
    }

    pub fn asynchronous(&self) -> bool {
        self.plan.asynchronous
    }

    /// The array that a synchronous chain starts from, if no step stands between it and the current one.
    pub fn bare_array(&mut self) -> Option<Cell> {
        let source = &self.plan.steps[0];
        let is_bare = self.current == 1 && source.name == "array" && !self.asynchronous();
        is_bare.then(|| self.value_of(Argument { position: source.position, slot: 0 }))
    }

    /// The method's name, for error messages.
    pub fn method(&mut self) -> Cell {
        let name = &self.step().name;
        self.text(name)
    }

    /// The stream object that the current step made. It is only there during the set-up.
    pub fn stream(&self) -> Cell {
        self.streams.get(self.step().position).copied().unwrap_or(Cell::UNDEFINED)
    }

    /// The current step's first (0) or second (1) run-time argument, in state of its own.
    pub fn argument(&mut self, slot: usize) -> Cell {
        self.value_of(Argument { position: self.step().position, slot })
    }

    /// Produces the next item of the previous step, or jumps to `done`.
    pub fn pull(&mut self, done: Label) -> Item {
        self.current -= 1;
        let item = self.producers[self.current](self, done);
        self.current += 1;
        item
    }

    /// The item's position. Ask on a path that every item takes.
    pub fn index(&mut self, item: &mut Item) -> Cell {
        *item.index.get_or_insert_with(|| {
            let counter = self.counter(-1);
            self.run(Increment, &[counter]);
            counter
        })
    }

    /// Makes the count of these items the measure of the run's work. An asynchronous run also paces itself by it.
    pub fn count_as_work(&mut self, mut item: Item) -> Item {
        self.work = self.index(&mut item);
        self.expands |= self.current > 0;
        if self.asynchronous() {
            let work = self.work;
            let pause = self.compute(Breathe, &[work]);
            self.settle(pause);
        }
        item
    }

    pub fn hand_over(&mut self, value: Cell) {
        self.yields = true;
        self.body.push(Instruction::Yield(value));
    }

    /// State that holds something for the run to close, or undefined.
    pub fn hold(&mut self, initial: Cell) -> Cell {
        let cell = self.state(initial);
        let place = self.held.iter().take_while(|(owner, _)| *owner > self.current).count();
        self.held.insert(place, (self.current, cell));
        cell
    }

    /// Closes what this step and those before it hold, downstream ones first.
    fn close_upstream(&mut self) {
        for (owner, held) in self.held.clone() {
            if owner <= self.current {
                self.close(held);
            }
        }
    }

    /// The cell is emptied first, so that the clean-up after a failing `close` closes only the others.
    pub fn close(&mut self, held: Cell) {
        self.unless(Same, &[held, Cell::UNDEFINED], |cx| {
            let resource = cx.compute(Value, &[held]);
            cx.copy(held, Cell::UNDEFINED);
            let closing = cx.compute(Close, &[resource]);
            cx.settle(closing);
        });
    }

    /// Throws a `TypeError`, or an error with this code. In the message, `{}` stands for the value of `about`.
    pub fn fail(&mut self, code: &str, message: &str, about: Cell) {
        let (code, message) = (self.text(code), self.text(message));
        self.run(Fail, &[code, message, about]);
    }
}
