//! The kernels against scalar code, on seeded random input. Rust's operators on `f64` are JavaScript's.

#![cfg(all(feature = "kernels", not(target_arch = "wasm32")))]

use millrace::kernels::*;
use millrace::plan::{Argument, Expr, Op, Step};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const COMPARISONS: &[Op] = &[Op::Eq, Op::Ne, Op::Gt, Op::Gte, Op::Lt, Op::Lte];
const ARITHMETIC: &[Op] = &[Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Mod];
const TERMINALS: &[&str] = &["count", "sum", "average", "min", "max", "toArray"];
const LITERALS: usize = 4;
const TWO_TO_52: f64 = (1u64 << 52) as f64;
const AWKWARD: &[f64] = &[
    0.0,
    -0.0,
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    5e-324,
    0.1,
    TWO_TO_52,
    1.0 - 2.0 * TWO_TO_52,
];

fn small_integer() -> impl Strategy<Value = f64> {
    (-9..10).prop_map(f64::from)
}

fn number() -> impl Strategy<Value = f64> {
    prop_oneof![4 => small_integer(), 2 => -100.0..100.0, 1 => select(AWKWARD), 1 => any::<u64>().prop_map(f64::from_bits)]
}

/// One NaN decides most statistics, so most columns are of a tamer kind.
fn column(rows: usize) -> impl Strategy<Value = Vec<f64>> {
    prop_oneof![
        vec(number(), rows),
        vec(small_integer(), rows),
        vec(-1e9..1e9, rows),
        vec(select(&[0.0, -0.0, 1.0][..]), rows),
        vec(select(&[0.0, -0.0, -1.0][..]), rows),
    ]
}

fn block_length() -> impl Strategy<Value = usize> {
    prop_oneof![0..20usize, 60..70usize, BLOCK - 9..=BLOCK]
}

fn flags(rows: usize) -> impl Strategy<Value = Vec<bool>> {
    select(&[0.0, 0.05, 0.5, 0.99, 1.0][..])
        .prop_flat_map(move |share| vec(prop::bool::weighted(share), rows))
}

fn mask_of(flags: &[bool]) -> Mask {
    let mut mask = Mask::NONE;
    (0..flags.len()).filter(|&row| flags[row]).for_each(|row| mask.insert(row));
    mask
}

/// JavaScript has one NaN, and two zeros.
fn bits(value: f64) -> u64 {
    if value.is_nan() { f64::NAN } else { value }.to_bits()
}

fn all_bits(values: &[f64]) -> Vec<u64> {
    values.iter().copied().map(bits).collect()
}

fn statistic(name: &str, values: &[f64]) -> Option<f64> {
    let total = values.iter().fold(0.0, |total, value| total + value);
    match name {
        "count" => Some(values.len() as f64),
        "sum" => Some(total),
        _ if values.is_empty() || name == "toArray" => None,
        "average" => Some(total / values.len() as f64),
        _ if values.iter().any(|value| value.is_nan()) => Some(f64::NAN),
        "min" => values.iter().copied().min_by(f64::total_cmp),
        _ => values.iter().copied().max_by(f64::total_cmp),
    }
}

fn literal(slot: usize) -> Expr {
    Expr { op: Op::Number, argument: Argument { position: 1, slot }, ..Expr::default() }
}

fn binary((op, left, right): (Op, Expr, Expr)) -> Expr {
    Expr::new(op, vec![left, right])
}

fn numeric() -> BoxedStrategy<Expr> {
    prop_oneof![Just(Expr::default()), (0..LITERALS).prop_map(literal)]
        .prop_recursive(3, 8, 2, |inner| (select(ARITHMETIC), inner.clone(), inner).prop_map(binary))
        .boxed()
}

fn condition() -> impl Strategy<Value = Expr> {
    let is_null = numeric().prop_map(|operand| Expr::new(Op::IsNull, vec![operand]));
    prop_oneof![6 => (select(COMPARISONS), numeric(), numeric()).prop_map(binary), 2 => numeric(), 1 => is_null]
        .prop_recursive(2, 6, 3, |inner| {
            prop_oneof![
                vec(inner.clone(), 2..4).prop_map(|operands| Expr::new(Op::And, operands)),
                vec(inner.clone(), 2..4).prop_map(|operands| Expr::new(Op::Or, operands)),
                inner.prop_map(|operand| Expr::new(Op::Not, vec![operand])),
            ]
        })
}

