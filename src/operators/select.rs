use crate::prelude::*;

pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let (step, mut item) = (cx.step(), cx.pull(done));
    let values: Vec<Cell> = step.keys.iter().map(|key| cx.evaluate(key, &mut item)).collect();
    item.with(cx.record(&step.fields, &values))
}
