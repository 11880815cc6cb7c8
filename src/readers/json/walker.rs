//! Walks one document to the values at a path, and can stop between any two tokens.
//!
//! Only the brackets, commas and colons outside the records are checked here. Records, keys and other scalars are
//! "pieces", which go to the grammar whole. So a sibling of any size is validated without being held.

use super::grammar::{Flaw, after_space, unexpected, value_end};
use super::nesting::{MAX_DEPTH, Nesting, too_deep};
use super::path::Path;
use super::{Framing, Options, Records};
use crate::kernels::BLOCK;
use crate::readers::bytes::count_characters;
use crate::readers::tabular::Parsed;
use crate::readers::{Fault, Input};

#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Value,
    ValueOrClose,
    Key,
    KeyOrClose,
    Colon,
    CommaOrClose,
    Nothing,
}

/// An array or object that is open.
struct Level {
    closer: u8,
    is_on_path: bool,
    index: u64,
}

pub struct Walker {
    path: Path,
    limit: usize,
    levels: Vec<Level>,
    expected: Expected,
    /// Whether the path leads to the next value.
    is_on_path: bool,
    /// Follows a piece that was cut short, so that it is not validated again for each chunk.
    unfinished: Option<Nesting>,
    /// The characters of the current line that come before the input's text.
    indent: u64,
}

/// The offset after a token, or `None` if it has not all arrived.
type Stepped = Result<Option<usize>, Fault>;

impl Walker {
    pub fn new(options: &Options) -> Self {
        Walker {
            path: Path::new(options.path.clone()),
            limit: options.max_record_bytes,
            levels: Vec::new(),
            expected: Expected::Value,
            is_on_path: true,
            unfinished: None,
            indent: 0,
        }
    }

    fn step(&mut self, input: &Input, at: usize, records: &mut Records) -> Stepped {
        use Expected::*;
        let byte = input.text()[at];
        let depth = self.levels.len();
        match (self.expected, self.levels.last_mut()) {
            (ValueOrClose | KeyOrClose | CommaOrClose, Some(level)) if byte == level.closer => {
                self.levels.pop();
                self.end_value();
            }
            (CommaOrClose, Some(level)) if byte == b',' && level.closer == b']' => {
                level.index += 1;
                self.is_on_path = level.is_on_path && self.path.takes_element(depth - 1, level.index);
                self.expected = Value;
            }
            (CommaOrClose, _) if byte == b',' => self.expected = Key,
            (Colon, _) if byte == b':' => self.expected = Value,
            (Key | KeyOrClose, Some(&mut Level { is_on_path, .. })) if byte == b'"' => {
                let Some(end) = self.piece(input, at, None)? else { return Ok(None) };
                self.is_on_path = is_on_path && self.path.takes_member(depth - 1, &input.text()[at..end]);
                self.expected = Colon;
                return Ok(Some(end));
            }
            (Value | ValueOrClose, _) => return self.value(input, at, records),
            _ => return Err(self.misplaced(input.text(), at)),
        }
        Ok(Some(at + 1))
    }

    fn value(&mut self, input: &Input, at: usize, records: &mut Records) -> Stepped {
        let (byte, depth, is_on_path) = (input.text()[at], self.levels.len(), self.is_on_path);
        let is_record = is_on_path && self.path.ends_at(depth);
        if is_on_path {
            self.path.meet(depth, byte);
        }
        if is_record || !matches!(byte, b'[' | b'{') {
            let Some(end) = self.piece(input, at, is_record.then_some(&mut *records))? else {
                return Ok(None);
            };
            if is_record {
                records.accept(at, end);
            }
            self.end_value();
            return Ok(Some(end));
        }
        if depth == MAX_DEPTH {
            return Err(self.fault(input.text(), at, too_deep()));
        }
        let (closer, expected) =
            if byte == b'[' { (b']', Expected::ValueOrClose) } else { (b'}', Expected::KeyOrClose) };
        self.levels.push(Level { closer, is_on_path, index: 0 });
        self.is_on_path = is_on_path && self.path.takes_element(depth, 0);
        self.expected = expected;
        Ok(Some(at + 1))
    }

