//! One line of ping's output. Each rule here holds for many programs and languages.

use std::net::IpAddr;

use super::summary::Summary;
use crate::logs::failure::says_failure;
use crate::logs::table::{TimeUnit, leading_number, parse_time_of_day};
use crate::logs::text::{UNDECODABLE, is_letter};

/// What may stand before a probe's number, as in `icmp_seq=3`, `icmp_seq 3` and fping's `h : [3]`.
const SEQUENCE_LABELS: [&str; 4] = ["seq=", "icmp_seq ", "icmp_req=", " : ["];

pub struct Line<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub number: usize,
    pub kind: LineKind,
    pub sequence: Option<u16>,
    /// One for each probe that it tells of, which is `None` for a failure.
    pub round_trips_ms: Vec<Option<f64>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineKind {
    /// `PING h (192.0.2.1) 56(84) bytes of data.`, or an address, a size and a last colon:
    /// `Pinging 192.0.2.1 with 32 bytes of data:`
    Heading,
    /// `64 bytes from 192.0.2.1: icmp_seq=3 ttl=57 time=31.0 ms`, or fping's `h : 31.0 - 29.5`
    Probe,
    /// `64 bytes from 192.0.2.1: icmp_seq=3 ttl=57 time=310 �s`
    UnreadableReply,
    /// `Request timed out.` Windows says each of its many failures in a whole sentence.
    Sentence,
    /// `6 packets transmitted, 2 received, 66% packet loss`
    Summary,
    Other,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, number: usize) -> Self {
        let text = text.trim();
        let fields = fields(text);
        let sequence = sequence_number(text, &fields);
        let (kind, round_trips_ms) = match list_of_round_trips_ms(text) {
            Some(round_trips_ms) => (LineKind::Probe, round_trips_ms),
            None => classify(text, &fields, sequence),
        };
        Self { text, number, kind, sequence, round_trips_ms }
    }

    /// The address, or fping's name, of the host that was probed. A failure may name a router
    /// instead, so it counts only if it has a time: `192.0.2.1:80/tcp - No response - time=2003ms`.
    pub fn probed_host(&self) -> Option<&'a str> {
        match self.kind {
            // `PING6(56=40+8+8 bytes) ::1 --> ::2`
            LineKind::Heading => address_in(self.text.rsplit("-->").next()?),
            LineKind::Probe => match self.text.split_once(" : ") {
                Some((target, _)) => target.split_whitespace().last(),
                _ if self.has_reply() || self.text.ends_with("ms") => address_in(self.text),
                _ => None,
            },
            _ => None,
        }
    }

    /// In a heading, the word before an address in brackets: `example.org [192.0.2.1]`.
    pub fn host_name(&self) -> Option<&'a str> {
        let (before, inside) = self.text.rsplit("-->").next()?.split_once(['(', '['])?;
        address_in(inside)?;
        before.split_whitespace().last()
    }

    pub fn has_reply(&self) -> bool {
        self.round_trips_ms.iter().any(Option::is_some)
    }

    /// When it was written, in seconds: `[1700000000.05] 64 bytes…` from `ping -D`, or
    /// `12:34:56.05 64 bytes…` from `ping --apple-time`.
    pub fn timestamp_seconds(&self) -> Option<f64> {
        let first_word = self.text.split(' ').next()?.trim_start_matches('[');
        match leading_number(first_word)? {
            (seconds, "]") => Some(seconds),
            _ => parse_time_of_day(first_word),
        }
    }
}

