//! What typed CSV cells mean: tables of spellings, and seeded comparisons with the standard library.

#![cfg(all(feature = "readers", not(target_arch = "wasm32")))]

use millrace::readers::csv::cells::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::fmt::Debug;

type Reading = Result<Option<f64>, Misfit>;

const DAY: f64 = 86_400_000.0;
const HOUR: f64 = 3_600_000.0;
/// `Date.parse('2024-03-04')`, a Monday.
const MARCH_4: f64 = 1_709_510_400_000.0;
/// 05:06:07 on that day.
const MORNING: f64 = MARCH_4 + 18_367_000.0;

/// Digits surround the cell, so that reading past either end shows.
fn read(reader: &mut NumberReader, cell: impl AsRef<[u8]>) -> Reading {
    let cell = cell.as_ref();
    reader.number(&[b"77", cell, &[b'7'; 32]].concat(), 2, 2 + cell.len())
}

/// What the last of a column's cells reads as.
fn last_number(decimal: Option<u8>, delimiter: u8, column: &[&str]) -> Reading {
    let mut reader = NumberReader::new(decimal, delimiter);
    column.iter().map(|cell| read(&mut reader, cell)).collect::<Vec<_>>().pop().unwrap()
}

fn number(cell: &str) -> Reading {
    last_number(None, b',', &[cell])
}

fn integer(cell: &str) -> Result<Option<String>, Misfit> {
    let mut digits = b"1;".to_vec();
    let found = NumberReader::new(None, b',').integer(cell.as_bytes(), &mut digits);
    assert_eq!(found == Ok(true), digits != b"1;", "{cell}");
    Ok(found?.then(|| String::from_utf8(digits.split_off(2)).unwrap()))
}

fn last_date(order: Option<DateOrder>, column: &[&str]) -> Reading {
    let mut reader = DateReader::new(order);
    column.iter().map(|cell| reader.date(cell.as_bytes())).collect::<Vec<_>>().pop().unwrap()
}

fn date(cell: &str) -> Reading {
    last_date(None, &[cell])
}

/// In these tables, `|` separates cells.
#[track_caller]
fn assert_all<T: Debug + PartialEq>(read: impl Fn(&str) -> T, cells: &str, expected: T) {
    for cell in cells.split('|') {
        assert_eq!(read(cell), expected, "{cell:?}");
    }
}

#[track_caller]
fn assert_misfits<T: Debug>(read: impl Fn(&str) -> Result<T, Misfit>, cells: &str, cause: &str) {
    for cell in cells.split('|') {
        let found = read(cell);
        assert!(found.as_ref().is_err_and(|misfit| misfit.contains(cause)), "{cell:?} gave {found:?}");
    }
}

#[test]
fn numbers_read_as_people_write_them() {
    for (cells, value) in [
        ("1234.5| 1234.5\t|\u{a0}1234.5\u{a0}|+1234.5|1.2345E+03|1,2345e3|1234,5|01234.50", 1234.5),
        ("1,234.5|1.234,5|1 234,5|1\u{a0}234.5|1\u{202f}234,50|1'234.5|1’234.5", 1234.5),
        ("$1,234.50|1.234,50 €|R$ 1.234,50|CHF 1'234.50|1234.5 USD|1 234,5 kr.", 1234.5),
        ("-5|−5|(5)|5-|-$5|$-5|($5)|$ (5.00)|5- €|-5 €|-5.", -5.0),
        ("1,234,567|1.234.567|12,34,567|1 234 567|₹12,34,567.00", 1_234_567.0),
        ("0,123|,123|.123|0.123", 0.123),
        ("1234,567|1 234,567", 1234.567),
        ("Infinity|inf|+Inf|1e999", f64::INFINITY),
        ("-Infinity|-inf", f64::NEG_INFINITY),
        ("1152921504606846976|1152921504606847000", 2f64.powi(60)),
        ("9007199254740992|9,007,199,254,740,992", 2f64.powi(53)),
    ] {
        assert_all(number, cells, Ok(Some(value)));
    }
    assert_all(number, "| |\u{a0}\t", Ok(None));
}

#[test]
fn numbers_that_do_not_fit_say_why() {
    assert_misfits(
        number,
        "NaN|nan|0x10|1_000|-|.|-.|$|()|e5|1e|1e+|--5|-5-|(-5)|+-5|(5|5,|5 kg|$5€",
        "not a number",
    );
    assert_misfits(
        number,
        "1.2.3|1,23,4|12 34|1,234 567.8|0,123.5|1234,567.8|123,45,678|1.23.456",
        "not a number",
    );
    assert_misfits(number, "1,234,56,789|1,234.5e3|about 5|#DIV/0!|１２|1\u{0}5|2024-03-04", "not a number");
    assert_misfits(number, "1,234|-123,456|$1,000|1.234 €", "Set decimal");
    assert_misfits(number, "5%|-1,5 %", "percentage");
    assert_misfits(number, "9007199254740993|-9007199254740993|1152921504606846980", "'bigint'");
    assert_misfits(number, &["7".repeat(39), format!("1{}", "0".repeat(400))].join("|"), "'bigint'");
}