    fn end_value(&mut self) {
        self.expected = if self.levels.is_empty() { Expected::Nothing } else { Expected::CommaOrClose };
    }

    /// It looks one byte past the limit and no further, so the verdict is the same however much has arrived.
    fn piece(&mut self, input: &Input, start: usize, records: Option<&mut Records>) -> Stepped {
        let is_over_limit = input.text().len() - start > self.limit;
        let text = if is_over_limit { &input.text()[..=start + self.limit] } else { input.text() };
        let (room, is_whole) = (MAX_DEPTH - self.levels.len(), input.has_ended() && !is_over_limit);
        if let Some(nesting) = &mut self.unfinished
            && !(is_whole || is_over_limit || input.is_undecodable())
            && nesting.follow(&text[start..], room).is_none()
        {
            return Ok(None);
        }
        let outcome = match records {
            Some(records) => records.read(text, start, room),
            None => value_end(text, start),
        };
        match outcome {
            Ok(end) if end < text.len() || is_whole || !is_over_limit && b"]}\"".contains(&text[end - 1]) => {
                self.unfinished = None;
                Ok(Some(end))
            }
            Err(Flaw { at, problem, is_at_end }) if !is_at_end || is_whole => {
                Err(self.fault(text, at, problem))
            }
            _ if is_over_limit => {
                Err(Fault::too_long(start, self.limit, "A longer path may lead to smaller records. "))
            }
            _ => {
                self.unfinished.get_or_insert_default();
                Ok(None)
            }
        }
    }

    #[cold]
    fn misplaced(&self, text: &[u8], at: usize) -> Fault {
        let expected = match (self.expected, self.levels.last()) {
            (Expected::Colon, _) => "\":\"",
            (Expected::CommaOrClose, Some(Level { closer: b']', .. })) => "\",\" or \"]\"",
            (Expected::CommaOrClose, _) => "\",\" or \"}\"",
            (Expected::Nothing, _) => "the end of the document",
            _ => "a key in double quotes",
        };
        let mut problem = unexpected(text, at, expected);
        if self.expected == Expected::Nothing && b"{[\"-0123456789tfn".contains(&text[at]) {
            problem += " If the input has a value on each line, use readNdjson or parseNdjson.";
        }
        self.fault(text, at, problem)
    }

    fn finish(&self) -> Result<Parsed, Fault> {
        match (self.expected, self.levels.last()) {
            (Expected::Nothing, _) => {
                self.path.problem().map_or(Ok(Parsed::End), |why| Err(Fault::fatal(0, why)))
            }
            (_, None) => Err(Fault::fatal(0, "the input is empty, and a JSON document needs a value.")),
            (_, Some(level)) => {
                let open = if level.closer == b']' { "an array" } else { "an object" };
                Err(self.fault(b"", 0, ["the JSON breaks off inside ", open, "."].concat()))
            }
        }
    }

    fn characters_in_line(&self, before: &[u8]) -> u64 {
        match memchr::memrchr2(b'\n', b'\r', before) {
            Some(line_end) => count_characters(&before[line_end + 1..]),
            None => self.indent + count_characters(before),
        }
    }

    fn fault(&self, text: &[u8], at: usize, problem: String) -> Fault {
        Fault {
            position: Some((self.characters_in_line(&text[..at]) + 1) as f64),
            ..Fault::fatal(at, problem)
        }
    }
}

impl Framing for Walker {
    fn frame(&mut self, input: &Input, records: &mut Records) -> Result<Parsed, Fault> {
        let text = input.text();
        let mut at = after_space(text, 0);
        while at < text.len() && records.extents.len() < BLOCK {
            match self.step(input, at, records) {
                Ok(Some(end)) => at = after_space(text, end),
                Ok(None) => break,
                Err(fault) => {
                    records.refuse(fault);
                    return Ok(Parsed::Block(at));
                }
            }
        }
        self.indent = self.characters_in_line(&text[..at]);
        match at {
            0 if input.has_ended() => self.finish(),
            0 => Ok(Parsed::Hungry),
            bytes => Ok(Parsed::Block(bytes)),
        }
    }
}
