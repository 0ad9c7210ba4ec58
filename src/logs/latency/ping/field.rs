//! The *fields* of a line: its labelled numbers, such as `ttl=57`, `time<1ms` and `: 31.0 ms`.

use crate::logs::table::{MICROSECOND, MILLISECOND, SECOND, leading_number};
use crate::logs::text::is_undecodable_microseconds;

pub struct Field<'a> {
    /// The line up to the sign, so it ends with the field's name.
    before_sign: &'a str,
    pub value: f64,
    /// The value as a time, if it has a unit. A line that was cut off in the number has none.
    pub time_ms: Option<f64>,
}

impl Field<'_> {
    /// Whether its name ends with one of `names`, in any case: `icmp_seq` is named `seq`.
    pub fn is_named(&self, names: &[&str]) -> bool {
        let before = self.before_sign.trim_end().as_bytes();
        names.iter().any(|name| {
            let ending = &before[before.len().saturating_sub(name.len())..];
            ending.eq_ignore_ascii_case(name.as_bytes())
        })
    }
}

pub fn fields(line: &str) -> impl Iterator<Item = Field<'_>> {
    line.match_indices(['=', '<', ':', ',']).filter_map(|(index, sign)| {
        let before_sign = &line[..index];
        let after_sign = &line[index + 1..];
        match sign {
            "=" => field_after_equals(before_sign, after_sign),
            "<" => field_after_less_than(before_sign, after_sign),
            _ => field_after_punctuation(before_sign, after_sign),
        }
    })
}

/// The times on a line. Some fields are never one, whatever word follows them.
pub fn times_ms(line: &str) -> impl Iterator<Item = f64> {
    fields(line)
        .filter(|field| !field.is_named(&["ttl", "hlim", "seq"]))
        .filter_map(|field| field.time_ms)
}

/// Any number after `=` is a field: `ttl=57`, `time=31.0 ms`.
fn field_after_equals<'a>(before_sign: &'a str, after_sign: &str) -> Option<Field<'a>> {
    let (value, after_value) = leading_number(after_sign.trim_start())?;
    let time_ms = leading_unit_ms(after_value).map(|unit_ms| value * unit_ms);
    Some(Field { before_sign, value, time_ms })
}

/// `time<1ms` is somewhere from 0 to 1 ms, so it counts as half.
fn field_after_less_than<'a>(before_sign: &'a str, after_sign: &str) -> Option<Field<'a>> {
    let bound = field_after_equals(before_sign, after_sign)?;
    Some(Field { time_ms: bound.time_ms.map(|ms| ms / 2.0), ..bound })
}

/// After `: ` or `, ` only milliseconds are a field: `Reply from 192.0.2.1: 31.00ms`.
fn field_after_punctuation<'a>(before_sign: &'a str, after_sign: &str) -> Option<Field<'a>> {
    let after_space = after_sign.strip_prefix(' ')?;
    let (value, after_value) = leading_number(after_space.trim_start())?;
    if after_value.split_whitespace().next() != Some("ms") {
        return None;
    }
    Some(Field { before_sign, value, time_ms: Some(value) })
}

/// The unit of time that `text` starts with, in milliseconds.
///
/// An unknown word that starts with `m` or a foreign letter is taken for milliseconds, as in
/// `время=21мс`. It is not if it names the next field, as in `байт=32 время=21мс`.
fn leading_unit_ms(text: &str) -> Option<f64> {
    let mut words = text.split_whitespace();
    let word = words.next()?;
    match word {
        "ms" => return Some(MILLISECOND),
        "s" => return Some(SECOND),
        // The micro sign and the Greek letter look alike.
        "µs" | "μs" | "us" => return Some(MICROSECOND),
        _ => {}
    }

    let next_word = words.next().unwrap_or("");
    let names_next_field = word.contains(['=', '<']) || next_word.starts_with(['=', '<']);
    if names_next_field {
        None
    } else if is_undecodable_microseconds(word) {
        Some(MICROSECOND)
    } else if word.starts_with(|c: char| c == 'm' || !c.is_ascii()) {
        Some(MILLISECOND)
    } else {
        None
    }
}
