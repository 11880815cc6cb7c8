use crate::prelude::*;
use crate::terminals::fold::{Fold, Store};

/// A group is one record of its keys and the state of its aggregates, found through a `Map` for each key in turn.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let step = cx.step();
    let (keys, aggregates) = step.keys.split_at(step.keys.iter().take_while(|key| !key.is_aggregate()).count());
    let group = cx.temporary();
    let mut layout = Layout::default();
    let key_places: Vec<Store> = keys.iter().map(|_| layout.place(cx, group, Cell::UNDEFINED)).collect();
    let folds: Vec<Fold> = aggregates
        .iter()
        .map(|aggregate| Fold::new(cx, aggregate.op, aggregate, |cx, initial| layout.place(cx, group, initial)))
        .collect();

    let next_group = cx.buffered(done, |cx| {
        let (groups, table) = (cx.compute(NewArray, &[]), cx.compute(NewMap, &[]));
        cx.drain(|cx, mut item, _| {
            let values: Vec<Cell> = (0..keys.len()).map(|slot| cx.comparable_key(slot, &mut item)).collect();
            layout.initial[..values.len()].copy_from_slice(&values);
            let (&last, leading) = values.split_last().unwrap_or((&Cell::UNDEFINED, &[]));
            let level = leading.iter().fold(table, |level, &value| {
                let inner = cx.temporary();
                look_up(cx, inner, level, value, |cx| cx.compute(NewMap, &[]));
                inner
            });
            look_up(cx, group, level, last, |cx| {
                let created = cx.record(&layout.names, &layout.initial);
                cx.run(Push, &[groups, created]);
                created
            });
            for (fold, aggregate) in folds.iter().zip(aggregates) {
                let value = cx.evaluate(aggregate, &mut item);
                match (aggregate.op, aggregate.operands.as_slice()) {
                    (Op::Count, [_]) => cx.unless(IsNullish, &[value], |cx| fold.add(cx, value)),
                    (Op::Average, [_, count]) => {
                        let count = cx.evaluate(count, &mut item);
                        fold.add_sum(cx, value, count);
                    }
                    _ => fold.add(cx, value),
                }
            }
        });
        groups
    });

    cx.copy(group, next_group.value);
    let mut row: Vec<Cell> = key_places.iter().map(|place| place.read(cx)).collect();
    for fold in &folds {
        let result = fold.result(cx);
        row.push(cx.compute(OrNull, &[result]));
    }
    next_group.with(cx.record(&step.fields, &row))
}

fn look_up(cx: &mut Lowering, found: Cell, map: Cell, key: Cell, create: impl FnOnce(&mut Lowering) -> Cell) {
    cx.set(found, Get, &[map, key]);
    cx.when(Same, &[found, Cell::UNDEFINED], |cx| {
        let created = create(cx);
        cx.run(Put, &[map, key, created]);
        cx.copy(found, created);
    });
}

/// The fields of a group's record.
#[derive(Default)]
struct Layout {
    names: Vec<String>,
    initial: Vec<Cell>,
}

impl Layout {
    fn place(&mut self, cx: &mut Lowering, record: Cell, initial: Cell) -> Store {
        let name = ["g", &self.names.len().to_string()].concat();
        let field = cx.text(&name);
        self.names.push(name);
        self.initial.push(initial);
        Store::Field(record, field)
    }
}
