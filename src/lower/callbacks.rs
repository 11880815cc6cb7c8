//! Calls into user code, and the keys that stand for them.

use super::{Item, Lowering};
use crate::ir::{Cell, Instruction, Label, Primitive::*};
use crate::plan::Key;

impl Lowering<'_> {
    /// On an asynchronous stream, awaits the cell's value if it is a thenable.
    pub fn settle(&mut self, cell: Cell) {
        if self.asynchronous() {
            self.when(IsThenable, &[cell], |cx| cx.body.push(Instruction::Await(cell)));
        }
    }

    /// Calls a callback with up to three arguments, and settles its result.
    pub fn call(&mut self, callback: Cell, arguments: &[Cell]) -> Cell {
        let primitive = [Call0, Call1, Call2, Call3][arguments.len()];
        let result = self.compute(primitive, &[&[callback], arguments].concat());
        self.settle(result);
        result
    }

    pub fn has_callback(&self, slot: usize) -> bool {
        self.step().keys.get(slot) == Some(&Key::Callback)
    }

    /// The value that the current step's key in `slot` derives from the item.
    pub fn key(&mut self, slot: usize, item: &mut Item) -> Cell {
        if !self.has_callback(slot) {
            return item.value;
        }
        let (callback, index) = (self.argument(slot), self.index(item));
        self.call(callback, &[item.value, index])
    }

    /// As [`Self::key`], in a form that a `Map` or `Set` compares as millrace does: dates by time.
    pub fn comparable_key(&mut self, slot: usize, item: &mut Item) -> Cell {
        let key = self.key(slot, item);
        let (key, dates) = (self.compute(Value, &[key]), self.state(Cell::UNDEFINED));
        self.when(IsObject, &[key], |cx| cx.set(key, Canonical, &[dates, key]));
        key
    }

    /// Jumps to `label` when the current step's predicate gives the `outcome` for the item.
    pub fn jump_on(&mut self, outcome: bool, item: &mut Item, label: Label) {
        let (result, method) = (self.key(0, item), self.method());
        self.begin_if(Holds, &[result, method], outcome);
        self.jump(label);
        self.end();
    }
}
