//! The JSON parsers against serde_json's values, on seeded input in pieces of any size.

#![cfg(all(feature = "readers", not(target_arch = "wasm32")))]

use millrace::optimize::optimize;
use millrace::plan::{Plan, Step};
use millrace::readers::{Fault, Literals, Options, Query, Reader, Status};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use std::rc::Rc;

/// A record, or a fault's line, position and problem.
type Event = Result<Value, (u64, Option<f64>, String)>;

fn reader(format: &str, path: &Value, takes_cells: bool) -> Reader {
    let settings = json!({ "path": path, "bigIntegers": "number", "maxRecordBytes": 100_000, "takesCells": takes_cells });
    let options: Options = serde_json::from_value(json!({ format: settings })).unwrap();
    let steps = ["query", "toArray"].map(|name| Step { name: name.into(), ..Step::default() }).to_vec();
    let query = Query::new(optimize(Plan { steps, ..Plan::default() }).unwrap());
    Reader::new(&options, Rc::new(query), Literals::new(&[], Vec::new(), 0))
}

fn read(format: &str, path: &Value, input: &[u8], piece: usize) -> Vec<Event> {
    let mut reader = reader(format, path, false);
    let (mut pieces, mut events) = (input.chunks(piece), Vec::new());
    loop {
        match reader.advance() {
            Ok(Status::Hungry) => match pieces.next() {
                Some(piece) => reader.input.push(piece),
                None => reader.input.close(),
            },
            Ok(Status::Printed) => {
                let records: Vec<Value> = serde_json::from_slice(reader.batch.text()).unwrap();
                events.extend(records.into_iter().map(Ok));
            }
            Ok(_) => return events,
            Err(Fault { at, position, problem, recoverable, .. }) => {
                events.push(Err((reader.input.line_at(at), position, problem)));
                if !recoverable {
                    return events;
                }
            }
        }
    }
}

#[test]
fn flat_records_are_cells_until_one_does_not_fit() {
    let (mut reader, usual) = (reader("ndjson", &Value::Null, true), "{\"a\":1,\"b\":\"x\"}\n".repeat(50));
    reader.input.push([&usual, "{\"a\":1,\"b\":[]}\n", &usual].concat().as_bytes());
    let steps = [(); 4].map(|()| (reader.advance().unwrap(), reader.batch.rows()));
    assert_eq!(
        steps,
        [(Status::Described, 0), (Status::Filled, 50), (Status::Printed, 51), (Status::Hungry, 0)]
    );
}

fn values() -> impl Strategy<Value = Vec<Value>> {
    let text = || r#"[a-c"\\\]}, \né😀]{0,20}"#;
    let scalar = prop_oneof![
        any::<Option<bool>>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    let value = scalar.prop_recursive(3, 20, 4, move |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Value::from),
            btree_map(text(), inner, 0..4).prop_map(Value::from_iter)
        ]
    });
    vec(value, 0..6)
}

fn inputs(records: &[Value]) -> [(&'static str, Value, String); 3] {
    let lines = records.iter().map(|record| format!("{record}\r\n")).collect();
    let page = json!({ "before": records, "data": records, "later": records });
    [
        ("ndjson", Value::Null, lines),
        ("json", Value::Null, json!(records).to_string()),
        ("json", json!([{ "key": "data" }, "each"]), format!("{page:#}")),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn reads_what_was_written(records in values(), piece in 1..200_usize) {
        let expected: Vec<Event> = records.iter().cloned().map(Ok).collect();
        for (format, path, input) in inputs(&records) {
            prop_assert_eq!(&read(format, &path, input.as_bytes(), piece), &expected);
        }
    }

    #[test]
    fn a_changed_byte_has_one_effect_in_any_pieces(records in values(), place: prop::sample::Index, byte: u8, piece in 1..9_usize) {
        for (format, path, input) in inputs(&records) {
            let mut bytes = (input + " ").into_bytes();
            *place.get_mut(&mut bytes) = byte;
            // An exponent could make a number that `Value` cannot hold.
            prop_assume!(!b"eE".contains(&byte));
            prop_assert_eq!(read(format, &path, &bytes, piece), read(format, &path, &bytes, bytes.len()));
        }
    }
}
