use crate::prelude::*;

const NOT_A_ROW: &str = "lookup() needs rows, but met {}. Make objects of the items with map() first.";
const REPEATED: &str =
    "lookup() met the key {} twice in the other source. Keep one row for each key with distinct(key) or groupBy().";
const UNMATCHED: &str = "lookup() found no match for the key {}. To get null for such rows, leave out required.";

/// The keys are the row's key, then `as` and `required` as literals, and then the other side's field if it has its own.
/// The other source is the second argument. It is read when the first row has come, so an empty stream never opens it.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let keys = &cx.step().keys;
    let [name, required] = [1, 2].map(|slot| cx.value_of(Expr::nth(keys, slot).argument));
    let (other, table, dates) = (cx.argument(1), cx.state(Cell::UNDEFINED), cx.state(Cell::UNDEFINED));
    cx.stoppable(done, |cx, stop| {
        let mut row = cx.pull(stop);
        cx.when(Same, &[table, Cell::UNDEFINED], |cx| build_table(cx, other, table, dates));
        cx.unless(IsObject, &[row.value], |cx| cx.fail("TypeError", NOT_A_ROW, row.value));
        let key = cx.key(0, &mut row);
        let (key, only_look) = (cx.compute(Value, &[key]), cx.boolean(true));
        cx.when(IsObject, &[key], |cx| cx.set(key, Canonical, &[dates, key, only_look]));
        let found = cx.compute(Get, &[table, key]);
        cx.when(Same, &[found, Cell::UNDEFINED], |cx| {
            cx.when(Value, &[required], |cx| cx.fail("NO_MATCH", UNMATCHED, key));
            cx.set(found, OrNull, &[found]);
        });
        row.with(cx.compute(Extended, &[row.value, name, found]))
    })
}

/// As in SQL, a null key matches nothing.
fn build_table(cx: &mut Lowering, other: Cell, table: Cell, dates: Cell) {
    let field = cx.step().keys.get(3).map(|literal| cx.value_of(literal.argument));
    cx.set(table, NewMap, &[]);
    cx.block(|cx, built| {
        cx.repeatable(|cx, again| {
            let mut entry = Cursor::read_stream(cx, other, built);
            let key = match field {
                Some(field) => cx.compute(Field, &[entry.value, field]),
                None => cx.key(0, &mut entry),
            };
            cx.jump_if(IsNullish, &[key], again);
            let key = cx.compute(Value, &[key]);
            cx.when(IsObject, &[key], |cx| cx.set(key, Canonical, &[dates, key]));
            cx.when(Has, &[table, key], |cx| cx.fail("DUPLICATE_KEY", REPEATED, key));
            cx.run(Put, &[table, key, entry.value]);
            cx.jump(again);
        });
    });
}
