//! CSV under any options, and its cells against those of csv-core.

use super::{Output, Run, field, record_limit};
use csv_core::{ReadFieldResult, ReaderBuilder};
use millrace::plan::{Kind, Kinds};
use millrace::readers::{self, csv::Header, csv::Options};
use std::rc::Rc;

const PADDING: [char; 2] = [' ', '\t'];

pub fn check(data: &[u8]) {
    let [cut, low, high, input @ ..] = data else { return };
    run_for(u16::from_le_bytes([*low, *high])).at_any_cut(input, *cut);
    compare_with_csv_core(input, *cut);
}

fn run_for(flags: u16) -> Run {
    let flag = |bit: u16| flags >> bit & 1 != 0;
    let pick = |bit: u16| usize::from(flags >> bit & 3);
    let given = Header::Given(vec![Some("a".into()), Some("b".into())]);
    let header = [Header::Find, Header::Find, Header::Absent, given][pick(0)].clone();
    let has_names = !matches!(header, Header::Absent);
    let kind = [Kind::Number, Kind::Date, Kind::BigInt, Kind::Boolean][pick(2)];
    let typed = flag(4).then(|| (if has_names { "b" } else { "1" }.to_owned(), kind));
    let options = Options {
        header,
        delimiter: [None, None, Some(b','), Some(b'\t')][pick(5)],
        skip_lines: flag(7).then_some(1),
        skip_footer: [0, 0, 1, 3][pick(8)],
        comment: ["", "", "#", "//"][pick(10)].into(),
        nulls: flag(12).then(|| "-".into()).into_iter().collect(),
        max_record_bytes: record_limit(flag(13)),
        ..Options::default()
    };
    Run {
        options: readers::Options::Csv(Rc::new(options)),
        kinds: Some(Kinds { typed: typed.into_iter().collect(), ..Kinds::default() }),
        filter: (flag(14) && has_names).then(|| field("a")),
    }
}

/// A record's cells, or `None` if it is malformed.
type Record = Option<Vec<String>>;

/// Tells how many records it compared. csv-core knows nothing of padding, so none if that touches a quote or a comma.
pub fn compare_with_csv_core(input: &[u8], cut: u8) -> usize {
    let is_padded = |text: &&str| {
        text.as_bytes()
            .windows(2)
            .any(|pair| matches!(pair, [b' ' | b'\t', b'"' | b','] | [b'"' | b',', b' ' | b'\t']))
    };
    let Some(text) = str::from_utf8(input).ok().filter(|text| !is_padded(text)) else { return 0 };
    // A first line can mean more than its cells, as a BOM or `sep=;` does.
    let text = ["x\n", text].concat();
    let options = Options {
        header: Header::Absent,
        delimiter: Some(b','),
        skip_lines: Some(0),
        max_record_bytes: record_limit(false),
        ..Options::default()
    };
    let run =
        Run { options: readers::Options::Csv(Rc::new(options)), kinds: Some(Kinds::default()), filter: None };
    let expected = records_of_csv_core(&text);
    assert_eq!(records_of(run.at_any_cut(text.as_bytes(), cut)), expected, "{text:?}");
    expected.len() - 1
}

fn records_of(output: Output) -> Vec<Record> {
    let mut cells = output.texts.into_iter().flatten();
    let row = |&width: &u64| Some(cells.by_ref().take(f64::from_bits(width) as usize).collect());
    let mut records: Vec<Record> = output.numbers.iter().map(row).collect();
    output.faults.iter().rev().for_each(|(rows_before, _)| records.insert(*rows_before, None));
    records
}

fn records_of_csv_core(text: &str) -> Vec<Record> {
    let (mut reader, mut buffer) = (ReaderBuilder::new().build(), vec![0; text.len()]);
    let (mut records, mut cells, mut start, mut at, mut length) = (Vec::new(), Vec::new(), 0, 0, 0);
    loop {
        let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut buffer[length..]);
        (at, length) = (at + read, length + written);
        match result {
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            ReadFieldResult::End => return records,
            ReadFieldResult::Field { record_end } => {
                cells.push(str::from_utf8(&buffer[..std::mem::take(&mut length)]).unwrap().to_owned());
                if record_end {
                    let (written, cells) =
                        (text[start..at].trim_matches(['\r', '\n']), std::mem::take(&mut cells));
                    if !written.chars().all(|letter| letter == ',' || PADDING.contains(&letter)) {
                        records.push(spells(written, &cells).then_some(cells));
                    }
                    start = at;
                }
            }
        }
    }
}

/// csv-core refuses nothing. A record is well formed if writing its cells gives its text again.
fn spells(mut written: &str, cells: &[String]) -> bool {
    cells.iter().all(|cell| {
        let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
        let rest = written.strip_prefix(if written.starts_with('"') { &quoted } else { cell });
        written = rest.and_then(|rest| rest.strip_prefix(',')).unwrap_or_default();
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(','))
    })
}
