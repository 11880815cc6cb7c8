//! Reads sources that are only known at run time: iterators, and the inputs of `zip`, `concat` and `flatMap`.

use super::{Item, Lowering};
use crate::ir::{Cell, Constant, Label, Primitive::*};

const NOTHING: Cell = Cell::UNDEFINED;

/// Reads an array by position, and makes arrays of what an iterator gives: of each item, or of the batches that a
/// reader may hand over. So the inner loop has no branch that an array never takes. V8 hoists no check out of
/// a loop that has one, which halves its speed.
#[derive(Clone, Copy)]
pub struct Cursor {
    items: Cell,
    position: Cell,
    /// The callback of a stream that only maps `items`.
    mapper: Cell,
    iterator: Cell,
    /// The iterator while it is ours to close. One that has finished, or whose `next()` threw, is not.
    held: Cell,
    /// False where no array can come. The inner loop then reads the iterator.
    reads_arrays: bool,
}

impl Cursor {
    pub fn new(cx: &mut Lowering) -> Self {
        Self::starting_with(cx, NOTHING)
    }

    pub fn starting_with(cx: &mut Lowering, array: Cell) -> Self {
        Self::holding(cx, array, NOTHING, true)
    }

    fn holding(cx: &mut Lowering, items: Cell, held: Cell, reads_arrays: bool) -> Self {
        Cursor {
            items: cx.state(items),
            position: cx.counter(-1),
            mapper: cx.state(NOTHING),
            iterator: cx.state(NOTHING),
            held: cx.hold(held),
            reads_arrays,
        }
    }

    /// The next item of one stream, which is opened at the first pull. Until then the cursor holds the stream itself,
    /// so that a run which ends sooner still closes a source that is already an iterator.
    pub fn read_stream(cx: &mut Lowering, stream: Cell, done: Label) -> Item {
        let cursor = Self::holding(cx, NOTHING, stream, cx.current > 0 || Self::meets_batches(cx));
        cursor.next(cx, |cx| {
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
        self.rewind(cx);
        cx.when(IsPlainArray, &[source], |cx| {
            cx.copy(self.items, source);
            cx.copy(self.mapper, NOTHING);
            cx.jump(opened);
        });
        let asynchronous = cx.asynchronous();
        let can_wait = cx.boolean(asynchronous);
        cx.set(self.items, ItemsOf, &[source, can_wait]);
        cx.set(self.mapper, MapperOf, &[source]);
        cx.jump_unless(Same, &[self.items, NOTHING], opened);
    }

    fn meets_batches(cx: &Lowering) -> bool {
        cx.asynchronous() || cx.current == 0 && cx.plan.offer.is_some()
    }

    fn rewind(self, cx: &mut Lowering) {
        let before_first = cx.integer(-1);
        cx.copy(self.position, before_first);
    }

    /// Produces the next item. While there is none it runs `refill`, which must [open](Self::open) another source or
    /// jump away.
    pub fn next(self, cx: &mut Lowering, refill: impl FnOnce(&mut Lowering)) -> Item {
        let value = cx.temporary();
        if cx.asynchronous() {
            cx.block(|cx, produced| self.produce(cx, value, Some((value, produced)), refill));
        } else {
            self.produce(cx, value, None, refill);
        }
        cx.settle(value);
        Item::new(value)
    }

    /// With `straight_to`, an iterator's item goes into that cell and on to that label, and needs no array.
    fn produce(
        self,
        cx: &mut Lowering,
        value: Cell,
        straight_to: Option<(Cell, Label)>,
        refill: impl FnOnce(&mut Lowering),
    ) {
        let prepare = |cx: &mut Lowering, again| {
            cx.when(Same, &[self.items, NOTHING], |cx| {
                cx.when(Same, &[self.iterator, NOTHING], refill);
                if self.reads_arrays {
                    cx.when(Same, &[self.items, NOTHING], |cx| self.fetch_items(cx, again, straight_to));
                }
            });
        };
        cx.nested_loops(prepare, |cx, again| {
            if !self.reads_arrays {
                return self.read_iterator(cx, value, again);
            }
            cx.unless(NextElement, &[self.position, self.items, value], |cx| {
                cx.copy(self.items, NOTHING);
                cx.jump(again);
            });
            cx.unless(Same, &[self.mapper, NOTHING], |cx| {
                cx.set(value, Call2, &[self.mapper, value, self.position])
            });
        });
    }

    fn fetch_items(self, cx: &mut Lowering, ended: Label, straight_to: Option<(Cell, Label)>) {
        let value = straight_to.map_or_else(|| cx.temporary(), |(cell, _)| cell);
        self.read_iterator(cx, value, ended);
        let single = |cx: &mut Lowering| match straight_to {
            Some((_, produced)) => cx.jump(produced),
            None => cx.set(self.items, Single, &[value]),
        };
        if Self::meets_batches(cx) {
            cx.either(IsBatched, &[self.iterator], |cx| cx.copy(self.items, value), single);
        } else {
            single(cx);
        }
        self.rewind(cx);
        cx.copy(self.mapper, NOTHING);
    }

    fn read_iterator(self, cx: &mut Lowering, value: Cell, ended: Label) {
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
        cx.when(IsDone, &[result], |cx| {
            cx.copy(self.iterator, NOTHING);
            cx.jump(ended);
        });
        cx.set(value, ValueOf, &[result]);
        cx.copy(self.held, self.iterator);
    }
}