#[test]
fn a_column_settles_its_decimal_mark_and_currency() {
    let after = |delimiter, earlier| move |cell: &str| last_number(None, delimiter, &[earlier, cell]);
    let given = |mark| move |cell: &str| last_number(Some(mark), b',', &[cell]);
    assert_all(after(b',', "1.234"), "1,234|$1,234", Ok(Some(1234.0)));
    assert_all(after(b',', "0,5"), "1,234", Ok(Some(1.234)));
    assert_all(after(b';', "0,5"), "1.234", Ok(Some(1234.0)));
    assert_all(after(b';', "0.5"), "1.234", Ok(Some(1.234)));
    assert_all(given(b','), "1.234|1234,0", Ok(Some(1234.0)));
    assert_all(given(b'.'), "1,234|1234.0", Ok(Some(1234.0)));
    assert_all(after(b',', "$1"), "$2|2", Ok(Some(2.0)));
    assert_misfits(after(b';', "1 000"), "1.234|1,234", "Set decimal");
    assert_misfits(after(b',', "0.5"), "1,5|1.234,5|1.234.567", "earlier cells");
    assert_misfits(after(b',', "0,5"), "1.5|1.234|1,234.5|0.30000000000000004", "earlier cells");
    assert_misfits(given(b','), "1.5|1,234,567", "change decimal");
    assert_misfits(after(b',', "$1"), "€2|2 CAD", "another currency");
}

#[test]
fn integers_keep_every_digit() {
    let digits = |digits: &str| Ok(Some(digits.to_owned()));
    let cells = "9007199254740993| +9007199254740993 |9,007,199,254,740,993|9007199254740993.00";
    assert_all(integer, cells, digits("9007199254740993"));
    assert_all(integer, "-12|(12)|−12|-$12", digits("-12"));
    assert_all(integer, "0|.0", digits("0"));
    assert_all(integer, "| ", Ok(None));
    assert_misfits(integer, "1.5|0,01", "whole number");
    assert_misfits(integer, "1.23E+18", "exponent");
    assert_misfits(integer, "1,000", "Set decimal");
    assert_misfits(integer, "-|0x1f|Infinity|1n", "not a number");
    assert_misfits(integer, &"1".repeat(4097), "4096 digits");
}

#[test]
fn dates_read_as_people_write_them() {
    for (cells, ms) in [
        ("2024-03-04| 2024-03-04 |2024/03/04|2024.3.4|20240304|+002024-03-04|2024-Mar-04", MARCH_4),
        ("4 Mar 2024|04-MAR-2024|04MAR2024|4. March 2024|4th of March, 2024|March 4th, 2024", MARCH_4),
        ("Mar. 4, 2024|Monday, March 4, 2024|2024-03-03T24:00:00|2024-03-04 12:00 AM", MARCH_4),
        ("2024-03-04T05:06:07|2024-03-04 05:06:07Z|2024-03-04t05:06:07z|20240304T050607Z", MORNING),
        ("2024-03-04T10:36:07+05:30|2024-03-04 00:06:07-0500|2024-03-04 06:06:07+01", MORNING),
        ("2024-03-04 5:06:07 am|2024-03-04 05:06:07 UTC|2024-03-04 06:06:07 +0100 CET", MORNING),
        (
            "Mon, 04 Mar 2024 05:06:07 GMT|04/Mar/2024:05:06:07 +0000|March 4, 2024 at 5:06:07\u{202f}AM",
            MORNING,
        ),
        ("Mon Mar 04 2024 06:06:07 GMT+0100 (Central European Standard Time)", MORNING),
        ("Mon Mar  4 05:06:07 2024|Mon Mar 04 06:06:07 +0100 2024|Mon Mar 04 05:06:07 UTC 2024", MORNING),
        ("2024-03-04T05:06:07.5|2024-03-04T05:06:07,50Z|2024-03-04 05:06:07.500999999", MORNING + 500.0),
        ("2024-03-04T12:00|2024-03-04 12:00 PM|4 Mar 2024, 12pm", MARCH_4 + 12.0 * HOUR),
        ("2024-03-04 1:00 p.m.", MARCH_4 + 13.0 * HOUR),
        ("2024-03|March 2024", MARCH_4 - 3.0 * DAY),
        ("13/03/2024|3/13/2024|13.03.2024|13-3-2024", MARCH_4 + 9.0 * DAY),
        ("03/03/2024", MARCH_4 - DAY),
        ("+275760-09-13T00:00:00.000Z", 8.64e15),
        ("-271821-04-20T00:00:00.000Z", -8.64e15),
        ("0000-01-01", -62_167_219_200_000.0),
    ] {
        assert_all(date, cells, Ok(Some(ms)));
    }
    assert_all(date, "| ", Ok(None));
}