/// A line's kind and its probes. The first rule that fits decides.
fn classify(line: &str, fields: &[Field], sequence: Option<u16>) -> (LineKind, Vec<Option<f64>>) {
    let is_about_a_probe =
        sequence.is_some() || line.contains("time=") || address_in(line).is_some();
    // A time whose unit did not decode must not give way to a later one on the line.
    let has_unit = |field: &&Field| field.time_ms.is_some() || field.rest.starts_with(UNDECODABLE);
    let time_ms = fields.iter().find(has_unit).and_then(|field| field.time_ms);
    // A line with a hop count is a reply, whatever its words say.
    let has_failed = !line.contains("ttl=") && !line.contains("TTL=") && says_failure(line);
    let is_title = line.ends_with([':', '：']);
    // An address or a timestamp is no size.
    let is_size = |word| leading_number(word).is_some() && !word.contains(['.', ':', '/', '-']);

    if line.starts_with("PING") && line.contains('(') && !line.starts_with("PING:") {
        (LineKind::Heading, vec![])
    } else if is_about_a_probe && has_failed {
        // The time on a failure is only how long the program waited.
        (LineKind::Probe, vec![None])
    } else if is_about_a_probe && time_ms.is_some() {
        (LineKind::Probe, vec![time_ms])
    } else if is_about_a_probe && is_title && line.split(' ').any(is_size) {
        (LineKind::Heading, vec![])
    } else if Summary::parse(line).is_some() {
        (LineKind::Summary, vec![])
    } else if is_about_a_probe && fields.len() > usize::from(sequence.is_some()) {
        (LineKind::UnreadableReply, vec![])
    } else if sequence.is_some() {
        (LineKind::Probe, vec![None])
    } else if fields.is_empty() && !is_title && (has_failed || is_sentence(line)) {
        (LineKind::Sentence, vec![None])
    } else {
        (LineKind::Other, vec![])
    }
}

/// It ends in a full stop or a foreign character, as `要求等候逾時。` does, and is no count, as
/// `10 probes sent.` is.
fn is_sentence(line: &str) -> bool {
    // In a code page of two-byte characters, the second byte of a full stop may be ASCII.
    let has_foreign_end = line.chars().rev().take(2).any(|c| !c.is_ascii());
    let is_count = leading_number(line).is_some_and(|(_, rest)| rest.starts_with(' '));
    (line.ends_with('.') || has_foreign_end) && !is_count
}

/// A labelled number: `ttl=57`, `time<1ms`, or a time after `: ` or `, `.
struct Field<'a> {
    value: f64,
    /// The value as a time, if it has a unit.
    time_ms: Option<f64>,
    /// The line after the number.
    rest: &'a str,
}

fn fields(line: &str) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    for (index, sign) in line.match_indices(['=', '<', ':', ',']) {
        let after_sign = &line[index + 1..];
        let Some((value, rest)) = leading_number(after_sign.trim_start()) else { continue };
        let word = rest.trim_start().split(|c| !is_letter(c)).next().unwrap_or("");
        // `time<1ms` is somewhere from 0 to 1 ms, so it counts as half.
        let time = if sign == "<" { value / 2.0 } else { value };
        let time_ms = TimeUnit::from_word(word).map(|unit| unit.to_ms(time));
        if matches!(sign, "=" | "<") || (time_ms.is_some() && after_sign.starts_with(' ')) {
            fields.push(Field { value, time_ms, rest });
        }
    }
    fields
}

/// Under any name, it is the first of two numbers before the time: `pořadí=3 TTL=57 čas=31.0 ms`.
fn sequence_number(line: &str, fields: &[Field]) -> Option<u16> {
    let by_position = match fields {
        [Field { value, time_ms: None, .. }, Field { time_ms: None, .. }, last]
            if address_in(line).is_some() =>
        {
            last.time_ms.and(Some(*value))
        }
        _ => None,
    };
    let by_label = SEQUENCE_LABELS.iter().find_map(|label| number_after(line, label));
    // Sequence numbers wrap at 16 bits.
    by_label.or(by_position).map(|number| number as u64 as u16)
}

pub fn number_after(line: &str, label: &str) -> Option<f64> {
    let (_, after_label) = line.split_once(label)?;
    Some(leading_number(after_label)?.0)
}

/// fping's list of round trips in milliseconds, where `-` is a loss: `example.org : 31.0 - 29.5`.
fn list_of_round_trips_ms(line: &str) -> Option<Vec<Option<f64>>> {
    let (host, list) = line.split_once(" : ")?;
    let parse = |word: &str| if word == "-" { Some(None) } else { word.parse().ok().map(Some) };
    let round_trips_ms: Vec<_> = list.split_whitespace().map(parse).collect::<Option<_>>()?;
    (round_trips_ms.len() > 1 && !host.trim().contains(' ')).then_some(round_trips_ms)
}

/// The first IP address, without any port or colon after it.
fn address_in(line: &str) -> Option<&str> {
    let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != ':');
    words.find_map(|word| {
        // The whole word is tried first, because an IPv6 address may end in a colon of its own.
        let candidates = [word, word.trim_end_matches(':'), word.split(':').next()?];
        candidates.into_iter().find(|candidate| candidate.parse::<IpAddr>().is_ok())
    })
}
