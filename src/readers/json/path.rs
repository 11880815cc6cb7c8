//! Which values of a document are its records, and what to say when it has no such place.

use super::grammar::decode;
use crate::readers::fault::excerpt;
use serde::Deserialize;

const MOST_LISTED_KEYS: usize = 20;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Segment {
    Key(String),
    Index(u32),
    /// Every element of an array, or every value of an object.
    Each,
}

/// The latest value on the way to the first [`Segment::Each`].
#[derive(Default)]
struct Sighting {
    depth: usize,
    first_byte: u8,
    /// Quoted, and one more than are listed.
    keys: Vec<String>,
}

pub struct Path {
    segments: Vec<Segment>,
    /// None was given, so the document must be an array.
    is_implied: bool,
    /// How many segments lead to a single value, which must exist.
    fixed: usize,
    is_found: bool,
    sighting: Sighting,
}

impl Path {
    pub fn new(given: Option<Vec<Segment>>) -> Self {
        let is_implied = given.is_none();
        let segments = given.unwrap_or_else(|| vec![Segment::Each]);
        let fixed = segments.iter().take_while(|segment| !matches!(segment, Segment::Each)).count();
        Path { segments, is_implied, fixed, is_found: false, sighting: Sighting::default() }
    }

    pub fn ends_at(&self, depth: usize) -> bool {
        depth == self.segments.len()
    }

    /// Is told of each value on the path.
    pub fn meet(&mut self, depth: usize, first_byte: u8) {
        if !self.is_found {
            let can_go_on = first_byte == b'[' || first_byte == b'{' && !self.is_implied;
            self.is_found = depth == self.fixed && (can_go_on || self.ends_at(depth));
            self.sighting = Sighting { depth, first_byte, keys: Vec::new() };
        }
    }

    /// Whether it goes on through this element of an array that is on it at `depth`.
    pub fn takes_element(&self, depth: usize, index: u64) -> bool {
        match self.segments[depth] {
            Segment::Key(_) => false,
            Segment::Index(wanted) => u64::from(wanted) == index,
            Segment::Each => true,
        }
    }

    /// The same for a key of an object, given with its quotes.
    pub fn takes_member(&mut self, depth: usize, key: &[u8]) -> bool {
        let Sighting { depth: seen_at, keys, .. } = &mut self.sighting;
        let name = decode(key);
        if !self.is_found && *seen_at == depth && keys.len() <= MOST_LISTED_KEYS {
            keys.push(excerpt(name.as_deref().unwrap_or(&key[1..key.len() - 1])));
        }
        match &self.segments[depth] {
            Segment::Key(wanted) => name.as_deref() == Some(wanted.as_bytes()),
            Segment::Index(_) => false,
            Segment::Each => !self.is_implied,
        }
    }

    /// What is wrong, once the whole document has been read.
    pub fn problem(&self) -> Option<String> {
        if self.is_found {
            return None;
        }
        let (depth, found) = (self.sighting.depth, self.sighting.describe());
        if self.is_implied {
            return Some(format!(
                "the document is not an array, but {found}. Say where its records are, as in path: ['data', '*'], or \
                 take it whole with path: []. For a value on each line, use readNdjson or parseNdjson."
            ));
        }
        let way: Vec<_> = self.segments[..depth].iter().map(Segment::describe).collect();
        let place =
            if depth == 0 { "the document".into() } else { format!("the value at [{}]", way.join(", ")) };
        let wanted = self.segments[depth].describe();
        Some(format!("path finds no {wanted} in {place}, which is {found}."))
    }
}

impl Segment {
    fn describe(&self) -> String {
        match self {
            Segment::Key(name) => excerpt(name.as_bytes()),
            Segment::Index(index) => index.to_string(),
            Segment::Each => "\"*\"".into(),
        }
    }
}

impl Sighting {
    fn describe(&self) -> String {
        let (listed, others) = self.keys.split_at(self.keys.len().min(MOST_LISTED_KEYS));
        match self.first_byte {
            b'{' if listed.is_empty() => "an empty object",
            b'{' => {
                let more = if others.is_empty() { "" } else { " and more" };
                return ["an object with the keys ", &listed.join(", "), more].concat();
            }
            b'[' => "an array",
            b'"' => "a string",
            b't' | b'f' => "a boolean",
            b'n' => "null",
            _ => "a number",
        }
        .into()
    }
}
