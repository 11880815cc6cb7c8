//! Records that differ only in their scalar values, as those of an exported table do. The host builds them from cells,
//! as it does the rows of a CSV, in a fraction of the time that `JSON.parse` takes.
//!
//! All text here is valid JSON already, so this only has to recognise it.

use super::grammar::{after_space, decode, plain_string_end, value_end};
use super::integers::safe_number;
use crate::plan::Kind;
use crate::readers::{Batch, Layout, Shape};

/// V8 keeps the fields of a larger object literal in a dictionary, which is slow to fill.
const MOST_FIELDS: usize = 127;
/// `JSON.parse` undoes the escapes of a longer string faster than it can be done here.
const LONGEST_ESCAPED: usize = 128;
/// A cell that is kept pins the text of its batch, so a list of ids would hold on to every longer string beside them.
const LONGEST_PLAIN: usize = 256;

struct Field {
    /// All that stands between the value before and this one.
    lead: Vec<u8>,
    name: String,
    /// `None` while it has only been null.
    kind: Option<Kind>,
}

pub struct Template {
    fields: Vec<Field>,
    /// What follows the last value, up to the closing brace.
    tail: Vec<u8>,
}

impl Template {
    /// That of the object with which the text begins, if that has only scalars.
    pub fn of(text: &[u8]) -> Option<Self> {
        let (mut fields, mut end) = (Vec::new(), 0);
        loop {
            let mark = after_space(text, end);
            match (text[mark], fields.len()) {
                (b'{', 0) | (b',', 1..MOST_FIELDS) => {}
                (b'}', _) => return Some(Template { fields, tail: text[end..=mark].to_vec() }),
                _ => return None,
            }
            let key = Some(after_space(text, mark + 1)).filter(|&key| text[key] == b'"')?;
            let key_end = value_end(text, key).ok()?;
            let value = after_space(text, after_space(text, key_end) + 1);
            let kind = match text[value] {
                b'[' | b'{' => return None,
                b'"' => Some(Kind::Text),
                b't' | b'f' => Some(Kind::Boolean),
                b'n' => None,
                _ => Some(Kind::Number),
            };
            let name = String::from_utf8(decode(&text[key..key_end])?.into_owned()).ok()?;
            fields.push(Field { lead: text[end..value].to_vec(), name, kind });
            end = match kind {
                Some(Kind::Text) => {
                    short_string_end(text, value).or_else(|| escaped_string_end(text, value))?
                }
                _ => value_end(text, value).ok()?,
            };
        }
    }

    /// One that the records of both fit.
    pub fn merged(mut self, other: Template) -> Option<Self> {
        for (field, other) in self.fields.iter_mut().zip(&other.fields) {
            field.kind = field.kind.or(other.kind);
            if field.lead != other.lead || other.kind.is_some() && other.kind != field.kind {
                return None;
            }
        }
        (self.fields.len() == other.fields.len() && self.tail == other.tail).then_some(self)
    }

    pub fn layout(&self) -> Layout {
        let fields = self.fields.iter().map(|field| (field.name.clone(), field.kind.unwrap_or(Kind::Text)));
        Layout { shape: Shape::Fields, fields: fields.collect() }
    }

    /// Adds the cells of the record with which the padded text begins, or nothing if it does not fit.
    #[inline(never)]
    pub fn fill(&self, text: &[u8], batch: &mut Batch) -> bool {
        let (spans, numbers) = (batch.spans.len(), batch.numbers.len());
        let end = self
            .fields
            .iter()
            .try_fold(0, |at, field| field.fill(text, after(text, at, &field.lead)?, batch));
        let fits = end.and_then(|end| after(text, end, &self.tail)).is_some();
        if !fits {
            batch.spans.truncate(spans);
            batch.numbers.truncate(numbers);
        }
        fits
    }
}

impl Field {
    /// Gives the end of the value.
    #[inline(always)]
    fn fill(&self, text: &[u8], start: usize, batch: &mut Batch) -> Option<usize> {
        let length = match (self.kind.unwrap_or(Kind::Text), text[start]) {
            (Kind::Text, b'"') => return fill_text(text, start, batch),
            (Kind::Text, b'n') => {
                batch.push_null();
                "null".len()
            }
            (_, b'n') => {
                batch.push_number(None);
                "null".len()
            }
            (Kind::Boolean, first @ (b't' | b'f')) => {
                batch.push_number(f64::from(first == b't'));
                "true".len() + usize::from(first == b'f')
            }
            (Kind::Number, _) => {
                let (value, length) = safe_number(&text[start..])?;
                batch.push_number(value);
                length
            }
            _ => return None,
        };
        Some(start + length)
    }
}

#[inline(always)]
fn fill_text(text: &[u8], start: usize, batch: &mut Batch) -> Option<usize> {
    if let Some(end) = short_string_end(text, start) {
        batch.push_text(text, start + 1, end - 1);
        return Some(end);
    }
    let end = escaped_string_end(text, start)?;
    let content = decode(&text[start..end])?;
    batch.push_text(&content, 0, content.len());
    Some(end)
}

#[inline(always)]
fn short_string_end(text: &[u8], start: usize) -> Option<usize> {
    plain_string_end(text, start).filter(|end| end - start <= LONGEST_PLAIN)
}

fn escaped_string_end(text: &[u8], start: usize) -> Option<usize> {
    value_end(text, start).ok().filter(|end| end - start <= LONGEST_ESCAPED)
}

/// The offset after `wanted`, if that stands at `at`. It is so short that a call of memcmp would take longer.
#[inline(always)]
fn after(text: &[u8], at: usize, wanted: &[u8]) -> Option<usize> {
    let found = text.get(at..at + wanted.len())?;
    let ((words, rest), (wanted_words, wanted_rest)) = (found.as_chunks::<4>(), wanted.as_chunks::<4>());
    (words.iter().eq(wanted_words) && rest.iter().eq(wanted_rest)).then_some(at + wanted.len())
}
