//! Turning a file's bytes into text.
//!
//! A file is UTF-8, or UTF-16 if its byte order mark says so. No encoding is guessed. In any other
//! code page, such as Shift-JIS, digits and punctuation still come out right, and they are what the
//! readers go by. The other characters are *undecodable*: each becomes U+FFFD, shown as `�`.

use std::borrow::Cow;

use super::error::LineError;
use super::quoting::quoted;

pub const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;
const NUL: char = '\0';
const ESCAPE: char = '\x1b';
/// Old Windows programs end a file with Ctrl-Z.
const END_OF_FILE: char = '\x1a';

#[derive(Debug, thiserror::Error)]
#[error(
    "this is not a text file; save a spreadsheet as CSV, and unpack an archive. \
     If it is text, save it as UTF-8"
)]
pub struct NotText;

/// The text of a file, with no colour codes, and with `\n` for every kind of line ending.
pub fn decode(bytes: &[u8]) -> Result<String, LineError<NotText>> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    let mut text = without_padding(&text)?;

    // A log copied from a terminal may hold codes such as `ESC[32m`, whose digits are not data.
    if text.contains(ESCAPE) {
        text = console::strip_ansi_codes(&text).into_owned().into();
    }
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    Ok(text.into_owned())
}

/// Drops the NULs that are padding, and refuses a file that has any others.
///
/// Padding stands at the end, or between every two characters: `p␀i␀n␀g␀` is how Latin letters
/// come out of UTF-16 with no byte order mark.
fn without_padding(text: &str) -> Result<Cow<'_, str>, LineError<NotText>> {
    let text = text.trim_end_matches([NUL, END_OF_FILE]);
    let Some(first_nul) = text.find(NUL) else { return Ok(text.into()) };

    let mut pieces = text.strip_prefix(NUL).unwrap_or(text).split(NUL);
    if pieces.all(|piece| piece.chars().count() == 1) {
        return Ok(text.replace(NUL, "").into());
    }
    Err(LineError::at_byte(text, first_nul, NotText))
}

pub fn has_undecodable(text: &str) -> bool {
    text.contains(UNDECODABLE)
}

/// Whether a unit is `µs` from another code page, where `µ` is one or two undecodable bytes.
pub fn is_undecodable_microseconds(unit: &str) -> bool {
    unit.starts_with(UNDECODABLE) && unit.trim_start_matches(UNDECODABLE) == "s"
}

/// The end for a message that quotes `text`. It is empty unless the encoding may be to blame.
pub fn encoding_advice(text: &str) -> &'static str {
    if has_undecodable(text) {
        "; some characters are not UTF-8, so save the file as UTF-8"
    } else {
        ""
    }
}

/// A name that cannot be relied on: `Jürgen` and `Jörgen` both come out as `J�rgen`.
#[derive(Debug, thiserror::Error)]
#[error(
    "the name {} has characters that are not UTF-8, so it cannot be told from other names; \
     save the file as UTF-8",
    quoted(.0)
)]
pub struct UndecodableName(pub String);

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn colour_codes_padding_and_every_line_ending_are_tidied() {
        let bytes = b"\x1b[1;32m1\x1b[0m\r\n2\r3\r\r\n4\n\x1a\0\0";
        assert_eq!(decode(bytes).unwrap(), "1\n2\n3\n4\n");
    }

    #[test]
    fn a_nul_that_is_not_padding_is_refused() {
        let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\n\0\x01";
        let log_with_a_hole = b"31\n2\0\0\0\09\n";
        for bytes in [png.to_vec(), log_with_a_hole.to_vec()] {
            assert!(decode(&bytes).is_err());
        }
    }

    #[test]
    fn utf16_needs_its_mark_only_beyond_latin_letters() {
        assert_eq!(decode(&utf16("31 µs\n29\n")).unwrap(), "31 \u{fffd}s\n29\n");
        assert_eq!(decode(&utf16("\u{feff}31 あ\n29\n")).unwrap(), "31 あ\n29\n");

        // The bytes of あ are those of `B0`.
        let error = decode(&utf16("31 あ\r\n29\r\n")).unwrap_err();
        assert!(error.to_string().ends_with("save it as UTF-8"), "{error}");
    }
}
