//! A text file in any encoding, with any line endings.

use encoding_rs::{Encoding, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::LineError;

pub fn decode(bytes: Vec<u8>) -> Result<String, LineError> {
    let text = match unicode_mark(&bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            // In any other code page the digits and the punctuation still come out right.
            let bytes = error.as_bytes();
            let japanese = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes);
            japanese
                .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
                .into_owned()
        }),
    };
    let text = text.trim_end_matches(['\0', '\x1a']);
    if let Some(byte) = text.find('\0') {
        let cause = "this is not a text file; save a spreadsheet as CSV, and unpack an archive";
        return Err(LineError::at_byte(text, byte, cause));
    }
    Ok(without_colour_codes(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// A log copied from a terminal may hold codes such as `ESC[32m`, whose digits are not data.
fn without_colour_codes(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let rest = pieces.map(|piece| {
        let from_letter =
            piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';' || c == '?');
        from_letter.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(from_letter)
    });
    first.into_iter().chain(rest).collect()
}

/// Goes by the byte order mark, or else by the zero bytes that UTF-16 puts beside ASCII.
fn unicode_mark(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(512)];
    let zeros_at = |parity| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => Some(encoding),
        None if zeros_at(1) > start.len() / 5 + zeros_at(0) => Some(UTF_16LE),
        None if zeros_at(0) > start.len() / 5 + zeros_at(1) => Some(UTF_16BE),
        None => None,
    }
}