fn value_of(expr: &Expr, item: Option<f64>, literals: &[f64]) -> Option<f64> {
    let operand = |index| value_of(expr.operand(index), item, literals);
    Some(match expr.op {
        Op::Item => item?,
        Op::Number => literals[expr.argument.slot],
        Op::Add => operand(0)? + operand(1)?,
        Op::Sub => operand(0)? - operand(1)?,
        Op::Mul => operand(0)? * operand(1)?,
        Op::Div => operand(0)? / operand(1)?,
        _ => operand(0)? % operand(1)?,
    })
}

fn truth_of(expr: &Expr, item: Option<f64>, literals: &[f64]) -> Option<bool> {
    let operand = |index| value_of(expr.operand(index), item, literals);
    let parts = || expr.operands.iter().map(|part| truth_of(part, item, literals));
    Some(match expr.op {
        Op::Eq => operand(0)? == operand(1)?,
        Op::Ne => operand(0)? != operand(1)?,
        Op::Gt => operand(0)? > operand(1)?,
        Op::Gte => operand(0)? >= operand(1)?,
        Op::Lt => operand(0)? < operand(1)?,
        Op::Lte => operand(0)? <= operand(1)?,
        Op::IsNull => operand(0).is_none(),
        Op::Not => !parts().next()??,
        Op::And | Op::Or => {
            let decisive = expr.op == Op::Or;
            if parts().any(|part| part == Some(decisive)) {
                decisive
            } else {
                parts().all(|part| part.is_some()).then_some(!decisive)?
            }
        }
        _ => value_of(expr, item, literals).map(|value| value != 0.0 && !value.is_nan())?,
    })
}

/// As a reader would supply a parsed column.
struct ColumnWithNulls<'a> {
    values: &'a [f64],
    present: Mask,
    literals: &'a [f64],
}

impl Leaves for ColumnWithNulls<'_> {
    fn rows(&self) -> usize {
        self.values.len()
    }

    fn numbers(&self, leaf: &Expr) -> Numbers<'_> {
        let (operand, present) = match leaf.op {
            Op::Item => (Operand::Column(self.values), self.present),
            _ => (Operand::Scalar(self.literals[leaf.argument.slot]), Mask::all(self.rows())),
        };
        Numbers { values: Values::Given(operand), present }
    }
}

fn step(name: &str, key: Expr) -> Step {
    Step { name: name.into(), keys: vec![key], ..Step::default() }
}

