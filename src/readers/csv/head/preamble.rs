//! The lines at the start that are left out whatever the delimiter is, and the signs of an input that is not CSV.

use super::Options;
use crate::readers::{Fault, Input};

/// So much of a line tells what it is.
const LONGEST_LOOK: usize = 64 * 1024;

#[derive(Default)]
pub struct Preamble {
    /// The delimiter that a spreadsheet's `sep=` line gives.
    pub declared: Option<u8>,
    skipped: usize,
    /// How much of the unfinished line has been searched.
    searched: usize,
    after_cr: bool,
}

impl Preamble {
    /// Consumes them, and tells how much of the next line to look at, unless it needs more input.
    pub fn skip(&mut self, input: &mut Input, options: &Options) -> Result<Option<usize>, Fault> {
        let limit = options.max_record_bytes;
        loop {
            if !input.text().is_empty() && core::mem::take(&mut self.after_cr) && input.text()[0] == b'\n' {
                input.consume(1);
            }
            let text = input.text();
            let end =
                memchr::memchr2(b'\n', b'\r', &text[self.searched..]).map(|found| self.searched + found);
            self.searched = end.unwrap_or(text.len());
            let line = &text[..self.searched];
            let is_whole = end.is_some() || input.has_ended();
            let look = &line[..line.len().min(LONGEST_LOOK.min(limit) + 1)];
            let is_long = look.len() > LONGEST_LOOK.min(limit);
            let is_unwanted = self.skipped < options.skip_lines.unwrap_or(0)
                || !options.comment.is_empty() && line.starts_with(options.comment.as_bytes());
            let is_known = is_whole || if is_unwanted { line.len() > limit } else { is_long };
            if is_known || input.is_undecodable() {
                check_is_text(look, options)?;
            }
            if !is_known {
                return Ok(None);
            }
            if is_unwanted && line.len() > limit {
                return Err(Fault::too_long(0, limit, ""));
            }
            let declared = declared_in(look).filter(|_| !is_long);
            let is_blank = !is_long && line.iter().all(|byte| matches!(byte, b' ' | b'\t'));
            if text.is_empty() || !(is_unwanted || is_blank || declared.is_some() && self.declared.is_none())
            {
                return Ok(Some(look.len()));
            }
            self.declared = self.declared.or(declared);
            self.after_cr = text.get(line.len()) == Some(&b'\r');
            self.skipped = self.skipped.saturating_add(1);
            input.consume(text.len().min(core::mem::take(&mut self.searched) + 1));
        }
    }
}

fn declared_in(line: &[u8]) -> Option<u8> {
    let (word, rest) = line.strip_prefix(b"\"").unwrap_or(line).split_at_checked(4)?;
    let (&delimiter, rest) = rest.split_first()?;
    let rest = if line[0] == b'"' { rest.strip_prefix(b"\"")? } else { rest };
    let is_declaration = word.eq_ignore_ascii_case(b"sep=")
        && (super::CANDIDATES.contains(&delimiter) || rest.is_empty() && !delimiter.is_ascii_alphanumeric())
        && delimiter != b'"'
        && rest.iter().all(|&byte| byte == delimiter || byte == b' ');
    is_declaration.then_some(delimiter)
}

fn check_is_text(line: &[u8], options: &Options) -> Result<(), Fault> {
    let problem = if line.starts_with(b"PK\x03\x04") {
        "this is a zip archive, such as an .xlsx or .ods workbook, and not CSV. Export the sheet as CSV, or unpack the \
         archive."
    } else if options.delimiter != Some(0) && memchr::memchr(0, line).is_some() {
        "this line holds NUL bytes, so the input is UTF-16 or is not text. If it is UTF-16, set encoding to 'utf-16le' \
         or 'utf-16be'."
    } else {
        return Ok(());
    };
    Err(Fault::fatal(0, problem))
}
