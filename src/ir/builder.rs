//! Collects the cells and instructions of a program.

use super::{Cell, Constant, Instruction, Label, Operation, Primitive, Storage};
use alloc::{borrow::ToOwned, string::String, vec, vec::Vec};

pub struct Builder {
    pub cells: Vec<Storage>,
    pub setup: Vec<Instruction>,
    pub body: Vec<Instruction>,
    labels: u32,
    /// Loops whose rest stands in an inner loop, with that loop.
    continued: Vec<(Label, Label)>,
}

impl Operation {
    pub fn new(primitive: Primitive, given: &[Cell]) -> Self {
        let operands = core::array::from_fn(|index| given.get(index).copied().unwrap_or(Cell::UNDEFINED));
        Operation { primitive, operands }
    }
}

impl Default for Builder {
    fn default() -> Self {
        let mut cells = vec![Storage::Parameter; Cell::UNDEFINED.0 as usize];
        cells.push(Storage::Constant(Constant::Undefined));
        Builder { cells, setup: Vec::new(), body: Vec::new(), labels: 0, continued: Vec::new() }
    }
}

impl Builder {
    fn cell(&mut self, storage: Storage) -> Cell {
        self.cells.push(storage);
        Cell(self.cells.len() as u32 - 1)
    }

    pub fn constant(&mut self, constant: Constant) -> Cell {
        let storage = Storage::Constant(constant);
        match self.cells.iter().position(|known| *known == storage) {
            Some(index) => Cell(index as u32),
            None => self.cell(storage),
        }
    }

    pub fn integer(&mut self, value: i32) -> Cell {
        self.constant(Constant::Integer(value))
    }

    pub fn boolean(&mut self, value: bool) -> Cell {
        self.constant(Constant::Boolean(value))
    }

    pub fn text(&mut self, value: &str) -> Cell {
        self.constant(Constant::Text(value.to_owned()))
    }

    pub fn temporary(&mut self) -> Cell {
        self.cell(Storage::Temporary)
    }

    /// A cell that the set-up computes once.
    pub fn prepared(&mut self, storage: Storage, primitive: Primitive, operands: &[Cell]) -> Cell {
        let cell = self.cell(storage);
        self.setup.push(Instruction::Set(cell, Operation::new(primitive, operands)));
        cell
    }

    /// A cell that lasts for the run, and starts as the primitive's result.
    pub fn state_from(&mut self, primitive: Primitive, operands: &[Cell]) -> Cell {
        self.prepared(Storage::State, primitive, operands)
    }

    pub fn state(&mut self, initial: Cell) -> Cell {
        self.state_from(Primitive::Value, &[initial])
    }

    pub fn counter(&mut self, initial: i32) -> Cell {
        let initial = self.integer(initial);
        self.state(initial)
    }

    /// State that starts false, for [`Self::raise`] to set.
    pub fn flag(&mut self) -> Cell {
        let lowered = self.boolean(false);
        self.state(lowered)
    }

    pub fn raise(&mut self, flag: Cell) {
        let raised = self.boolean(true);
        self.copy(flag, raised);
    }

    pub fn set(&mut self, target: Cell, primitive: Primitive, operands: &[Cell]) {
        self.body.push(Instruction::Set(target, Operation::new(primitive, operands)));
    }

    pub fn copy(&mut self, target: Cell, value: Cell) {
        self.set(target, Primitive::Value, &[value]);
    }

    /// Computes into a new temporary.
    pub fn compute(&mut self, primitive: Primitive, operands: &[Cell]) -> Cell {
        let target = self.temporary();
        self.set(target, primitive, operands);
        target
    }

    pub fn run(&mut self, primitive: Primitive, operands: &[Cell]) {
        self.body.push(Instruction::Run(Operation::new(primitive, operands)));
    }

    pub fn record(&mut self, names: &[String], values: &[Cell]) -> Cell {
        let fields = names.iter().zip(values).map(|(name, value)| (self.text(name), *value)).collect();
        let target = self.temporary();
        self.body.push(Instruction::Record(target, fields));
        target
    }

    pub fn jump(&mut self, label: Label) {
        self.body.push(Instruction::Jump(self.continuation(label).unwrap_or(label)));
    }

    pub fn jump_if(&mut self, primitive: Primitive, operands: &[Cell], label: Label) {
        self.begin_if(primitive, operands, true);
        self.jump(label);
        self.end();
    }

    pub fn jump_unless(&mut self, primitive: Primitive, operands: &[Cell], label: Label) {
        self.begin_if(primitive, operands, false);
        self.jump(label);
        self.end();
    }

    pub fn begin_if(&mut self, primitive: Primitive, operands: &[Cell], expected: bool) {
        self.body.push(Instruction::If(Operation::new(primitive, operands), expected));
    }

    pub fn begin(&mut self, scope: fn(Label) -> Instruction) -> Label {
        self.labels += 1;
        self.body.push(scope(Label(self.labels)));
        Label(self.labels)
    }

    pub fn end(&mut self) {
        self.body.push(Instruction::End);
    }

    /// Leaves `inner` open until `outer` ends, and has it take the jumps to `outer` from here on.
    pub fn continue_in(&mut self, outer: Label, inner: Label) {
        self.continued.push((outer, inner));
    }

    pub fn continuation(&self, label: Label) -> Option<Label> {
        self.continued.iter().find(|(outer, _)| *outer == label).map(|(_, inner)| *inner)
    }

    /// The loop that starts here, if one does. Sharing it turns `filter`s under a terminal into the single loop that
    /// a person would write.
    pub fn loop_starting_here(&self) -> Option<Label> {
        match self.body.iter().rev().find(|instruction| !matches!(instruction, Instruction::Block(_))) {
            Some(Instruction::Loop(label)) => Some(*label),
            _ => None,
        }
    }
}
