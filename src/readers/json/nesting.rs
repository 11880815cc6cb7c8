//! Follows quotes and brackets, without validating, through text that may still be arriving.

pub const MAX_DEPTH: usize = 10_000;

pub fn too_deep() -> String {
    format!("arrays and objects are nested more than {MAX_DEPTH} deep, which is the limit.")
}

/// The offset after the quote that closes a string, or else the one to go on from when there is more text.
pub fn string_end(text: &[u8], mut at: usize) -> Result<usize, usize> {
    while let Some(found) = text.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if text[at + found] == b'"' {
            return Ok(at + found + 1);
        }
        at += found + 2;
    }
    Err(at.max(text.len()))
}

#[derive(Clone, Copy)]
pub enum Stop {
    /// A valid value would have ended by now.
    Closed,
    TooDeep(usize),
}

#[derive(Default)]
pub struct Nesting {
    at: usize,
    depth: usize,
    in_string: bool,
    stop: Option<Stop>,
}

impl Nesting {
    /// Each call takes the text from the value's first byte, and reads only what is new. `room` is the depth allowed.
    pub fn follow(&mut self, value: &[u8], room: usize) -> Option<Stop> {
        while self.stop.is_none() && self.at < value.len() {
            let mut may_close = true;
            if self.in_string {
                let end = string_end(value, self.at);
                self.in_string = end.is_err();
                self.at = end.unwrap_or_else(|resume| resume);
            } else {
                match value[self.at] {
                    b'"' => self.in_string = true,
                    b'[' | b'{' if self.depth == room => return Some(Stop::TooDeep(self.at)),
                    b'[' | b'{' => self.depth += 1,
                    b']' | b'}' => self.depth = self.depth.saturating_sub(1),
                    byte => may_close = byte <= b' ' || byte == b',',
                }
                self.at += 1;
            }
            if may_close && self.depth == 0 && !self.in_string {
                self.stop = Some(Stop::Closed);
            }
        }
        self.stop
    }
}

/// The first bracket that opens more than `room` levels.
pub fn find_excess(value: &[u8], room: usize) -> Option<usize> {
    memchr::memchr2_iter(b'[', b'{', value).nth(room)?;
    match Nesting::default().follow(value, room)? {
        Stop::TooDeep(at) => Some(at),
        Stop::Closed => None,
    }
}
