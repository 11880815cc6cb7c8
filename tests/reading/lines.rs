//! Lines, against the standard library's.

use super::{NEEDLE, Run, decoded, record_limit};
use millrace::plan::{Expr, Kinds};
use millrace::readers::{Options, lines};

pub fn with_lf_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn check(data: &[u8]) {
    let [cut, flags, input @ ..] = data else { return };
    let (limit, is_filtered) = (record_limit(flags & 1 != 0), flags & 2 != 0);
    let run = Run {
        options: Options::Lines(lines::Options { max_record_bytes: limit }),
        kinds: Some(Kinds { bare: true, ..Kinds::default() }),
        filter: is_filtered.then(Expr::default),
    };
    let output = run.at_any_cut(input, *cut);
    let Some(text) = decoded(input) else { return assert_eq!(output.faults.len(), 1) };

    let text = with_lf_ends(text);
    let too_long = text.lines().position(|line| line.len() > limit);
    let reached = (1..).zip(text.lines()).take(too_long.unwrap_or(usize::MAX));
    let kept = reached.filter(|(_, line)| !is_filtered || line.contains(NEEDLE));
    let expected: (Vec<u64>, Vec<_>) = kept.map(|(number, line)| (number, Some(line.to_owned()))).unzip();
    assert_eq!((output.lines, output.texts), expected);
    assert_eq!(output.faults.first().map(|(_, fault)| fault.at - 1), too_long);
}
