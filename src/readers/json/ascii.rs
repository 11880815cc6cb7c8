//! Spells a batch in ASCII. One other character makes the host decode all of it several times more slowly, into a string
//! that `JSON.parse` also reads more slowly.

use crate::readers::bytes::{Lanes, SLACK, count_characters};

/// With more than one continuation byte in this many, the text would grow by too much.
const SPARSE: usize = 12;
/// A huge record is not copied once more, nor made longer than a string can be.
const LONGEST: usize = 1 << 20;

/// Valid JSON has other characters only inside strings, where an escape means the same.
pub fn escape_if_sparse<'a>(json: &'a [u8], escaped: &'a mut Vec<u8>) -> &'a [u8] {
    let continuations = json.len() - count_characters(json) as usize;
    if continuations == 0 || continuations > json.len() / SPARSE || json.len() > LONGEST {
        return json;
    }
    escaped.clear();
    let mut rest = json;
    while let Some(start) = first_other(rest) {
        escaped.extend_from_slice(&rest[..start]);
        let length = rest[start].leading_ones() as usize;
        for unit in str::from_utf8(&rest[start..start + length]).unwrap_or_default().encode_utf16() {
            let digit = |shift: u16| b"0123456789abcdef"[usize::from(unit >> shift & 15)];
            escaped.extend_from_slice(&[b'\\', b'u', digit(12), digit(8), digit(4), digit(0)]);
        }
        rest = &rest[start + length..];
    }
    escaped.extend_from_slice(rest);
    escaped
}

fn first_other(text: &[u8]) -> Option<usize> {
    let (whole, rest) = text.as_chunks::<SLACK>();
    let in_whole = whole.iter().enumerate().find_map(|(index, bytes)| {
        let others = Lanes::new(bytes).non_ascii();
        (others != 0).then(|| index * SLACK + others.trailing_zeros() as usize)
    });
    in_whole.or_else(|| Some(whole.len() * SLACK + rest.iter().position(|byte| !byte.is_ascii())?))
}
