use crate::prelude::*;

const NOT_A_ROW: &str = "lookup() needs rows, but met {}. Make objects of the items with map() first.";
const REPEATED: &str =
    "lookup() met the key {} twice in the other source. Keep one row for each key with distinct(key) or groupBy().";
const UNMATCHED: &str = "lookup() found no match for the key {}. To get null for such rows, leave out required.";
const KEYLESS: &str = "lookup() found no key in any item of the other source, whose last is {}. Give it rows, and \
                       if their field is not the one in the option on, name it in otherField.";
const OTHER_KIND: &str = "lookup() cannot match the key {}, as the keys of only one side are text. Convert them to one \
                          kind first, in a CSV with types.";

/// The other source's rows by key, and whether any key is text and any is not.
#[derive(Clone, Copy)]
struct Table {
    rows: Cell,
    dates: Cell,
    has_text: Cell,
    has_other: Cell,
}

/// The keys are the row's key, then `as` and `required` as literals, and then the other side's field if it has its own.
/// The other source is the second argument. It is read when the first row has come, so an empty stream never opens it.
pub fn lower(cx: &mut Lowering, done: Label) -> Item {
    let keys = &cx.step().keys;
    let [name, required] = [1, 2].map(|slot| cx.value_of(Expr::nth(keys, slot).argument));
    let other = cx.argument(1);
    let (rows, dates) = (cx.state(Cell::UNDEFINED), cx.state(Cell::UNDEFINED));
    let table = Table { rows, dates, has_text: cx.flag(), has_other: cx.flag() };
    cx.stoppable(done, |cx, stop| {
        let mut row = cx.pull(stop);
        cx.when(Same, &[rows, Cell::UNDEFINED], |cx| build_table(cx, other, table));
        cx.unless(IsObject, &[row.value], |cx| cx.fail("TypeError", NOT_A_ROW, row.value));
        let key = cx.key(0, &mut row);
        let (key, only_look) = (cx.compute(Narrowed, &[key]), cx.boolean(true));
        cx.when(IsObject, &[key], |cx| cx.set(key, Canonical, &[dates, key, only_look]));
        let found = cx.compute(Get, &[rows, key]);
        cx.when(Same, &[found, Cell::UNDEFINED], |cx| {
            cx.unless(IsNullish, &[key], |cx| refuse_other_kind(cx, key, table));
            cx.when(Value, &[required], |cx| cx.fail("NO_MATCH", UNMATCHED, key));
            cx.set(found, OrNull, &[found]);
        });
        row.with(cx.compute(Extended, &[row.value, name, found]))
    })
}

/// A CSV's `"7"` against a database's `7` would otherwise leave every row unmatched without a word.
fn refuse_other_kind(cx: &mut Lowering, key: Cell, Table { has_text, has_other, .. }: Table) {
    let refuse = |cx: &mut Lowering, has_same: Cell, has_opposite: Cell| {
        cx.unless(Value, &[has_same], |cx| cx.when(Value, &[has_opposite], |cx| cx.fail("TypeError", OTHER_KIND, key)));
    };
    cx.when(IsText, &[key], |cx| refuse(cx, has_text, has_other));
    cx.unless(IsText, &[key], |cx| refuse(cx, has_other, has_text));
}

/// As in SQL, a null key matches nothing. But where every item lacks the field, its name is wrong.
fn build_table(cx: &mut Lowering, other: Cell, Table { rows, dates, has_text, has_other }: Table) {
    let (keyless, has_field) = (cx.state(Cell::UNDEFINED), cx.flag());
    let field = cx.step().keys.get(3).map(|literal| cx.value_of(literal.argument));
    cx.set(rows, NewMap, &[]);
    cx.block(|cx, built| {
        cx.repeatable(|cx, again| {
            let mut entry = Cursor::read_stream(cx, other, built);
            let key = match field {
                Some(field) => cx.compute(Field, &[entry.value, field]),
                None => cx.operand(Expr::nth(&cx.step().keys, 0), &mut entry),
            };
            cx.when(Same, &[key, Cell::UNDEFINED], |cx| {
                cx.copy(keyless, entry.value);
                cx.jump(again);
            });
            cx.raise(has_field);
            cx.jump_if(IsNullish, &[key], again);
            let key = cx.compute(Narrowed, &[key]);
            cx.when(IsText, &[key], |cx| cx.raise(has_text));
            cx.unless(IsText, &[key], |cx| cx.raise(has_other));
            cx.when(IsObject, &[key], |cx| cx.set(key, Canonical, &[dates, key]));
            cx.unless(PutNew, &[rows, key, entry.value], |cx| cx.fail("DUPLICATE_KEY", REPEATED, key));
            cx.jump(again);
        });
    });
    cx.unless(Value, &[has_field], |cx| cx.unless(IsNullish, &[keyless], |cx| cx.fail("UNKNOWN_FIELD", KEYLESS, keyless)));
}
