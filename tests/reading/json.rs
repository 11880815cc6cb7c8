//! JSON documents and NDJSON, against serde_json's reading of a whole document or line.

use super::{Output, Run, decoded, field, record_limit};
use millrace::plan::Kind;
use millrace::readers::Layout;
use serde_json::value::RawValue;
use serde_json::{Value, from_str, from_value, json};
use std::collections::BTreeMap;

/// So many like records make the parser hand them on as cells, unless they come a byte at a time.
const TABLE_ROWS: usize = 32;

/// One spelling for equal values. There is none for what only JavaScript can hold, such as half a surrogate pair.
pub fn canonical(record: &RawValue) -> Option<String> {
    let spelled = |value: &RawValue| match value.get().parse::<f64>() {
        Ok(number) => Some(format!("{number:?}")),
        Err(_) => from_str::<Value>(value.get()).ok().map(|value| value.to_string()),
    };
    let Ok(fields) = from_str::<BTreeMap<String, &RawValue>>(record.get()) else { return spelled(record) };
    Some(fields.iter().map(|(name, value)| format!("{name:?}:{:?},", spelled(value))).collect())
}

/// The records that the host builds from these cells, as a JSON array.
pub fn printed(layout: &Layout, rows: usize, texts: &[Option<String>], numbers: &[u64]) -> String {
    let (mut texts, mut numbers) = (texts.iter(), numbers.iter());
    let mut member = |(name, kind): &(String, Kind)| {
        let mut number =
            || numbers.next().filter(|&&bits| bits != u64::MAX).map(|&bits| f64::from_bits(bits));
        let value = match kind {
            Kind::Number => json!(number()),
            Kind::Boolean => json!(number().map(|number| number == 1.0)),
            _ => json!(texts.next().unwrap()),
        };
        format!("{}:{value}", json!(name))
    };
    let record = |_| format!("{{{}}}", layout.fields.iter().map(&mut member).collect::<Vec<_>>().join(","));
    format!("[{}]", (0..rows).map(record).collect::<Vec<_>>().join(","))
}

/// If the flags say so, many copies of the first line come before the input, as records of this format.
fn with_table(flags: u8, [opening, separator]: [&str; 2], input: &[u8]) -> Vec<u8> {
    let first = input.split(|&byte| byte == b'\n').next().unwrap_or_default();
    match flags & 32 {
        0 => input.to_vec(),
        _ => [opening.as_bytes(), &[first, separator.as_bytes()].concat().repeat(TABLE_ROWS), input].concat(),
    }
}

/// Also gives the text, unless the flags chose a limit, a filter or a rewriting of integers, which the oracle lacks.
fn read<'a>(format: &str, path: Value, [cut, flags]: [u8; 2], input: &'a [u8]) -> (Output, Option<&'a str>) {
    let variant = flags & 7;
    let integers = if variant == 1 { "string" } else { "number" };
    let options = json!({ "path": path, "bigIntegers": integers, "maxRecordBytes": record_limit(variant == 2), "takesCells": true });
    let run = Run {
        options: from_value(json!({ format: options })).unwrap(),
        kinds: None,
        filter: (variant == 3).then(|| field("a")),
    };
    (run.at_any_cut(input, cut), decoded(input).filter(|_| !(1..=3).contains(&variant)))
}

pub fn check_document(data: &[u8]) {
    let [cut, flags, input @ ..] = data else { return };
    let input = &with_table(*flags, ["[", ","], input);
    let paths = [json!(null), json!([]), json!([{ "key": "a" }, "each"]), json!(["each", { "index": 1 }])];
    let choice = usize::from(flags >> 3 & 3);
    let (output, Some(text)) = read("json", paths[choice].clone(), [*cut, *flags], input) else { return };
    let records = match (choice, from_str::<&RawValue>(text)) {
        (_, Err(_)) => None,
        (0, _) => from_str::<Vec<&RawValue>>(text).ok(),
        (1, Ok(document)) => Some(vec![document]),
        _ => return,
    };
    let expected = records.map(|records| records.into_iter().map(canonical).collect());
    assert_eq!(output.faults.is_empty().then_some(output.texts), expected, "{text:?}");
}

pub fn check_lines(data: &[u8]) {
    let [cut, flags, input @ ..] = data else { return };
    let input = &with_table(*flags, ["", "\n"], input);
    let (output, Some(text)) = read("ndjson", Value::Null, [*cut, *flags], input) else { return };
    let (mut records, mut bad_lines) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(super::lines::with_lf_ends(text).lines()) {
        match from_str(line) {
            Ok(record) => records.push(canonical(record)),
            Err(_) if line.trim_matches([' ', '\t']).is_empty() => {}
            Err(_) => bad_lines.push(number),
        }
    }
    let reported: Vec<usize> = output.faults.iter().map(|(_, fault)| fault.at).collect();
    assert_eq!((output.texts, reported), (records, bad_lines), "{text:?}");
}