/// The values as a typed array would store them, and as it would read them back.
fn stored(element: Element, values: &[f64]) -> (Vec<u8>, Vec<f64>) {
    fn store<T: bytemuck::Pod + Into<f64>>(values: &[f64], narrow: fn(f64) -> T) -> (Vec<u8>, Vec<f64>) {
        let elements: Vec<T> = values.iter().copied().map(narrow).collect();
        (bytemuck::cast_slice(&elements).to_vec(), elements.into_iter().map(Into::into).collect())
    }
    match element {
        Element::Float64 => store(values, |value| value),
        Element::Float32 => store(values, |value| value as f32),
        Element::Int32 => store(values, |value| value as i32),
        Element::Uint32 => store(values, |value| value as i64 as u32),
        Element::Int16 => store(values, |value| value as i16),
        Element::Uint16 => store(values, |value| value as i64 as u16),
        Element::Int8 => store(values, |value| value as i8),
        Element::Uint8 => store(values, |value| value as i64 as u8),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(0x5eed),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn folds_and_compaction_see_the_selected_rows(
        (values, flags) in block_length().prop_flat_map(|rows| (column(rows), flags(rows))),
    ) {
        let selected = mask_of(&flags);
        let kept: Vec<f64> = values.iter().zip(&flags).filter(|(_, flag)| **flag).map(|(value, _)| *value).collect();
        let mut out = vec![0.0; kept.len()];
        prop_assert_eq!(compact(&values, &selected, &mut out), selected.count());
        prop_assert_eq!(all_bits(&out), all_bits(&kept));
        prop_assert!(selected.rows().eq((0..flags.len()).filter(|&row| flags[row])));
        type Fold = fn(f64, &[f64], &Mask) -> f64;
        for (name, fold, start) in [("sum", sum as Fold, 0.0), ("min", min, f64::INFINITY), ("max", max, -f64::INFINITY)] {
            prop_assert_eq!(bits(fold(start, &values, &selected)), bits(statistic(name, &kept).unwrap_or(start)));
        }
    }

    #[test]
    fn remainders_are_exact_beside_multiples_of_the_divisor(
        divisor in (any::<i64>(), 10..64).prop_map(|(random, shift)| (random >> shift) as f64),
        near in vec((any::<i64>(), 11..64), 1..8),
    ) {
        let multiples = near.iter().map(|(random, shift)| ((random >> shift) as f64 / divisor).trunc() * divisor);
        let dividends: Vec<f64> = multiples.flat_map(|exact| [exact.next_down(), exact, exact.next_up()]).collect();
        let expected: Vec<f64> = dividends.iter().map(|dividend| dividend % divisor).collect();
        let mut out = vec![0.0; dividends.len()];
        calculate(Arithmetic::Mod, Operand::Column(&dividends), Operand::Scalar(divisor), &mut out);
        prop_assert_eq!(all_bits(&out), all_bits(&expected));
    }

    #[test]
    fn expressions_carry_nulls(
        (values, flags) in block_length().prop_flat_map(|rows| (column(rows), flags(rows))),
        literals in vec(number(), LITERALS),
        key in numeric(),
        test in condition(),
    ) {
        let leaves = ColumnWithNulls { values: &values, present: mask_of(&flags), literals: &literals };
        let mut evaluator = Evaluator::default();
        let truth = evaluator.truth(&test, &leaves);
        let numbers = evaluator.numbers(&key, &leaves);
        let items = || values.iter().zip(&flags).map(|(value, flag)| flag.then_some(*value));
        let rows_giving = |outcome| {
            mask_of(&items().map(|item| truth_of(&test, item, &literals) == Some(outcome)).collect::<Vec<_>>())
        };
        prop_assert_eq!(truth, Truth { holds: rows_giving(true), fails: rows_giving(false) });
        for (row, item) in items().enumerate() {
            let found = numbers.present.contains(row).then(|| numbers.operand().at(row));
            prop_assert_eq!(found.map(bits), value_of(&key, item, &literals).map(bits));
        }
    }

    #[test]
    fn pipelines_equal_a_loop(
        values in prop_oneof![0..20usize, BLOCK - 2..BLOCK + 3, Runner::BATCH - 2..Runner::BATCH + 3].prop_flat_map(column),
        element in prop_oneof![Just(Element::Float64), select(&Element::ALL[..])],
        literals in vec(number(), LITERALS),
        stages in vec(prop_oneof![(Just("where"), condition()), (Just("map"), numeric())], 0..4),
        terminal in select(TERMINALS),
        key in numeric(),
    ) {
        let (bytes, mut items) = stored(element, &values);
        let steps: Vec<Step> = stages.into_iter().chain([(terminal, key)]).map(|(name, key)| step(name, key)).collect();
        for Step { name, keys, .. } in &steps {
            if name == "where" {
                items.retain(|&item| truth_of(&keys[0], Some(item), &literals) == Some(true));
            } else {
                items = items.iter().filter_map(|&item| value_of(&keys[0], Some(item), &literals)).collect();
            }
        }

        let pipeline = Pipeline::new(&steps).unwrap();
        let mut runner = Runner::default();
        runner.literals = pipeline.literals().iter().map(|literal| literals[literal.slot]).collect();
        runner.start(&pipeline);
        let width = bytes.len().checked_div(values.len()).unwrap_or(1);
        let mut collected = Vec::new();
        for batch in bytes.chunks(Runner::BATCH * width) {
            bytemuck::cast_slice_mut(&mut runner.inbox)[..batch.len()].copy_from_slice(batch);
            let kept = runner.feed(&pipeline, element, batch.len() / width);
            collected.extend_from_slice(&runner.outbox[..kept]);
        }
        prop_assert_eq!(runner.result(&pipeline).map(bits), statistic(terminal, &items).map(bits));
        if terminal == "toArray" {
            prop_assert_eq!(all_bits(&collected), all_bits(&items));
        }
    }
}

#[test]
fn booleans_among_numbers_are_declined() {
    let positive = || binary((Op::Gt, Expr::default(), literal(0)));
    let runs = |name, key| Pipeline::new(&[step(name, key), step("sum", Expr::default())]).is_some();
    assert!(runs("where", positive()));
    assert!(!runs("map", positive()));
    assert!(!runs("map", binary((Op::Add, positive(), literal(0)))));
    assert!(!runs("where", binary((Op::Eq, positive(), literal(0)))));
}

#[test]
fn only_an_unpredictable_filter_pays_for_a_sum() {
    let filter = step("where", binary((Op::Gt, Expr::default(), literal(0))));
    let pipeline = Pipeline::new(&[filter, step("sum", Expr::default())]).unwrap();
    let pays = |item_at: fn(u32) -> u32| {
        let mut runner = Runner::default();
        runner.literals = vec![49.5];
        runner.inbox.iter_mut().zip(0..).for_each(|(item, row)| *item = item_at(row).into());
        runner.pays(&pipeline, Element::Float64, 512)
    };
    assert!(pays(|row| row.wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b) % 100));
    assert!(!pays(|row| row));
    assert!(!pays(|row| row % 3 * 40));
}
