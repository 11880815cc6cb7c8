//! Taking a cell apart from its ends.

/// The space, the no-break space, the narrow no-break space and the thin space.
pub const SPACES: &[&str] = &[" ", "\u{a0}", "\u{202f}", "\u{2009}"];
pub const MINUSES: &[&str] = &["-", "\u{2212}", "\u{2013}"];

/// Removes the first of `options` that `text` starts with, and tells which it was.
pub fn take_prefix(text: &mut &[u8], options: &[&str]) -> Option<usize> {
    let first = text.first()?;
    let found = options
        .iter()
        .map(|option| option.as_bytes())
        .position(|option| option.first() == Some(first) && text.starts_with(option))?;
    *text = &text[options[found].len()..];
    Some(found)
}

/// Removes the first of `options` that `text` ends with, and tells which it was.
pub fn take_suffix(text: &mut &[u8], options: &[&str]) -> Option<usize> {
    let last = text.last()?;
    let found = options
        .iter()
        .map(|option| option.as_bytes())
        .position(|option| option.last() == Some(last) && text.ends_with(option))?;
    *text = &text[..text.len() - options[found].len()];
    Some(found)
}

pub fn take_byte(text: &mut &[u8], options: &[u8]) -> Option<u8> {
    let (first, rest) = text.split_first()?;
    let found = options.iter().find(|&option| option == first)?;
    *text = rest;
    Some(*found)
}

fn take_while<'a>(text: &mut &'a [u8], belongs: impl Fn(&u8) -> bool) -> &'a [u8] {
    let (run, rest) = text.split_at(text.iter().take_while(|byte| belongs(byte)).count());
    *text = rest;
    run
}

pub fn take_digits<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    take_while(text, u8::is_ascii_digit)
}

pub fn take_letters<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    take_while(text, u8::is_ascii_alphabetic)
}

/// Removes the next word if it is one of `words`, in any case.
pub fn take_word(text: &mut &[u8], words: &[&str]) -> bool {
    let mut rest = *text;
    let found = is_one_of(take_letters(&mut rest), words);
    if found {
        *text = rest;
    }
    found
}

pub fn skip_spaces(text: &mut &[u8]) {
    *text = text.trim_ascii_start();
    while take_prefix(text, SPACES).is_some() {
        *text = text.trim_ascii_start();
    }
}

pub fn trim(mut text: &[u8]) -> &[u8] {
    skip_spaces(&mut text);
    text = text.trim_ascii_end();
    while take_suffix(&mut text, SPACES).is_some() {
        text = text.trim_ascii_end();
    }
    text
}

pub fn is_one_of(text: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}

pub fn all_digits(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_digit)
}

/// The value of at most nine digits.
pub fn value_of(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0'))
}
