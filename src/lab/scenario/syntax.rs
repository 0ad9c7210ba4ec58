//! Saying why a line is not TOML, in words that lead to the mend.

use super::error::ScenarioError;
use super::read::ReadError;
use crate::logs::{LineError, has_undecodable};

const CURLY_QUOTES: [char; 6] = ['“', '”', '‘', '’', '„', '＂'];

pub fn explain_syntax_error(text: &str, error: toml::de::Error) -> ReadError {
    let span = error.span().unwrap_or_default();
    let up_to_error = text.get(..span.end).unwrap_or_default();
    let line_start =
        text.get(..span.start).and_then(|above| above.rfind('\n')).map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();

    // In Shift-JIS a letter's second byte may be a backslash, which breaks the string around it.
    let line_up_to_error = up_to_error.rsplit('\n').next().unwrap_or_default();
    let cause = if has_undecodable(line_up_to_error) {
        ScenarioError::NotUtf8
    } else {
        likely_cause(line).unwrap_or(ScenarioError::NotToml(Box::new(error)))
    };
    LineError::at_byte(text, span.start, cause)
}

/// `None` if the line is sound by itself, as a repeated key is, or its fault is none of these.
fn likely_cause(line: &str) -> Option<ScenarioError> {
    if toml::de::DeTable::parse(line).is_ok() {
        return None;
    }
    let (key, value) = line.split_once('=')?;
    let value = value.trim();
    let first_item = value.trim_start_matches(['[', ' ']);

    if first_item.starts_with(CURLY_QUOTES) || value.trim_end_matches(']').ends_with(CURLY_QUOTES) {
        Some(ScenarioError::CurlyQuotes)
    } else if first_item.starts_with('"') && value.contains('\\') {
        Some(ScenarioError::BackslashInQuotes)
    } else if value.starts_with(['"', '\'', '[', '{']) || value.is_empty() {
        None
    } else {
        let (before_comment, _) = value.split_once(" #").unwrap_or((value, ""));
        let quoted_value = toml::Value::from(before_comment.trim_end()).to_string();
        Some(ScenarioError::BareText { key: key.trim().to_owned(), quoted_value })
    }
}