#[test]
fn dates_that_do_not_fit_say_why() {
    assert_misfits(date, "03/04/2024|3.4.2024 10:00", "dateOrder");
    assert_misfits(
        date,
        "2023-02-29|1900-02-29|2024-13-01|0000-00-00|31/04/2024|13/13/2024",
        "day that does not",
    );
    assert_misfits(date, "2024-03-04T24:00:01|2024-03-04 10:60:00|2024-03-04 13:00 PM", "time of day");
    assert_misfits(date, "13/04/24|4-Mar-24|24-03-04|Mar 4, 24", "two-digit year");
    assert_misfits(date, "45355|45355.25|1709510400|2024", "serial");
    assert_misfits(date, "2024-03-04 10:00 EST|Mon Mar 04 05:06:07 CET 2024", "time zone");
    assert_misfits(date, "Tue, 04 Mar 2024", "weekday");
    assert_misfits(date, "+275760-09-13T00:00:00.001Z|-999999-01-01", "range");
    assert_misfits(
        date,
        "soon|10:00|Mar 4|Mar 4 10:00|2024-03/04|2024-03-04T|2024-03-04x|4 3 2024",
        "not a date",
    );
    assert_misfits(date, "2024-03-04T10|2024-03-04T10:00:00+25:00|2024-03-04 10:00 - 11:00", "not a date");
}

#[test]
fn a_column_settles_its_date_order() {
    let after = |earlier| move |cell: &str| last_date(None, &[earlier, cell]);
    let given = |order| move |cell: &str| last_date(Some(order), &[cell]);
    assert_all(after("13/04/2024"), "04/03/2024|2024-03-04|Mar 4 2024", Ok(Some(MARCH_4)));
    assert_all(after("04/13/2024"), "03/04/2024|4 Mar 2024", Ok(Some(MARCH_4)));
    assert_all(given(DateOrder::Dmy), "4/3/2024|2024/03/04", Ok(Some(MARCH_4)));
    assert_all(given(DateOrder::Mdy), "3/4/2024", Ok(Some(MARCH_4)));
    assert_misfits(after("13/04/2024"), "04/13/2024", "earlier cells");
    assert_misfits(after("04/04/2024"), "03/04/2024", "Set dateOrder");
    assert_misfits(after("31/04/2024"), "03/04/2024", "Set dateOrder");
    assert_misfits(given(DateOrder::Mdy), "13/04/2024", "change dateOrder");
    assert_misfits(given(DateOrder::Ymd), "03/04/2024", "change dateOrder");
}

#[test]
fn every_day_of_two_leap_cycles_follows_the_one_before() {
    let mut expected = -11_676_096_000_000.0;
    for (year, month) in (1600..2400).flat_map(|year| (1..=12).map(move |month| (year, month))) {
        for ms in (0..=32).filter_map(|day| date(&format!("{year}-{month:02}-{day:02}")).ok()) {
            assert_eq!(ms, Some(expected), "{year}-{month}");
            expected += DAY;
        }
    }
    assert_eq!(expected, 13_569_465_600_000.0);
}

#[test]
fn booleans_read_in_any_case() {
    let read = |cell: &str| boolean(cell.as_bytes());
    assert_all(read, "true|TRUE| Yes |t|Y|1", Ok(Some(true)));
    assert_all(read, "false|False|NO|F|n|0", Ok(Some(false)));
    assert_all(read, "| ", Ok(None));
    assert_misfits(read, "2|-1|tru|maybe", "true/false");
}

#[test]
fn looks_tell_what_would_sort_wrongly_as_text() {
    let read = |cell: &str| looks(cell.as_bytes());
    assert_all(read, "| |NA|n/a|-|NULL|?|NaN|#N/A", Looks::Missing);
    assert_all(read, "5|-1.5|1,234|$5|12%|(3)|1e5|9007199254740993|Infinity", Looks::Number);
    assert_all(read, "03/04/2024|3/4/24|04.03.24|4 Mar 2024|2024/3/4|2024-Mar-04", Looks::Date);
    assert_all(read, "2024-03-04 9:30|2024-03-04 09:30 PM|Mon Mar  4 05:06:07 2024", Looks::Date);
    assert_all(read, "2024-03-04|2024-03-04T05:06:07.8Z|2024/03/04|2024-03|20240304T050607", Looks::Text);
    assert_all(read, "apple|May|1.2.10|10.0.0.1|555-12-3456|12 Main St|$", Looks::Text);
}

