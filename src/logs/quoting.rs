//! Users' text in messages and in suggested commands. It must stay text in both.

use std::ffi::OsStr;
use std::fmt::{Display, Write};

/// Whether a terminal would obey this character, and not show it.
fn is_unprintable(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || reorders_text
}

/// The text on one line, with each unprintable character written out, as `\u{1b}`.
pub fn printable(text: impl Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        if is_unprintable(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A piece of a user's text, made short and safe to print.
pub fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    let mut chars = text.trim().chars().map(|c| if is_unprintable(c) { ' ' } else { c });
    let start: String = chars.by_ref().take(MAX_CHARS).collect();
    let ellipsis = if chars.next().is_some() { "..." } else { "" };
    format!("`{start}{ellipsis}`")
}

/// Each name quoted, with commas between them.
pub fn quoted_list(names: &[String]) -> String {
    let quoted_names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
    quoted_names.join(", ")
}

/// `--name value`, to paste into a shell.
pub fn flag_with_value(name: &str, value: impl AsRef<OsStr>) -> String {
    let value = value.as_ref();
    // After a space, a value that starts with a hyphen would be read as another flag.
    let separator = if value.as_encoded_bytes().starts_with(b"-") { '=' } else { ' ' };
    let word = match value.to_str() {
        Some(text) if is_plain_word(text) => text.to_owned(),
        _ if cfg!(windows) => quote_for_windows(&value.to_string_lossy()),
        _ => quote_for_unix(value.as_encoded_bytes()),
    };
    format!("--{name}{separator}{word}")
}

fn is_plain_word(text: &str) -> bool {
    // PowerShell takes a comma for a list, and zsh a first `=` for a command.
    let marks = if cfg!(windows) { "-_./:\\" } else { "-_./:=," };
    let is_plain = |c: char| c.is_alphanumeric() || marks.contains(c);
    !text.is_empty() && !text.starts_with('=') && text.chars().all(is_plain)
}

fn quote_for_unix(bytes: &[u8]) -> String {
    let mut word = String::from("'");
    let push_byte = |word: &mut String, byte: u8| {
        let _ = write!(word, "'\"$(printf '\\{byte:03o}')\"'");
    };
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                // A single quote cannot be escaped inside quotes, so they close and open again.
                '\'' => word.push_str(r"'\''"),
                // The shell would drop a line break that came from `printf`.
                '\n' => word.push_str(r"'$'\n''"),
                _ if is_unprintable(c) => {
                    c.to_string().bytes().for_each(|byte| push_byte(&mut word, byte));
                }
                _ => word.push(c),
            }
        }
        chunk.invalid().iter().for_each(|&byte| push_byte(&mut word, byte));
    }
    word + "'"
}

/// Double quotes suit both cmd and PowerShell, but each expands some characters in them. A word
/// that has any is quoted for PowerShell alone.
fn quote_for_windows(text: &str) -> String {
    let text = printable(text);
    if !text.contains(['$', '`', '%', '!', '"', '“', '”', '„']) {
        return format!("\"{text}\"");
    }
    let mut word = String::from("'");
    for c in text.chars() {
        if matches!(c, '\'' | '‘' | '’' | '‚' | '‛') {
            word.push(c);
        }
        word.push(c);
    }
    word + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_shell_of_windows_expands_a_quoted_word() {
        assert_eq!(quote_for_windows(r"C:\My logs\a.csv"), r#""C:\My logs\a.csv""#);
        assert_eq!(quote_for_windows("$(it's) %PATH%"), "'$(it''s) %PATH%'");
    }
}
