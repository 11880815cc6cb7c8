//! What must hold of the parsers on any input. tests/readers.rs checks it on seeded input, and fuzz/ on a fuzzer's.
//!
//! Each check takes bytes, of which the first few choose the options and the cuts.

pub mod csv;
pub mod json;
pub mod lines;

use millrace::optimize::optimize;
use millrace::plan::{Expr, Kinds, Offer, Op, Plan, Step};
use millrace::readers::{Fault, Layout, Literal, Literals, Options, Query, Reader, Status};
use std::rc::Rc;

/// All that a run gives, in a form that does not show where its batches ended.
#[derive(Debug, Default, PartialEq)]
pub struct Output {
    pub layout: Layout,
    /// The line of each row.
    pub lines: Vec<u64>,
    pub texts: Vec<Option<String>>,
    pub numbers: Vec<u64>,
    /// Each with the number of rows before it, and with its line in place of its offset.
    pub faults: Vec<(usize, Fault)>,
}

pub struct Run {
    pub options: Options,
    /// JSON has none.
    pub kinds: Option<Kinds>,
    /// Keeps the rows in which this value contains [`NEEDLE`].
    pub filter: Option<Expr>,
}

pub const NEEDLE: &str = "ab";

impl Run {
    fn reader(&self) -> Reader {
        let step = |name: &str, keys| Step { name: name.into(), keys, ..Step::default() };
        let filter = self.filter.clone().map(|value| {
            step("where", vec![Expr::new(Op::Contains, vec![value, Expr::new(Op::Text, Vec::new())])])
        });
        let steps = [Some(step("query", Vec::new())), filter, Some(step("toArray", Vec::new()))];
        let offer = Offer {
            steps: vec!["where".into()],
            kinds: self.kinds.clone(),
            screens: self.kinds.is_none(),
            ..Offer::default()
        };
        let steps = steps.into_iter().flatten().collect();
        let plan = Plan { steps, optimize: true, offer: Some(offer), ..Plan::default() };
        let query = Query::new(optimize(plan).unwrap());
        let needle = Literal { texts: vec![NEEDLE.into()], ..Literal::default() };
        let literals = Literals::new(&query.literals, vec![needle], 0);
        Reader::new(&self.options, Rc::new(query), literals)
    }

    fn read<'a>(&self, mut chunks: impl Iterator<Item = &'a [u8]>) -> Output {
        let (mut reader, mut output, mut is_closed) = (self.reader(), Output::default(), false);
        let is_json = self.kinds.is_none();
        loop {
            match reader.advance() {
                Ok(Status::Hungry) => {
                    assert!(!is_closed, "it asks for input after the end");
                    match chunks.next() {
                        Some(chunk) => reader.input.push(chunk),
                        None => {
                            reader.input.close();
                            is_closed = true;
                        }
                    }
                }
                Ok(Status::Described) if is_json => {}
                Ok(Status::Described) => output.layout = reader.parser.layout().clone(),
                Ok(status @ (Status::Filled | Status::Printed)) => {
                    output.add_batch(&mut reader, status, is_json)
                }
                Ok(Status::Done) => return output,
                Err(fault) => {
                    let (at, goes_on) = (reader.input.line_at(fault.at) as usize, fault.recoverable);
                    output.faults.push((output.lines.len(), Fault { at, ..fault }));
                    if !goes_on {
                        return output;
                    }
                }
            }
        }
    }

    /// Asserts that the input reads the same whole, a byte at a time, and in pieces of a size that `cut` chooses.
    pub fn at_any_cut(&self, input: &[u8], cut: u8) -> Output {
        let whole = self.read([input].into_iter());
        for size in [1, usize::from(cut) + 2] {
            assert_eq!(self.read(input.chunks(size)), whole, "in chunks of {size} bytes");
        }
        whole
    }
}

impl Output {
    /// Which JSON records come as cells depends on the cuts, so all are kept as text.
    fn add_batch(&mut self, Reader { batch, input, parser, .. }: &mut Reader, status: Status, is_json: bool) {
        let text = str::from_utf8(batch.text()).unwrap();
        let units: Vec<u16> = text.encode_utf16().collect();
        let texts = batch.spans.iter().map(|span| {
            (span.end != u32::MAX)
                .then(|| String::from_utf16(&units[span.start as usize..span.end as usize]).unwrap())
        });
        if is_json {
            let array = match status {
                Status::Printed => text.into(),
                _ => json::printed(parser.layout(), batch.rows(), &texts.collect::<Vec<_>>(), &batch.numbers),
            };
            self.texts
                .extend(serde_json::from_str::<Vec<_>>(&array).unwrap().into_iter().map(json::canonical));
        } else {
            self.texts.extend(texts);
            self.numbers.extend(&batch.numbers);
        }
        self.lines.extend(batch.origins.iter().map(|&origin| input.line_at(origin as usize)));
    }
}

pub fn field(name: &str) -> Expr {
    Expr { name: name.into(), ..Expr::new(Op::Field, vec![Expr::default()]) }
}

/// One that short inputs pass, or one that none does.
pub fn record_limit(is_tight: bool) -> usize {
    if is_tight { 40 } else { 1 << 26 }
}

/// The text that oracles are given, if the input is UTF-8.
pub fn decoded(input: &[u8]) -> Option<&str> {
    str::from_utf8(input).ok().map(|text| text.strip_prefix('\u{feff}').unwrap_or(text))
}
