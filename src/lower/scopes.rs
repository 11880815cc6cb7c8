//! The control flow that definitions are written with.

use super::{Item, Lowering};
use crate::ir::{Cell, Instruction, Label, Primitive};

impl Lowering<'_> {
    pub fn when(&mut self, primitive: Primitive, operands: &[Cell], then: impl FnOnce(&mut Self)) {
        self.begin_if(primitive, operands, true);
        then(self);
        self.end();
    }

    pub fn unless(&mut self, primitive: Primitive, operands: &[Cell], then: impl FnOnce(&mut Self)) {
        self.begin_if(primitive, operands, false);
        then(self);
        self.end();
    }

    pub fn either(
        &mut self,
        primitive: Primitive,
        operands: &[Cell],
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        self.block(|cx, after| {
            cx.when(primitive, operands, |cx| {
                then(cx);
                cx.jump(after);
            });
            otherwise(cx);
        });
    }

    /// A scope that a jump to its label leaves.
    pub fn block<T>(&mut self, body: impl FnOnce(&mut Self, Label) -> T) -> T {
        let label = self.begin(Instruction::Block);
        let result = body(self, label);
        self.end();
        result
    }

    /// A scope that a jump to its label starts again.
    pub fn repeatable<T>(&mut self, body: impl FnOnce(&mut Self, Label) -> T) -> T {
        if let Some(label) = self.loop_starting_here() {
            return body(self, label);
        }
        let label = self.begin(Instruction::Loop);
        let result = body(self, label);
        if self.continuation(label).is_some() {
            self.end();
        }
        self.end();
        result
    }

    /// A loop that runs `prepare`, and in it one that runs `produce`, both with the label of the outer one. Where the
    /// outer one is the enclosing loop, all that follows goes in the inner one too. An engine then sees the nested loops
    /// that a person would write, and need not allocate what only lives for one turn of the outer.
    pub fn nested_loops(
        &mut self,
        prepare: impl FnOnce(&mut Self, Label),
        produce: impl FnOnce(&mut Self, Label),
    ) {
        let enclosing =
            self.loop_starting_here().filter(|_| matches!(self.body.last(), Some(Instruction::Loop(_))));
        self.repeatable(|cx, outer| {
            prepare(cx, outer);
            let inner = cx.begin(Instruction::Loop);
            produce(cx, outer);
            if enclosing.is_some() { cx.continue_in(outer, inner) } else { cx.end() }
        });
    }

    /// A scope in which a jump to its label closes upstream and ends the step's output.
    pub fn stoppable<T>(&mut self, done: Label, body: impl FnOnce(&mut Self, Label) -> T) -> T {
        self.stops_early = true;
        self.block(|cx, going_on| {
            let result = cx.block(|cx, stop| {
                let result = body(cx, stop);
                cx.jump(going_on);
                result
            });
            cx.close_upstream();
            cx.jump(done);
            result
        })
    }

    /// Pulls an item. If there is none, runs `at_end` before jumping to `done`.
    pub fn pull_or(&mut self, done: Label, at_end: impl FnOnce(&mut Self)) -> Item {
        self.block(|cx, going_on| {
            let item = cx.block(|cx, ended| {
                let item = cx.pull(ended);
                cx.jump(going_on);
                item
            });
            at_end(cx);
            cx.jump(done);
            item
        })
    }

    /// Runs `body` for every item from upstream. A jump to its label goes on with the next item.
    pub fn drain(&mut self, body: impl FnOnce(&mut Self, Item, Label)) {
        self.block(|cx, done| cx.drain_until(done, body));
    }

    /// As [`Self::drain`], but a jump to the label closes upstream and ends the loop.
    pub fn search(&mut self, body: impl FnOnce(&mut Self, Item, Label)) {
        self.block(|cx, done| {
            cx.stoppable(done, |cx, stop| cx.drain_until(done, |cx, item, _| body(cx, item, stop)));
        });
    }

    fn drain_until(&mut self, done: Label, body: impl FnOnce(&mut Self, Item, Label)) {
        self.repeatable(|cx, again| {
            let item = cx.pull(done);
            body(cx, item, again);
            cx.jump(again);
        });
    }

    /// For a step that needs all its input first: `collect` runs at the first pull and gives an array, whose elements
    /// are the step's output.
    pub fn buffered(&mut self, done: Label, collect: impl FnOnce(&mut Self) -> Cell) -> Item {
        let items = self.state(Cell::UNDEFINED);
        self.when(Primitive::Same, &[items, Cell::UNDEFINED], |cx| {
            let collected = collect(cx);
            cx.copy(items, collected);
        });
        self.next_element(items, done)
    }

    pub fn next_element(&mut self, array: Cell, done: Label) -> Item {
        let (position, element) = (self.counter(-1), self.temporary());
        self.jump_unless(Primitive::NextElement, &[position, array, element], done);
        Item::at(element, position)
    }
}