#[test]
fn suggestions_damage_nothing() {
    let read = |column: &str| suggest(column.split(';').map(str::as_bytes), None, None, b',');
    assert_all(read, "1;;-2.5|0;1|0.5;1,234|$5;$6|1e+21;0.30000000000000004", "number");
    assert_all(read, "true;;FALSE|y;n|yes", "boolean");
    assert_all(read, "2024-03-04;|13/04/2024;03/04/2024", "date");
    assert_all(read, "|;|1;007|+491701234567|+49 170 123|4111111111111111|12e345|F;F", "string");
    assert_all(read, "1;NA|1,234|03/04/2024|5%|$5;€5|1;2024-03-04", "string");
    assert_eq!(suggest([&b"1,234"[..]].into_iter(), Some(b'.'), None, b','), "number");
    assert_eq!(suggest([&b"03/04/2024"[..]].into_iter(), None, Some(DateOrder::Dmy), b','), "date");
}

/// Pieces of numbers and dates, and bytes that could fool the word-wide tests, in any order.
fn jumble() -> impl Strategy<Value = Vec<u8>> {
    let pieces =
        "0|1|12|234|2024|99999999|.|,|-|+|/|:| |\u{a0}|e|T|Z|(|)|$|%|Mar|Mon|PM|th|2024-03-04|05:06:07";
    let piece = select(pieces.split('|').map(Vec::from).collect::<Vec<_>>());
    vec(prop_oneof![9 => piece, 1 => vec(any::<u8>(), 1)], 0..8).prop_map(|pieces| pieces.concat())
}

fn bits(reading: Reading) -> Result<Option<u64>, Misfit> {
    Ok(reading?.map(f64::to_bits))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(0xce11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn plain_decimals_are_exact(cell in "-?([0-9]{1,15}|[0-9]{0,12}\\.[0-9]{1,12}|[0-9]{1,16}\\.)") {
        let expected = Ok(Some(cell.parse::<f64>().unwrap().to_bits()));
        prop_assert_eq!(bits(number(&cell)), expected);
        prop_assert_eq!(bits(last_number(Some(b'.'), b',', &[&cell])), expected);
        prop_assert_eq!(bits(last_number(Some(b','), b';', &[&cell.replace('.', ",")])), expected);
    }

    #[test]
    fn printed_doubles_read_back(value in prop_oneof![any::<f64>(), 9e15..1e18, 1e18..1e21]) {
        for cell in [format!("{value:e}"), if value.abs() < 1e21 { format!("{value}") } else { format!("{value:?}") }] {
            prop_assert_eq!(bits(number(&cell)), Ok(Some(value.to_bits())), "{}", cell);
        }
    }

    #[test]
    fn long_integers_are_kept_or_refused(written in 1u64 << 52..1 << 62) {
        let (cell, nearest) = (written.to_string(), written as f64);
        let is_kept = nearest as u64 == written || nearest.to_string() == cell;
        prop_assert_eq!(number(&cell).ok(), is_kept.then_some(Some(nearest)));
    }

    /// Padding keeps a cell off the fast paths.
    #[test]
    fn padding_changes_nothing(cell in jumble(), decimal in select(&[None, Some(b'.'), Some(b',')][..])) {
        let padded = [b" ", &cell[..]].concat();
        let fresh = NumberReader::new(decimal, b',');
        let (mut fast, mut slow) = (fresh.clone(), fresh.clone());
        let found = read(&mut fast, &cell);
        prop_assert_eq!(bits(found), bits(read(&mut slow, &padded)));
        prop_assert_eq!(&fast, if found.is_ok() { &slow } else { &fresh });
        prop_assert!(!found.is_ok_and(|value| value.is_some_and(f64::is_nan)));
        let (mut digits, mut padded_digits) = (vec![], vec![]);
        prop_assert_eq!(fast.integer(&cell, &mut digits), slow.integer(&padded, &mut padded_digits));
        prop_assert_eq!(digits, padded_digits);
        prop_assert_eq!(DateReader::new(None).date(&cell), DateReader::new(None).date(&padded));
        prop_assert_eq!(looks(&cell), looks(&padded));
    }

    #[test]
    fn damaged_timestamps_read_alike_on_both_paths(
        cell in "[0-9]{4}-[01][0-9]-[0-3][0-9][T ][0-2][0-9]:[0-6][0-9]:[0-6][0-9](\\.[0-9]{1,6})?(Z|[+-][0-2][0-9]:?[03]0)?",
        (place, byte) in (0..64usize, any::<u8>()),
    ) {
        let mut padded = format!(" {cell}").into_bytes();
        if let Some(damaged) = padded.get_mut(place + 1) {
            *damaged = byte;
        }
        prop_assert_eq!(DateReader::new(None).date(&padded[1..]), DateReader::new(None).date(&padded));
    }
}
