//! What one line of a probing program says. It goes by shape, since the words come in any language.

use std::net::{IpAddr, SocketAddr};

use crate::logs::leading_number;

const FAILURES: [&str; 12] = [
    "timeout",
    "timed out",
    "no response",
    "no reply",
    "not connected",
    "unreachable",
    "refused",
    "failed",
    "failure",
    "error",
    "lost",
    "closed",
];

pub enum Line {
    Blank,
    /// The start of a run. A unix `ping` shows by its style whether it counts from 0 or 1.
    Heading {
        base: Option<i64>,
    },
    /// `ms` is `None` for a failure.
    Probe {
        sequence: Option<u16>,
        ms: Option<f64>,
    },
    /// `HOST : 31.0 - 29.5`
    Probes(Vec<Option<f64>>),
    /// Windows says each of its many failures in a whole sentence.
    Sentence,
    Statistics,
    Summary(Summary),
    Other,
}

pub struct Summary {
    pub sent: f64,
    pub received: f64,
    pub elapsed_ms: Option<f64>,
}

pub fn classify(line: &str) -> Line {
    let line = line.trim();
    let is_control =
        ["Control-", "^C", "STRG-", "Ctrl"].iter().any(|start| line.starts_with(start));
    let has_failed = || !has_hop_count(line) && says_failure(line);
    if let Some(list) = list_of_times(line) {
        Line::Probes(list)
    } else if let Some(sequence) = sequence_of(line) {
        Line::Probe {
            sequence: Some(sequence),
            ms: times_ms(line).next().filter(|_| !has_failed()),
        }
    } else if line.is_ascii() && !line.contains(char::is_alphabetic) || is_control {
        Line::Blank
    } else if line.starts_with("PING") && line.contains('(') && !line.starts_with("PING:") {
        Line::Heading {
            base: Some(i64::from(!line.contains("): ") && !line.starts_with("PING6("))),
        }
    } else if let Some(summary) = summary_of(line) {
        Line::Summary(summary)
    } else if let Some(ms) = only_time_ms(line) {
        Line::Probe { sequence: None, ms: Some(ms).filter(|_| !has_failed()) }
    } else if line.contains(" statistics") {
        Line::Statistics
    } else if line.ends_with([':', '：']) {
        Line::Heading { base: None }
    } else if has_failed() || fields(line).next().is_none() && ends_like_sentence(line) {
        Line::Sentence
    } else {
        Line::Other
    }
}

/// In an unknown code page of two-byte letters, only one of a full stop's bytes need be foreign.
fn ends_like_sentence(line: &str) -> bool {
    line.ends_with('.') || line.chars().rev().take(2).any(|c| !c.is_ascii())
}

pub fn says_failure(line: &str) -> bool {
    let words =
        line.split_whitespace().map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation()));
    let line = format!(" {} ", Vec::from_iter(words).join(" ").to_lowercase());
    let is_whole = |at: usize, word: &str| {
        line[..at].ends_with(' ') && line[at + word.len()..].starts_with(' ')
    };
    FAILURES.iter().any(|word| line.match_indices(word).any(|(at, word)| is_whole(at, word)))
}

pub fn has_hop_count(line: &str) -> bool {
    fields(line).any(|field| field.is_named(&["ttl", "hlim"]))
}

/// A number after `=` or `<`, or else one in milliseconds after `: ` or `, `.
struct Field<'a> {
    /// The line up to the sign.
    before: &'a str,
    value: f64,
    /// The value as a time, if it has a unit. A line that was cut off in the number has none.
    ms: Option<f64>,
}

impl Field<'_> {
    fn is_named(&self, names: &[&str]) -> bool {
        let before = self.before.trim_end().as_bytes();
        names.iter().any(|name| {
            before[before.len().saturating_sub(name.len())..].eq_ignore_ascii_case(name.as_bytes())
        })
    }
}

