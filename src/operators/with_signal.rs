use crate::prelude::*;

/// Notices an abort between items. One that comes while the run is waiting is the business of the host's driver.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let signal = cx.argument(0);
    cx.run(ThrowIfAborted, &[signal]);
    let item = cx.pull(done);
    cx.run(ThrowIfAborted, &[signal]);
    item
}
