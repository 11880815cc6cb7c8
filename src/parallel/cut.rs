//! Guesses where a record begins in the middle of a file.
//!
//! In CSV that cannot be known without reading all that comes before. A wrong guess costs only time: the part before
//! finds that it ends inside quotes, and reads on.

/// The offset after the first line end that seems to be outside quotes. `delimiter` is that of CSV, or any usual one.
pub fn cut(window: &[u8], delimiter: Option<u8>) -> Option<usize> {
    let Some(delimiter) = delimiter else { return (1..window.len()).find(|&at| follows_line(window, at)) };
    let separates =
        |byte: u8| byte == delimiter || matches!(byte, b',' | b';' | b'\t' | b'|' | b'\n' | b'\r');
    // By how many quotes lie before them, the first line start of each parity.
    let (mut starts, mut parity, mut outside) = ([None; 2], 0, None);
    for at in 1..window.len() {
        if follows_line(window, at) {
            starts[parity].get_or_insert(at);
        }
        if let [before, b'"', after, ..] = window[at - 1..] {
            let is_text = |byte| !separates(byte) && byte != b'"';
            if separates(before) && is_text(after) {
                outside.get_or_insert(parity);
            } else if is_text(before) && separates(after) {
                outside.get_or_insert(parity ^ 1);
            }
            parity ^= 1;
        }
        if let Some(start) = outside.and_then(|parity| starts[parity]) {
            return Some(start);
        }
    }
    starts.into_iter().flatten().min().filter(|_| outside.is_none())
}

fn follows_line(window: &[u8], at: usize) -> bool {
    window[at - 1] == b'\n' || window[at - 1] == b'\r' && window[at] != b'\n'
}

#[cfg(test)]
mod tests {
    fn rest(window: &str) -> Option<&str> {
        super::cut(window.as_bytes(), Some(b',')).map(|at| &window[at..])
    }

    #[test]
    fn it_finds_the_side_of_the_quotes() {
        assert_eq!(rest("x\r\n1,2\n"), Some("1,2\n"));
        assert_eq!(rest("x\n1,\"a\nb\"\n2"), Some("1,\"a\nb\"\n2"));
        assert_eq!(rest("a\nsaid \"\"no\"\" to\nb\",1\n2,3"), Some("2,3"));
        assert_eq!(rest("a\nb\",1"), None);
        assert_eq!(rest("a\r"), None);
    }
}
