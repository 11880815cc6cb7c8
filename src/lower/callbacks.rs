//! Calls into user code, and the keys that stand for them.

use super::{Item, Lowering};
use crate::ir::{Cell, Instruction, Label, Primitive::*};
use crate::plan::{Expr, Op};

impl Lowering<'_> {
    /// On an asynchronous stream, awaits the cell's value if it is a thenable.
    pub fn settle(&mut self, cell: Cell) {
        if self.asynchronous() {
            self.when(IsThenable, &[cell], |cx| cx.body.push(Instruction::Await(cell)));
        }
    }

    /// Calls a callback with up to three arguments, and settles its result.
    pub fn call(&mut self, callback: Cell, arguments: &[Cell]) -> Cell {
        let result = self.temporary();
        self.call_into(result, callback, arguments);
        result
    }

    pub fn call_into(&mut self, result: Cell, callback: Cell, arguments: &[Cell]) {
        self.set(result, [Call0, Call1, Call2, Call3][arguments.len()], &[&[callback], arguments].concat());
        self.settle(result);
    }

    pub fn has_callback(&self, slot: usize) -> bool {
        Expr::nth(&self.step().keys, slot).op == Op::Callback
    }

    /// The value that the current step's key in `slot` derives from the item.
    pub fn key(&mut self, slot: usize, item: &mut Item) -> Cell {
        self.evaluate(Expr::nth(&self.step().keys, slot), item)
    }

    pub fn call_with_index(&mut self, callback: Cell, item: &mut Item) -> Cell {
        if let Some(index) = item.index {
            return self.call(callback, &[item.value, index]);
        }
        let index = *item.index.insert(self.counter(-1));
        let result = self.compute(CallCounting, &[callback, item.value, index]);
        self.settle(result);
        result
    }

    /// Pulls an item and derives the step's first key from it, which the caller must [settle](Self::settle). On an
    /// asynchronous stream a callback also gets a signal, which fires if the step is closed before its input ends.
    pub fn pull_and_apply(&mut self, done: Label) -> Item {
        if !self.asynchronous() || !self.has_callback(0) {
            let mut item = self.pull(done);
            let result = self.key(0, &mut item);
            return item.with(result);
        }
        let canceller = self.state_from(NewCanceller, &[]);
        let (signal, held) = (self.state_from(SignalOf, &[canceller]), self.hold(canceller));
        let mut item = self.pull_or(done, |cx| cx.copy(held, Cell::UNDEFINED));
        let (callback, index) = (self.argument(0), self.index(&mut item));
        item.with(self.compute(Call3, &[callback, item.value, index, signal]))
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
        let method = self.method();
        if self.asynchronous() {
            let result = self.key(0, item);
            self.begin_if(Holds, &[result, method], outcome);
        } else {
            let (predicate, index) = (self.argument(0), self.index(item));
            self.begin_if(Passes, &[predicate, item.value, index, method], outcome);
        }
        self.jump(label);
        self.end();
    }
}
