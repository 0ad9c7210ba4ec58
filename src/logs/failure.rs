//! The words with which a log says that a probe failed.

use super::text::words;

/// Each stands between spaces, so that it matches whole words only.
const FAILURES: [&str; 17] = [
    " timeout ",
    " time out ",
    " timedout ",
    " timed out ",
    " no response ",
    " no reply ",
    " no answer ",
    " not connected ",
    " unreachable ",
    " refused ",
    " closed ",
    " expired ",
    " dropped ",
    " lost ",
    " failed ",
    " failure ",
    " error ",
];
const NEGATIONS: [&str; 4] = [" no", " not", " without", " 0"];
/// What a cell may hold in place of a number.
const NO_NUMBER: [&str; 8] = ["-", "*", "loss", "nan", "na", "n/a", "#n/a", "null"];

/// `TimedOut` and `Request timed out.` do, but `No error` and `error.example.org` do not.
pub fn says_failure(text: &str) -> bool {
    if !text.contains(|c: char| c.is_ascii_alphabetic()) {
        return false;
    }
    let is_host_name = |word: &str| word.trim_end_matches('.').contains('.');
    let prose = text.split_whitespace().filter(|word| !is_host_name(word));
    let prose: Vec<String> = prose.flat_map(words).collect();
    let spaced = format!(" {} ", prose.join(" "));

    let is_negated = |before: &str| NEGATIONS.iter().any(|negation| before.ends_with(negation));
    let mut found = FAILURES.iter().filter_map(|failure| spaced.split_once(failure));
    found.any(|(before, _)| !is_negated(before))
}

/// Whether a cell stands in for the round trip of a lost probe.
pub fn marks_loss(cell: &str) -> bool {
    NO_NUMBER.iter().any(|mark| mark.eq_ignore_ascii_case(cell)) || says_failure(cell)
}
