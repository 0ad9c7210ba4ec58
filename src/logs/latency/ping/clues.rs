//! Things to look for in one line of ping's output. Each is a rule that holds for many programs.

use std::net::{IpAddr, SocketAddr};

use super::field::{Field, fields, times_ms};
use crate::logs::table::{leading_number, parse_time_of_day};
use crate::logs::text::UNDECODABLE;

/// Each stands between spaces, so that it matches whole words only.
const FAILURE_PHRASES: [&str; 12] = [
    " timeout ",
    " timed out ",
    " no response ",
    " no reply ",
    " not connected ",
    " unreachable ",
    " refused ",
    " failed ",
    " failure ",
    " error ",
    " lost ",
    " closed ",
];
/// What may stand beside an address. French puts a no-break space there, which may be undecodable.
const ADDRESS_SEPARATORS: [char; 9] = [' ', '(', ')', '[', ']', ',', '/', '%', UNDECODABLE];
/// Sequence numbers have 16 bits.
const SEQUENCE_COUNT: f64 = 65_536.0;

/// Only a true reply has a hop count: `ttl=57`, or `hlim=64` in IPv6.
pub fn has_hop_count(line: &str) -> bool {
    fields(line).any(|field| field.is_named(&["ttl", "hlim"]))
}

/// A second answer to one probe is marked `(DUP!)`, which keeps its `!` in any language.
pub fn is_duplicate(line: &str) -> bool {
    line.contains(['!', '！']) || line.contains("duplicate")
}

/// Whether a line says in English that a probe failed: `Request timed out.`
pub fn says_failure(line: &str) -> bool {
    let mut spaced_words = String::with_capacity(line.len() + 2);
    spaced_words.push(' ');
    for word in line.split_whitespace() {
        spaced_words.push_str(word.trim_matches(|c: char| c.is_ascii_punctuation()));
        spaced_words.push(' ');
    }
    let spaced_words = spaced_words.to_lowercase();
    FAILURE_PHRASES.iter().any(|phrase| spaced_words.contains(phrase))
}

/// The time on a line that has just one: `Reply from 192.0.2.1: bytes=32 time=21ms TTL=57`.
///
/// Several times are statistics. And a lone time must come with a label or a host to be a probe's.
pub fn lone_time_ms(line: &str) -> Option<f64> {
    let mut times = times_ms(line);
    let time_ms = times.next()?;
    if times.next().is_some() {
        return None;
    }
    let is_labelled = line.contains(['=', '<']) && line.contains([':', '：']);
    if is_labelled || names_a_host(line) { Some(time_ms) } else { None }
}

/// fping's list of round trips in milliseconds, where `-` is a loss: `example.org : 31.0 - 29.5`.
pub fn list_of_times_ms(line: &str) -> Option<Vec<Option<f64>>> {
    let (host, list) = line.split_once(" : ")?;
    if host.trim().contains(' ') {
        return None;
    }

    let mut times_ms = Vec::new();
    for word in list.split_whitespace() {
        match word {
            "-" => times_ms.push(None),
            _ => times_ms.push(Some(word.parse().ok()?)),
        }
    }
    if times_ms.len() > 1 { Some(times_ms) } else { None }
}

/// A probe's sequence number, by the first of these rules that finds one.
pub fn sequence_number(line: &str) -> Option<u16> {
    let number = sequence_by_name(line)
        .or_else(|| sequence_by_position(line))
        // macOS: `Request timeout for icmp_seq 3`
        .or_else(|| number_after(line, "icmp_seq "))
        // fping: `example.org : [3], timed out`
        .or_else(|| number_after(line, " : ["))?;
    Some((number % SEQUENCE_COUNT) as u16)
}

/// `64 bytes from 192.0.2.1: icmp_seq=3 ttl=57 time=31.0 ms`
fn sequence_by_name(line: &str) -> Option<f64> {
    let field = fields(line).find(|field| field.is_named(&["seq", "icmp_req"]))?;
    Some(field.value)
}

/// Under any name, it is the first of two numbers before the time:
/// `64 bajtů od 192.0.2.1: pořadí=3 TTL=57 čas=31.0 ms`.
fn sequence_by_position(line: &str) -> Option<f64> {
    let mut fields = fields(line);
    let Field { value, time_ms: None, .. } = fields.next()? else { return None };
    let Field { time_ms: None, .. } = fields.next()? else { return None };
    let Field { time_ms: Some(_), .. } = fields.next()? else { return None };
    if fields.next().is_none() && names_a_host(line) { Some(value) } else { None }
}

/// The number that comes straight after the first `label` on a line.
pub fn number_after(line: &str, label: &str) -> Option<f64> {
    let (_, after_label) = line.split_once(label)?;
    let (number, _) = leading_number(after_label)?;
    Some(number)
}

/// When a line was written, in seconds: `[1700000000.05] 64 bytes…` from `ping -D`, or
/// `12:34:56.05 64 bytes…` from `ping --apple-time`.
pub fn timestamp_seconds(line: &str) -> Option<f64> {
    let line = line.trim_start();
    if let Some(after_bracket) = line.strip_prefix('[')
        && let Some((seconds, rest)) = leading_number(after_bracket)
        && rest.starts_with(']')
    {
        return Some(seconds);
    }
    parse_time_of_day(line.trim_start_matches('['))
}

/// The hosts that a line names: fping's target, and then every IP address.
pub fn hosts_on(line: &str) -> impl Iterator<Item = String> {
    let target = fping_target(line).map(str::to_owned);
    let addresses = line.split(ADDRESS_SEPARATORS).filter_map(parse_address);
    target.into_iter().chain(addresses.map(|address| address.to_string()))
}

fn names_a_host(line: &str) -> bool {
    hosts_on(line).next().is_some()
}

/// The name before ` : [3]` or before a list of times: `example.org : [3], timed out`.
fn fping_target(line: &str) -> Option<&str> {
    let (before, after) = line.split_once(" : ")?;
    if after.starts_with('[') || list_of_times_ms(line).is_some() {
        before.split_whitespace().last()
    } else {
        None
    }
}

/// An IP address that may have a port or a colon after it: `192.0.2.1:80`, `192.0.2.1:`.
fn parse_address(word: &str) -> Option<IpAddr> {
    // The whole word is tried first, because an IPv6 address may end in a colon of its own.
    parse_ip_or_socket(word).or_else(|| parse_ip_or_socket(word.strip_suffix(':')?))
}

fn parse_ip_or_socket(word: &str) -> Option<IpAddr> {
    if let Ok(address) = word.parse() {
        return Some(address);
    }
    let socket: SocketAddr = word.parse().ok()?;
    Some(socket.ip())
}
