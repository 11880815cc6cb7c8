//! What a parser refuses, and why.

use serde::Serialize;

/// The facade's error codes, except that it words `Undecodable` itself, as it knows the encoding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    ParseError,
    Undecodable,
    UnknownField,
    UntypedColumn,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fault {
    pub code: Code,
    /// Names the cause and the way out. For a `ParseError` it follows "Line 3: ".
    pub problem: String,
    /// An offset in the input's text.
    pub at: usize,
    pub column: Option<String>,
    /// Where there are no columns, the character in the line, from 1.
    pub position: Option<f64>,
    /// It spoils only one record, and the parser can go on.
    pub recoverable: bool,
}

impl Fault {
    pub fn fatal(at: usize, problem: impl Into<String>) -> Self {
        Fault {
            code: Code::ParseError,
            problem: problem.into(),
            at,
            column: None,
            position: None,
            recoverable: false,
        }
    }

    pub fn in_record(at: usize, problem: impl Into<String>) -> Self {
        Fault { recoverable: true, ..Self::fatal(at, problem) }
    }

    /// The chain does not suit the input.
    pub fn in_query(code: Code, problem: String) -> Self {
        Fault { code, ..Self::fatal(0, problem) }
    }

    pub fn undecodable(at: usize) -> Self {
        Fault { code: Code::Undecodable, ..Self::fatal(at, "") }
    }

    pub fn too_long(at: usize, limit: usize, likely_cause: &str) -> Self {
        let problem = format!(
            "the record that begins here is longer than {limit} bytes. {likely_cause}If it really is that long, raise \
             maxRecordBytes."
        );
        Self::fatal(at, problem)
    }
}

/// The user's text in quotes, cut short, for a message.
pub fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 60;
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST * 4 + 4)]);
    let mut shown = String::from('"');
    for (index, character) in start.chars().take(LONGEST + 1).enumerate() {
        match character {
            _ if index == LONGEST => shown.push('…'),
            '\0'..' ' => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown + "\""
}
