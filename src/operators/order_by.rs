use crate::prelude::*;

/// Items and their keys are collected in columns, which the host sorts together. Each key is checked as it is read, so
/// that a top-k, which compares fewer of them, fails exactly where the full sort does.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let step = cx.step();
    let directions: String = step.keys.iter().map(|key| if key.op == Op::Desc { 'd' } else { 'a' }).collect();
    cx.buffered(done, |cx| {
        let (table, directions) = (cx.compute(NewArray, &[]), cx.text(&directions));
        let columns: Vec<Cell> = (0..=step.keys.len()).map(|_| cx.compute(NewArray, &[])).collect();
        for &column in &columns {
            cx.run(Push, &[table, column]);
        }
        let shortlist = Shortlist::of(cx);
        let worst_kept = cx.compute(NotANumber, &[]);
        cx.drain(|cx, mut item, next| {
            let mut row = vec![item.value];
            for key in &step.keys {
                let (value, subject) = (cx.evaluate(key, &mut item), cx.subject("orderBy", key));
                let order = cx.state_from(NewOrder, &[subject]);
                row.push(cx.compute(Admit, &[order, value]));
            }
            if let (Some(_), [_, first, others @ ..]) = (shortlist, row.as_slice()) {
                // A tie loses to the earlier item, unless another key may break it.
                let worse = if others.is_empty() { LessOrSame } else { Less };
                let descending = Expr::nth(&step.keys, 0).op == Op::Desc;
                cx.jump_if(worse, &if descending { [*first, worst_kept] } else { [worst_kept, *first] }, next);
            }
            for (&column, &value) in columns.iter().zip(&row) {
                cx.run(Push, &[column, value]);
            }
            if let Some(shortlist) = shortlist {
                shortlist.when_full(cx, columns[0], |cx| {
                    cx.set(worst_kept, Arrange, &[table, directions, shortlist.keep]);
                });
            }
        });
        cx.run(Arrange, &[table, directions]);
        columns[0]
    })
}

/// The buffer of a top-k. It is sorted and cut back to `keep` items whenever it has grown to about twice that, which
/// takes O(k) memory and O(log k) time for each item that gets in.
#[derive(Clone, Copy)]
pub struct Shortlist {
    pub keep: Cell,
    capacity: Cell,
}

impl Shortlist {
    pub fn of(cx: &mut Lowering) -> Option<Self> {
        let keep = cx.evaluate(cx.step().keep.as_ref()?, &mut Item::new(Cell::UNDEFINED));
        let (doubled, slack) = (cx.compute(Add, &[keep, keep]), cx.integer(32));
        Some(Shortlist { keep, capacity: cx.compute(Add, &[doubled, slack]) })
    }

    pub fn when_full(self, cx: &mut Lowering, items: Cell, cut_back: impl FnOnce(&mut Lowering)) {
        let length = cx.compute(Length, &[items]);
        cx.unless(Less, &[length, self.capacity], cut_back);
    }
}
