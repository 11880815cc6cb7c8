//! Literals of JavaScript source.

use alloc::string::String;

/// Appends a string literal. All user text reaches generated code through here. Anything but plain printable ASCII is
/// escaped, so no text can end the literal or the line.
pub fn quote(out: &mut String, text: &str) {
    out.push('"');
    for character in text.chars() {
        if character == ' ' || character.is_ascii_graphic() && !matches!(character, '"' | '\\') {
            out.push(character);
        } else {
            out.extend(character.escape_unicode());
        }
    }
    out.push('"');
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_cannot_leave_its_literal() {
        let mut out = String::new();
        super::quote(&mut out, "a b\"\\\n\u{2028}😀");
        assert_eq!(out, r#""a b\u{22}\u{5c}\u{a}\u{2028}\u{1f600}""#);
    }
}
