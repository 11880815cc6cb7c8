//! One record a line.

use super::grammar::{Flaw, after_space, unexpected};
use super::nesting::MAX_DEPTH;
use super::{Framing, Options, Records};
use crate::readers::bytes::count_characters;
use crate::readers::lines::{self, Lines};
use crate::readers::table::Span;
use crate::readers::tabular::Parsed;
use crate::readers::{Fault, Input};

const OTHER_KIND: &str =
    "If the input is one JSON document, and not a value on each line, use readJson or parseJson.";

pub struct Ndjson {
    splitter: Lines,
    lines: Vec<Span>,
    limit: usize,
}

impl Ndjson {
    pub fn new(&Options { max_record_bytes, .. }: &Options) -> Self {
        let splitter = Lines::new(lines::Options { max_record_bytes });
        Ndjson { splitter, lines: Vec::new(), limit: max_record_bytes }
    }
}

impl Framing for Ndjson {
    fn frame(&mut self, input: &Input, records: &mut Records) -> Result<Parsed, Fault> {
        let too_long = |_| Fault::too_long(0, self.limit, &[OTHER_KIND, " "].concat());
        let parsed = self.splitter.split(input, &mut self.lines).map_err(too_long)?;
        for line in &self.lines {
            let text = &input.text()[..line.end as usize];
            let start = after_space(text, line.start as usize);
            if start == text.len() {
                continue;
            }
            match records.read(text, start, MAX_DEPTH).map(|end| (end, after_space(text, end))) {
                Ok((end, next)) if next == text.len() => records.accept(start, end),
                Ok((_, next)) => {
                    let flaw = Flaw::new(next, unexpected(text, next, "the end of the line"));
                    records.refuse(bad_line(text, *line, flaw));
                }
                Err(flaw) => records.refuse(bad_line(text, *line, flaw)),
            }
        }
        Ok(parsed)
    }
}

#[cold]
fn bad_line(text: &[u8], line: Span, Flaw { at, mut problem, is_at_end }: Flaw) -> Fault {
    let content = line.of(text).trim_ascii();
    if matches!(content, [.., b'[' | b'{' | b',']) || is_at_end && content.starts_with(b"[") {
        problem.extend([" ", OTHER_KIND]);
    }
    let position = count_characters(&text[line.start as usize..at]) + 1;
    Fault { position: Some(position as f64), ..Fault::in_record(at, problem) }
}