fn fields(line: &str) -> impl Iterator<Item = Field<'_>> {
    line.match_indices(['=', '<', ':', ',']).filter_map(|(at, sign)| {
        let (value, after) = leading_number(line[at + 1..].trim_start())?;
        let mut words = after.split_whitespace();
        let (unit, next) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
        let names_next_field = unit.contains(['=', '<']) || next.starts_with(['=', '<']);
        let unit_ms = match unit {
            "ms" => Some(1.0),
            _ if [":", ","].contains(&sign) => return None,
            "µs" | "μs" | "us" => Some(0.001),
            "s" => Some(1000.0),
            _ => unit
                .starts_with(|c: char| c == 'm' || !c.is_ascii())
                .then_some(1.0)
                .filter(|_| !names_next_field),
        };
        // `time<1ms` is somewhere from 0 to 1.
        let ms = unit_ms.map(|unit| value * unit / if sign == "<" { 2.0 } else { 1.0 });
        let is_field = ["=", "<"].contains(&sign) || line[at + 1..].starts_with(' ');
        is_field.then_some(Field { before: &line[..at], value, ms })
    })
}

fn times_ms(line: &str) -> impl Iterator<Item = f64> {
    fields(line)
        .filter(|field| !field.is_named(&["ttl", "hlim", "seq"]))
        .filter_map(|field| field.ms)
}

/// With no sequence number, one time makes a reply and several make statistics.
fn only_time_ms(line: &str) -> Option<f64> {
    let mut times = times_ms(line);
    let is_labelled = line.contains(['=', '<']) && line.contains([':', '：']);
    times
        .next()
        .filter(|_| times.next().is_none() && (is_labelled || hosts_on(line).next().is_some()))
}

fn sequence_of(line: &str) -> Option<u16> {
    let named = || Some(fields(line).find(|field| field.is_named(&["seq", "icmp_req"]))?.value);
    // Under any name, it comes first of the two numbers before the time.
    let placed = || match Vec::from_iter(fields(line))[..] {
        [Field { value, ms: None, .. }, Field { ms: None, .. }, Field { ms: Some(_), .. }]
            if hosts_on(line).next().is_some() =>
        {
            Some(value)
        }
        _ => None,
    };
    let after = |mark| Some(leading_number(line.split_once(mark)?.1)?.0);
    let number =
        named().or_else(placed).or_else(|| after("icmp_seq ")).or_else(|| after(" : ["))?;
    Some((number % 65_536.0) as u16)
}

fn list_of_times(line: &str) -> Option<Vec<Option<f64>>> {
    let (_, list) = line.split_once(" : ").filter(|(host, _)| !host.trim().contains(' '))?;
    let time = |word: &str| if word == "-" { Some(None) } else { word.parse().ok().map(Some) };
    list.split_whitespace().map(time).collect::<Option<Vec<_>>>().filter(|list| list.len() > 1)
}

/// Two counts and then a share, or else three named counts.
fn summary_of(line: &str) -> Option<Summary> {
    let share = line
        .rsplit_once('%')
        .filter(|(_, rest)| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()));
    let has_three = line.contains(':')
        && fields(line).count() == 3
        && !has_hop_count(line)
        && !line.contains("ms")
        && times_ms(line).count() < 3;
    let (counts, rest) = share.or(has_three.then_some((line, "")))?;
    let [first, second, _, ..] = Vec::from_iter(numbers(counts.rsplit(':').next()?))[..] else {
        return None;
    };
    let [sent, received] =
        if line.contains("failed") { [first + second, first] } else { [first, second] };
    let elapsed_ms = numbers(rest).next().filter(|_| !rest.contains('/'));
    (received <= sent).then_some(Summary { sent, received, elapsed_ms })
}

fn numbers(mut line: &str) -> impl Iterator<Item = f64> {
    std::iter::from_fn(move || {
        let value;
        (value, line) = leading_number(&line[line.find(|c: char| c.is_ascii_digit())?..])?;
        Some(value)
    })
}

/// The name before ` : [` or a list, and every address.
pub fn hosts_on(line: &str) -> impl Iterator<Item = String> {
    let named = line
        .split_once(" : ")
        .filter(|(_, rest)| rest.starts_with('[') || list_of_times(line).is_some());
    let address = |word: &str| {
        let spellings = [word, word.strip_suffix(':').unwrap_or(word)];
        let address = |word: &str| {
            word.parse::<IpAddr>().ok().or_else(|| Some(word.parse::<SocketAddr>().ok()?.ip()))
        };
        spellings.into_iter().find_map(address).map(|address| address.to_string())
    };
    let named = named.and_then(|(before, _)| before.split_whitespace().last()).map(str::to_owned);
    named
        .into_iter()
        .chain(line.split([' ', '(', ')', '[', ']', ',', '/', '%']).filter_map(address))
}
