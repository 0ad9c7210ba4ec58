//! Users' text in messages and in suggested commands. It must stay text in both.

use std::ffi::OsStr;
use std::fmt::Display;

/// Whether a terminal would obey this character, and not show it.
fn is_unprintable(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || reorders_text
}

/// The text on one line, with each unprintable character written out, as `\u{1b}`.
pub fn printable(text: impl Display) -> String {
    let write =
        |c: char| if is_unprintable(c) { c.escape_default().collect() } else { c.to_string() };
    text.to_string().chars().map(write).collect()
}

/// A piece of a user's text, made short and safe to print.
pub fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    let start: String = text.trim().chars().take(MAX_CHARS).collect();
    let ellipsis = if start == text.trim() { "" } else { "..." };
    format!("`{}{ellipsis}`", start.replace(is_unprintable, " "))
}

/// The first few names, each quoted, with commas between them.
pub fn quoted_list(names: &[String]) -> String {
    const MAX_NAMES: usize = 40;
    let quoted_names: Vec<String> = names.iter().take(MAX_NAMES).map(|name| quoted(name)).collect();
    quoted_names.join(", ")
}

/// `--name value`, to paste into a shell.
pub fn flag_with_value(name: &str, value: impl AsRef<OsStr>) -> String {
    let value = value.as_ref();
    // After a space, a value that starts with a hyphen would be read as another flag.
    let separator = if value.as_encoded_bytes().starts_with(b"-") { '=' } else { ' ' };
    format!("--{name}{separator}{}", shell_word(value))
}

/// The value as one word, to paste into a shell.
pub fn shell_word(value: &OsStr) -> String {
    match value.to_str() {
        Some(text) if is_plain_word(text) => text.to_owned(),
        _ if cfg!(windows) => quote_for_windows(&value.to_string_lossy()),
        _ => quote_for_unix(value),
    }
}

fn is_plain_word(text: &str) -> bool {
    // PowerShell takes a comma for a list, and zsh a first `=` for a command.
    let marks = if cfg!(windows) { "-_./:\\" } else { "-_./:=," };
    let is_plain = |c: char| c.is_alphanumeric() || marks.contains(c);
    !text.is_empty() && !text.starts_with('=') && text.chars().all(is_plain)
}

fn quote_for_unix(value: &OsStr) -> String {
    match value.to_str() {
        // A single quote cannot be escaped inside quotes, so they close and open again.
        Some(text) if !text.contains(is_unprintable) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        _ => {
            let bytes = value.as_encoded_bytes().iter();
            let octal: String = bytes.map(|byte| format!("\\{byte:03o}")).collect();
            format!("\"$(printf '{octal}')\"")
        }
    }
}

/// Double quotes suit both cmd and PowerShell, but each expands some characters in them. A word
/// that has any is quoted for PowerShell alone.
fn quote_for_windows(text: &str) -> String {
    let text = printable(text);
    if !text.contains(['$', '`', '%', '!', '"', '“', '”', '„']) {
        return format!("\"{text}\"");
    }
    let quotes = ['\'', '‘', '’', '‚', '‛'];
    let doubled =
        quotes.iter().fold(text, |text, &quote| text.replace(quote, &format!("{quote}{quote}")));
    format!("'{doubled}'")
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
