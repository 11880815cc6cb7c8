//! The parsers through tiny buffers and against their oracles, on seeded random input.

#![cfg(all(feature = "readers", not(target_arch = "wasm32")))]

mod reading;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Longer than the 64 bytes that are searched at once, and than the tight limit.
const LONG: &str = "0123456789abcdefghijklmnopqrstuvwxyz0123456789abcdefghijklmnopqrstuvwxyz";
const LINE_ENDS: &[&str] = &["\n", "\n", "\r\n", "\r"];
const LETTERS: &[&str] = &["a", "b", "ab", "1", "x y", "é", "€", "😀", "\u{feff}", "\0", LONG];
const MARKS: &[&str] = &[",", ",", "\"", "\"", "\"\"", ",\"", "\","];
const DIALECTS: &[&str] = &["a,b\n", ";", "\t", "|", " ", "#", "//", "-", "2.5", "true", "2024-03-04"];

const JSON_SCALARS: &[&str] =
    &["1", "-0.5e3", "9007199254740993", "null", "true", "\"ab\"", "\"é😀\\\"\\ud83d\""];

/// Valid JSON on one line, of which a character is now and then replaced.
fn json_text() -> impl Strategy<Value = String> {
    let value = select(JSON_SCALARS).prop_map(String::from).prop_recursive(4, 24, 4, |value| {
        let member = (select(&["a", "b", "\\u0061"][..]), value.clone());
        let member = member.prop_map(|(key, value)| format!("\"{key}\" :{value}"));
        prop_oneof![
            vec(value, 0..4).prop_map(|elements| format!("[{}]", elements.join(", "))),
            vec(member, 0..4).prop_map(|members| format!("{{{}}}", members.join(","))),
        ]
    });
    (value, 0..100usize, select(&['"', ',', ']', '}', '\\', '\n', '0', 'é'][..])).prop_map(
        |(text, at, other)| {
            text.chars().enumerate().map(|(index, letter)| if index == at { other } else { letter }).collect()
        },
    )
}

/// Records with the same keys, whose values may be of any kind.
fn flat_records() -> impl Strategy<Value = Vec<String>> {
    let scalar = || select([JSON_SCALARS, &["\"\\u00e9\\n\"", "false", "0.1"]].concat());
    vec((scalar(), scalar()).prop_map(|(a, b)| format!("{{\"a\":{a}, \"b\":{b}}}")), 1..5)
}

fn text_of(pieces: &[&[&'static str]], most: usize) -> impl Strategy<Value = String> + use<> {
    vec(select(pieces.concat()), 0..most).prop_map(|pieces| pieces.concat())
}

/// So many bytes of choices and then the text, which now and then has a byte that is not UTF-8.
fn case(choices: usize, text: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<u8>> {
    (vec(any::<u8>(), choices), text, 0..2000usize).prop_map(|(choices, text, spoiled)| {
        let mut text = text.into_bytes();
        text.get_mut(spoiled).into_iter().for_each(|byte| *byte = 0xe9);
        [choices, text].concat()
    })
}

/// Its text, and how many records it has. None is blank.
fn well_formed_csv(most_rows: usize) -> impl Strategy<Value = (String, usize)> {
    let cell = prop_oneof![
        text_of(&[LETTERS], 3),
        text_of(&[LETTERS, &["\""]], 4).prop_map(|text| format!("5{text}")),
        text_of(&[LETTERS, MARKS, LINE_ENDS], 6)
            .prop_map(|text| format!("\"{}\"", text.replace('"', "\"\""))),
    ];
    let row =
        (vec(cell, 0..5), select(LINE_ENDS)).prop_map(|(cells, end)| format!("{},z{end}", cells.join(",")));
    vec(row, 0..most_rows).prop_map(|rows| (rows.concat(), rows.len()))
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn well_formed_csv_reads_as_in_csv_core((text, rows) in well_formed_csv(8), cut: u8) {
        prop_assert_eq!(reading::csv::compare_with_csv_core(text.as_bytes(), cut), rows);
    }

    #[test]
    fn quotes_in_any_place_read_as_in_csv_core_or_spoil_their_record(
        data in case(3, text_of(&[LETTERS, MARKS, MARKS, LINE_ENDS], 60)),
    ) {
        reading::csv::check(&data);
    }

    #[test]
    fn csv_in_any_dialect_does_not_depend_on_cuts(
        data in case(3, text_of(&[LETTERS, MARKS, LINE_ENDS, LINE_ENDS, DIALECTS], 60)),
    ) {
        reading::csv::check(&data);
    }

    #[test]
    fn a_document_reads_as_in_serde_json(data in case(2, json_text())) {
        reading::json::check_document(&data);
    }

    #[test]
    fn each_line_of_ndjson_reads_as_in_serde_json(
        data in case(2, (vec(json_text(), 0..5), select(LINE_ENDS)).prop_map(|(lines, end)| lines.join(end))),
    ) {
        reading::json::check_lines(&data);
    }

    #[test]
    fn json_records_built_from_cells_read_as_in_serde_json(records in flat_records(), cut: u8, variant in 0..4u8) {
        let data = |text: String| [&[cut, 32 | variant], text.as_bytes()].concat();
        reading::json::check_lines(&data(records.join("\n")));
        reading::json::check_document(&data(records.join("\n,") + "]"));
    }

    #[test]
    fn lines_are_those_of_the_standard_library(data in case(2, text_of(&[LETTERS, LINE_ENDS, LINE_ENDS], 40))) {
        reading::lines::check(&data);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn csv_of_many_blocks_reads_as_in_csv_core((text, rows) in well_formed_csv(40), cut: u8) {
        prop_assert_eq!(reading::csv::compare_with_csv_core(text.repeat(60).as_bytes(), cut), rows * 60);
    }

    #[test]
    fn short_lines_fill_many_blocks(data in case(2, text_of(&[&["", "ab"], LINE_ENDS], 9000))) {
        reading::lines::check(&data);
    }
}

#[test]
fn a_stray_quote_in_a_header_does_not_depend_on_later_quotes() {
    reading::csv::check(b"\x00\x14\x40\"\"a\",\n\"\"\"");
}
