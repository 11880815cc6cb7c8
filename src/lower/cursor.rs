//! Reads sources that are only known at run time: iterators, and the inputs of `zip`, `concat` and `flatMap`.

use super::{Item, Lowering};
use crate::ir::{Cell, Constant, Label, Primitive::*};

const NOTHING: Cell = Cell::UNDEFINED;

/// Reads an array by position where it can, and an iterator otherwise. An asynchronous iterator may hand over
/// batches, and then both are in use: the array is its current batch.
#[derive(Clone, Copy)]
pub struct Cursor {
    items: Cell,
    position: Cell,
    /// The callback of a stream that only maps `items`.
    mapper: Cell,
    iterator: Cell,
    /// The iterator while it is ours to close. One that has finished, or whose `next()` threw, is not.
    held: Cell,
    /// False where no array can come, which spares each item a test.
    reads_arrays: bool,
}

impl Cursor {
    pub fn new(cx: &mut Lowering) -> Self {
        Self::holding(cx, NOTHING)
    }

    fn holding(cx: &mut Lowering, held: Cell) -> Self {
        Cursor {
            items: cx.state(NOTHING),
            position: cx.counter(-1),
            mapper: cx.state(NOTHING),
            iterator: cx.state(NOTHING),
            held: cx.hold(held),
            reads_arrays: cx.asynchronous() || cx.current > 0,
        }
    }

    /// The next item of one stream, which is opened at the first pull. Until then the cursor holds the stream itself,
    /// so that a run which ends sooner still closes a source that is already an iterator.
    pub fn read_stream(cx: &mut Lowering, stream: Cell, done: Label) -> Item {
        let cursor = Self::holding(cx, stream);
        cursor.next(cx, |cx, _| {
            cx.jump_if(Same, &[cursor.held, NOTHING], done);
            let stream = cx.compute(Value, &[cursor.held]);
            cx.copy(cursor.held, NOTHING);
            cursor.open(cx, stream);
        })
    }

    pub fn open(self, cx: &mut Lowering, source: Cell) {
        cx.block(|cx, opened| {
            if self.reads_arrays {
                self.open_array(cx, source, opened);
            }
            let (open, method) = (if cx.asynchronous() { OpenAsync } else { Open }, cx.method());
            cx.set(self.iterator, open, &[source, method]);
            cx.copy(self.held, self.iterator);
        });
    }

    fn open_array(self, cx: &mut Lowering, source: Cell, opened: Label) {
        let before_first = cx.integer(-1);
        cx.copy(self.position, before_first);
        cx.when(IsPlainArray, &[source], |cx| {
            cx.copy(self.items, source);
            cx.copy(self.mapper, NOTHING);
            cx.jump(opened);
        });
        cx.set(self.items, ItemsOf, &[source]);
        cx.set(self.mapper, MapperOf, &[source]);
        cx.jump_unless(Same, &[self.items, NOTHING], opened);
    }

    /// Produces the next item. While there is none it runs `refill`, which must [open](Self::open) another source,
    /// jump away, or produce an item itself through the given [`Bypass`].
    pub fn next(self, cx: &mut Lowering, refill: impl FnOnce(&mut Lowering, Bypass)) -> Item {
        let value = cx.temporary();
        cx.block(|cx, produced| {
            cx.repeatable(|cx, again| {
                if self.reads_arrays {
                    cx.unless(Same, &[self.items, NOTHING], |cx| self.read_array(cx, value, produced));
                }
                cx.unless(Same, &[self.iterator, NOTHING], |cx| {
                    self.read_iterator(cx, value, produced, again)
                });
                refill(cx, Bypass { value, produced });
                cx.jump(again);
            });
        });
        cx.settle(value);
        Item::new(value)
    }

    fn read_array(self, cx: &mut Lowering, value: Cell, produced: Label) {
        cx.when(NextElement, &[self.position, self.items, value], |cx| {
            cx.jump_if(Same, &[self.mapper, NOTHING], produced);
            cx.set(value, Call2, &[self.mapper, value, self.position]);
            cx.jump(produced);
        });
        cx.copy(self.items, NOTHING);
    }

    fn read_iterator(self, cx: &mut Lowering, value: Cell, produced: Label, again: Label) {
        cx.copy(self.held, NOTHING);
        let result = cx.compute(Next, &[self.iterator]);
        if cx.asynchronous() {
            let reading = cx.reading;
            let place_kept = cx.constant(Constant::Null);
            cx.copy(reading, self.iterator);
            cx.copy(self.held, place_kept);
            cx.settle(result);
            cx.copy(self.held, NOTHING);
        }
        cx.unless(IsDone, &[result], |cx| {
            cx.set(value, ValueOf, &[result]);
            cx.copy(self.held, self.iterator);
            if cx.asynchronous() {
                cx.when(IsBatched, &[self.iterator], |cx| {
                    let before_first = cx.integer(-1);
                    cx.copy(self.items, value);
                    cx.copy(self.position, before_first);
                    cx.jump(again);
                });
            }
            cx.jump(produced);
        });
        cx.copy(self.iterator, NOTHING);
    }
}

/// A way to produce an item that comes from no source of the cursor.
#[derive(Clone, Copy)]
pub struct Bypass {
    value: Cell,
    produced: Label,
}

impl Bypass {
    pub fn produce(self, cx: &mut Lowering, value: Cell) {
        cx.copy(self.value, value);
        cx.jump(self.produced);
    }
}
