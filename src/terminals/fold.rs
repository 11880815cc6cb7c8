//! The statistics: what each keeps, how a value changes that, and its result. All skip nulls.

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Statistic {
    Sum,
    Average,
    Min,
    Max,
}

pub struct Fold {
    statistic: Statistic,
    /// What the numbers have given so far. It never holds anything else, so that it can stay in a register.
    numbers: Cell,
    /// What the other values have given: bigints for a sum; also text and dates for an extreme.
    others: Cell,
    /// How many values there were (for an average), or how many numbers (for an extreme).
    count: Cell,
    /// What error messages call the values.
    subject: Cell,
}

/// The terminal that computes a statistic of its key.
pub fn terminal(cx: &mut Lowering, statistic: Statistic) -> Cell {
    let fold = Fold {
        statistic,
        numbers: cx.counter(0),
        others: cx.state(Cell::UNDEFINED),
        count: cx.counter(0),
        subject: cx.method(),
    };
    cx.drain(|cx, mut item, _| {
        let value = cx.key(0, &mut item);
        fold.add(cx, value);
    });
    fold.result(cx)
}

impl Fold {
    fn add(&self, cx: &mut Lowering, value: Cell) {
        cx.block(|cx, added| {
            cx.when(IsNumber, &[value], |cx| {
                self.add_number(cx, value);
                cx.jump(added);
            });
            cx.jump_if(IsNullish, &[value], added);
            self.add_other(cx, value);
        });
    }

    fn add_number(&self, cx: &mut Lowering, value: Cell) {
        let Fold { numbers, count, .. } = *self;
        match self.statistic {
            Statistic::Sum | Statistic::Average => cx.set(numbers, Add, &[numbers, value]),
            extreme => cx.either(
                Value,
                &[count],
                |cx| cx.set(numbers, if extreme == Statistic::Min { Min } else { Max }, &[numbers, value]),
                |cx| cx.copy(numbers, value),
            ),
        }
        if self.statistic != Statistic::Sum {
            cx.run(Increment, &[count]);
        }
    }

    fn add_other(&self, cx: &mut Lowering, value: Cell) {
        match self.statistic {
            Statistic::Sum | Statistic::Average => {
                cx.set(self.others, AddOther, &[self.others, value, self.subject]);
                cx.run(Increment, &[self.count]);
            }
            _ => self.compete(cx, value),
        }
    }

    fn compete(&self, cx: &mut Lowering, value: Cell) {
        let direction = cx.integer(if self.statistic == Statistic::Min { -1 } else { 1 });
        cx.set(self.others, Extreme, &[self.others, value, direction, self.subject]);
    }

    fn result(&self, cx: &mut Lowering) -> Cell {
        let Fold { numbers, others, count, subject, .. } = *self;
        match self.statistic {
            Statistic::Sum => cx.compute(Total, &[numbers, others, subject]),
            Statistic::Average => {
                let total = cx.compute(Total, &[numbers, others, subject]);
                cx.compute(Mean, &[total, count])
            }
            Statistic::Min | Statistic::Max => {
                cx.when(Value, &[count], |cx| self.compete(cx, numbers));
                others
            }
        }
    }
}
