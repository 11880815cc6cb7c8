//! The statistics, for terminals and for groups: what each keeps, how a value changes that, and its result. All skip
//! nulls.

use crate::prelude::*;

/// Where a piece of state is kept.
#[derive(Clone, Copy)]
pub enum Store {
    Cell(Cell),
    /// A record, and the name of its field.
    Field(Cell, Cell),
}

impl Store {
    pub fn read(self, cx: &mut Lowering) -> Cell {
        match self {
            Store::Cell(cell) => cell,
            Store::Field(record, name) => cx.compute(Index, &[record, name]),
        }
    }

    fn set(self, cx: &mut Lowering, primitive: Primitive, operands: &[Cell]) {
        match self {
            Store::Cell(cell) => cx.set(cell, primitive, operands),
            Store::Field(record, name) => {
                let value = cx.compute(primitive, operands);
                cx.run(Assign, &[record, name, value]);
            }
        }
    }

    /// Applies a primitive to the state and further operands.
    fn update(self, cx: &mut Lowering, primitive: Primitive, operands: &[Cell]) {
        let current = self.read(cx);
        self.set(cx, primitive, &[&[current], operands].concat());
    }
}

pub struct Fold {
    statistic: Op,
    /// What the numbers have given so far. It never holds anything else, so that it can stay unboxed.
    numbers: Store,
    /// What the other values have given: bigints for a sum; also text and dates for an extreme.
    others: Store,
    /// How many values there were (for a count or an average), or how many numbers (for an extreme).
    count: Store,
    /// What error messages call the values.
    subject: Cell,
}

/// The terminal that computes a statistic of its key.
pub fn terminal(cx: &mut Lowering, statistic: Op) -> Cell {
    let key = Expr::nth(&cx.step().keys, 0);
    let fold = Fold::new(cx, statistic, key, |cx, initial| Store::Cell(cx.state(initial)));
    let numbers = fold.numbers.read(cx);
    cx.accumulators.push(numbers);
    cx.drain(|cx, mut item, _| {
        let value = cx.operand(key, &mut item);
        fold.add(cx, value);
    });
    fold.result(cx)
}

impl Fold {
    /// `allocate` makes a piece of state with the given initial value.
    pub fn new(
        cx: &mut Lowering,
        statistic: Op,
        key: &Expr,
        mut allocate: impl FnMut(&mut Lowering, Cell) -> Store,
    ) -> Self {
        let zero = cx.integer(0);
        let count = allocate(cx, zero);
        let mut unless_counting =
            |initial| if statistic == Op::Count { count } else { allocate(cx, initial) };
        let (numbers, others) = (unless_counting(zero), unless_counting(Cell::UNDEFINED));
        Fold { statistic, numbers, others, count, subject: cx.subject(statistic.name(), key) }
    }

    pub fn add(&self, cx: &mut Lowering, value: Cell) {
        if self.statistic == Op::Count {
            return self.count_one(cx);
        }
        cx.either(
            IsNumber,
            &[value],
            |cx| self.add_number(cx, value),
            |cx| cx.unless(IsNullish, &[value], |cx| self.add_other(cx, value)),
        );
    }

    /// For an average, the sum of `count` values.
    pub fn add_sum(&self, cx: &mut Lowering, sum: Cell, count: Cell) {
        self.add(cx, sum);
        let minus_one = cx.integer(-1);
        let others = cx.compute(Add, &[count, minus_one]);
        self.count.update(cx, Add, &[others]);
    }

    fn count_one(&self, cx: &mut Lowering) {
        let one = cx.integer(1);
        self.count.update(cx, Add, &[one]);
    }

    fn is_extreme(&self) -> bool {
        matches!(self.statistic, Op::Min | Op::Max)
    }

    fn add_number(&self, cx: &mut Lowering, value: Cell) {
        if self.is_extreme() {
            let count = self.count.read(cx);
            cx.either(
                Value,
                &[count],
                |cx| self.numbers.update(cx, if self.statistic == Op::Min { Min } else { Max }, &[value]),
                |cx| self.numbers.set(cx, Value, &[value]),
            );
        } else {
            self.numbers.update(cx, Add, &[value]);
        }
        if self.statistic != Op::Sum {
            self.count_one(cx);
        }
    }

    fn add_other(&self, cx: &mut Lowering, value: Cell) {
        if self.is_extreme() {
            let direction = cx.integer(if self.statistic == Op::Min { -1 } else { 1 });
            self.others.update(cx, Extreme, &[value, direction, self.subject]);
        } else {
            self.others.update(cx, AddOther, &[value, self.subject]);
            self.count_one(cx);
        }
    }

    pub fn result(&self, cx: &mut Lowering) -> Cell {
        let count = self.count.read(cx);
        if self.statistic == Op::Count {
            return count;
        }
        let numbers = self.numbers.read(cx);
        if self.is_extreme() {
            cx.when(Value, &[count], |cx| self.add_other(cx, numbers));
            return self.others.read(cx);
        }
        let others = self.others.read(cx);
        let total = cx.compute(Total, &[numbers, others, self.subject]);
        if self.statistic == Op::Sum { total } else { cx.compute(Mean, &[total, count]) }
    }
}
