//! The words with which a row says that its probe failed.

use crate::logs::table::normalize;

/// Whole statuses, normalized.
const SUCCESS_STATUSES: [&str; 9] =
    ["", "ok", "success", "true", "yes", "1", "up", "reply", "online"];
/// These mean a failure only in a column of statuses: `down` may be a direction.
const FAILURE_STATUS_PARTS: [&str; 8] =
    ["timeout", "timedout", "unreach", "fail", "error", "loss", "down", "false"];
/// These mean one in any column. Each stands between spaces, so that it matches whole words only.
const FAILURE_PHRASES: [&str; 17] = [
    " timeout ",
    " time out ",
    " timedout ",
    " timed out ",
    " no response ",
    " no reply ",
    " noresponse ",
    " noreply ",
    " unreachable ",
    " refused ",
    " fail ",
    " failed ",
    " failure ",
    " error ",
    " lost ",
    " dropped ",
    " expired ",
];

pub fn is_success_status(cell: &str) -> bool {
    SUCCESS_STATUSES.contains(&normalize(cell).as_str()) || denies_failure(cell)
}

pub fn is_failure_status(cell: &str) -> bool {
    let status = normalize(cell);
    let has_part = FAILURE_STATUS_PARTS.iter().any(|part| status.contains(part));
    tells_of_failure(cell) || (has_part && !denies_failure(cell))
}

/// Whether a cell of any column does, as `TimedOut` and `Request timed out.` do.
pub fn tells_of_failure(cell: &str) -> bool {
    if !cell.contains(|c: char| c.is_ascii_alphabetic()) {
        return false;
    }
    let words = spaced_words(cell);
    FAILURE_PHRASES.iter().any(|phrase| words.contains(phrase)) && !denies_failure(cell)
}

/// `No errors` and `NO_ERROR` do, but `No reply` does not.
fn denies_failure(cell: &str) -> bool {
    let status = normalize(cell);
    let Some(rest) = ["not", "no", "without", "0"].iter().find_map(|no| status.strip_prefix(no))
    else {
        return false;
    };
    rest.starts_with("lost") || FAILURE_STATUS_PARTS.iter().any(|part| rest.starts_with(part))
}

/// `HostUnreachable` as ` host unreachable `. A point within a word keeps a host's name whole.
fn spaced_words(cell: &str) -> String {
    let mut words = String::from(" ");
    let mut follows_lower_case = false;
    for c in cell.trim_end_matches('.').chars() {
        if c.is_uppercase() && follows_lower_case {
            words.push(' ');
        }
        follows_lower_case = c.is_lowercase();
        words.push(if c.is_alphanumeric() || c == '.' { c.to_ascii_lowercase() } else { ' ' });
    }
    words + " "
}
