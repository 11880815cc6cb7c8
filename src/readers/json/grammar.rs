//! What JSON is, by serde_json. It skips a value without recursion and without decoding it, and so accepts what
//! `JSON.parse` does: half a surrogate pair and `1e999` too.

use crate::readers::fault::excerpt;
use crate::readers::table::Span;
use serde::de::IgnoredAny;
use std::borrow::Cow;
use wide::i8x16;

const EXPECTED_KEY: &str = "expected a key in double quotes";

/// Why some text does not begin with a value.
pub struct Flaw {
    pub at: usize,
    pub problem: String,
    /// More text might mend it.
    pub is_at_end: bool,
}

impl Flaw {
    pub fn new(at: usize, problem: String) -> Self {
        Flaw { at, problem, is_at_end: false }
    }

    /// It quotes nothing after the character at fault, as that may not have arrived.
    #[cold]
    fn of(error: &serde_json::Error, text: &[u8], start: usize) -> Self {
        let line_ends = memchr::memchr_iter(b'\n', &text[start..]);
        let line_start = line_ends.take(error.line() - 1).last().map_or(start, |end| start + end + 1);
        let stop = line_start + error.column();
        let message = error.to_string();
        let reason = message.split(" at line ").next().unwrap_or_default();
        // serde_json stops before a control character, and after any other.
        let at = if error.is_eof() || reason.starts_with("control") { stop } else { stop.max(start + 1) - 1 };
        let at = start + character_start(&text[start..], at - start);
        let from = start + character_start(&text[start..], (at - start).saturating_sub(30));
        let before = excerpt(&text[from..at]);
        let problem = match (error.is_eof(), at == start) {
            (true, _) => ["the JSON breaks off after ", &before, "."].concat(),
            (false, true) => unexpected(text, at, "a value"),
            (false, false) => {
                let reason = match reason {
                    "expected ident" => "expected true, false or null",
                    "expected value" => "expected a value",
                    "key must be a string" => EXPECTED_KEY,
                    other => other,
                };
                let (found, advice) = (character(text, at), advice(reason, text[at]));
                ["this is not JSON: ", reason, ", at ", &found, " after ", &before, ".", advice].concat()
            }
        };
        Flaw { at, problem, is_at_end: stop >= text.len() }
    }
}

fn is_continuation(byte: &u8) -> bool {
    byte & 0xc0 == 0x80
}

fn character_start(text: &[u8], at: usize) -> usize {
    (0..=at).rfind(|&index| !text.get(index).is_some_and(is_continuation)).unwrap_or(0)
}

fn character(text: &[u8], at: usize) -> String {
    let rest = &text[at..];
    let length = 1 + rest.iter().skip(1).take_while(|byte| is_continuation(byte)).count();
    match &rest[..length.min(rest.len())] {
        b"\xef\xbb\xbf" => "a byte order mark".into(),
        b"\"" => "a quote".into(),
        bytes => excerpt(bytes),
    }
}

/// Names what other notations allow where JSON wants a value or a key.
fn advice(reason: &str, found: u8) -> &'static str {
    match found {
        b'/' | b'#' if reason.starts_with("expected") => " JSON has no comments.",
        _ if reason != "expected a value" && reason != EXPECTED_KEY => "",
        b']' | b'}' => " If a comma comes before it, remove that.",
        b'\'' => " JSON puts text in double quotes.",
        b'N' | b'I' if reason != EXPECTED_KEY => " JSON has no NaN, Infinity or None: write null.",
        _ => "",
    }
}

pub fn unexpected(text: &[u8], at: usize, expected: &str) -> String {
    let reason = ["expected ", expected].concat();
    ["this is not JSON: ", &reason, ", but found ", &character(text, at), ".", advice(&reason, text[at])]
        .concat()
}

#[inline(always)]
pub fn after_space(text: &[u8], mut at: usize) -> usize {
    while matches!(text.get(at), Some(b' ' | b'\n' | b'\r' | b'\t')) {
        at += 1;
    }
    at
}

#[inline]
fn skip(text: &[u8], start: usize) -> Option<serde_json::Result<usize>> {
    let mut values = serde_json::Deserializer::from_slice(&text[start..]).into_iter::<IgnoredAny>();
    Some(values.next()?.map(|_| start + values.byte_offset()))
}

/// The end of a string at `start` that has no escape and no control character, and so needs no grammar. Most keys and
/// many values are such, and setting up a deserializer for each takes longer than this.
#[inline(always)]
pub fn plain_string_end(text: &[u8], start: usize) -> Option<usize> {
    let (b'"', content) = text.get(start..)?.split_first()? else { return None };
    for (index, &bytes) in content.as_chunks::<16>().0.iter().enumerate() {
        let lanes: i8x16 = bytemuck::cast(bytes);
        let is = |lanes: i8x16, byte: u8| lanes.simd_eq(i8x16::splat(byte as i8));
        let stops = (is(lanes, b'"') | is(lanes, b'\\') | is(lanes & i8x16::splat(!0x1f), 0)).to_bitmask();
        if stops != 0 {
            let length = index * 16 + stops.trailing_zeros() as usize;
            return (content[length] == b'"').then_some(start + length + 2);
        }
    }
    None
}

/// Where the value that begins at `start` ends.
pub fn value_end(text: &[u8], start: usize) -> Result<usize, Flaw> {
    match plain_string_end(text, start).map(Ok).or_else(|| skip(text, start)) {
        Some(skipped) => skipped.map_err(|error| Flaw::of(&error, text, start)),
        None => Err(Flaw::new(start, unexpected(text, start, "a value"))),
    }
}

/// The content of a valid string, given with its quotes. `None` if it holds half a surrogate pair.
#[inline]
pub fn decode(string: &[u8]) -> Option<Cow<'_, [u8]>> {
    if string.contains(&b'\\') {
        serde_json::from_slice::<String>(string).ok().map(|decoded| decoded.into_bytes().into())
    } else {
        Some(string[1..string.len() - 1].into())
    }
}

/// A key and its value. One that an object lacks is empty.
#[derive(Clone, Copy, Default)]
pub struct Member {
    pub key_start: u32,
    pub value: Span,
}

/// Finds the last member of each name in the object at `start`. Gives its end, if it is a whole and valid object.
pub fn find_members(text: &[u8], start: usize, names: &[String], found: &mut [Member]) -> Option<usize> {
    let after = |at: usize, mark: u8| (text.get(at) == Some(&mark)).then(|| after_space(text, at + 1));
    let mut at = after(start, b'{')?;
    if text.get(at) == Some(&b'}') {
        return Some(at + 1);
    }
    while text.get(at) == Some(&b'"') {
        let (key_end, key) = match plain_string_end(text, at) {
            Some(end) => (end, Some(Cow::from(&text[at + 1..end - 1]))),
            None => skip(text, at)?.ok().map(|end| (end, decode(&text[at..end])))?,
        };
        let value_start = after(after_space(text, key_end), b':')?;
        let value_end = plain_string_end(text, value_start).or_else(|| skip(text, value_start)?.ok())?;
        if let Some(key) = key
            && let Some(index) =
                names.iter().position(|name| name.len() == key.len() && name.bytes().eq(key.iter().copied()))
        {
            found[index] = Member { key_start: at as u32, value: Span::new(value_start, value_end) };
        }
        at = after_space(text, value_end);
        if text.get(at) == Some(&b'}') {
            return Some(at + 1);
        }
        at = after(at, b',')?;
    }
    None
}
