//! Turning a file's bytes into text, and a text into words.
//!
//! A file is UTF-8, or UTF-16 if its byte order mark says so. In any other code page, such as
//! Shift-JIS, digits and punctuation still come out right, and they are what the readers go by. The
//! other characters are *undecodable*: each becomes U+FFFD, shown as `�`.

use super::quoting::quoted;

pub const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;

/// The text of a file, with `\n` for every kind of line ending.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn has_undecodable(text: &str) -> bool {
    text.contains(UNDECODABLE)
}

/// Refuses a name that cannot be relied on: `Jürgen` and `Jörgen` both come out as `J�rgen`.
pub fn check_decoded(name: &str) -> anyhow::Result<()> {
    anyhow::ensure!(!has_undecodable(name), "the name {} cannot be read", quoted(name));
    Ok(())
}

/// An undecodable character counts as a letter. If it were dropped, `µs` would be read as `s`.
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == UNDECODABLE
}

/// The words of `RTT (ms)`, `rtt_ms` and `RttMs` alike, in lower case.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for c in text.chars() {
        if c.is_uppercase() && follows_lower_case {
            spaced.push(' ');
        }
        follows_lower_case = c.is_lowercase();
        spaced.push(if is_letter(c) || c.is_numeric() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_and_byte_order_mark_gives_the_same_text() {
        let text = "\u{feff}31 あ\r\n29\r30\n";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let files: [Vec<u8>; 3] = [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
        for bytes in files {
            assert_eq!(decode(&bytes), "31 あ\n29\n30\n");
        }
    }
}
