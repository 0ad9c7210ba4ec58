//! Reading a line of `ping` output by its shape, since its words come in any language.

use crate::files::leading_number;

/// A `name=number` or `name<number` on a line.
pub struct Field<'a> {
    /// The line up to the sign.
    before: &'a str,
    is_upper_bound: bool,
    pub value: f64,
    /// The line after the number.
    after: &'a str,
}

impl Field<'_> {
    pub fn is_named(&self, name: &str) -> bool {
        let before = self.before.trim_end().as_bytes();
        let start = before.len().saturating_sub(name.len());
        before[start..].eq_ignore_ascii_case(name.as_bytes())
    }

    pub fn is_hop_count(&self) -> bool {
        self.is_named("ttl") || self.is_named("hlim")
    }

    pub fn is_sequence(&self) -> bool {
        self.is_named("seq") || self.is_named("icmp_req")
    }

    /// The value, if a unit follows it. A line that was cut off in the number has none.
    fn milliseconds(&self) -> Option<f64> {
        let mut words = self.after.split_whitespace();
        let (unit, next) = (words.next()?, words.next().unwrap_or(""));
        let names_next_field = unit.contains(['=', '<']) || next.starts_with(['=', '<']);
        let is_unit = !names_next_field && unit.starts_with(|c: char| c == 'm' || !c.is_ascii());
        // `time<1ms` is somewhere from 0 to 1.
        is_unit.then_some(if self.is_upper_bound { self.value / 2.0 } else { self.value })
    }
}

pub fn fields(line: &str) -> impl Iterator<Item = Field<'_>> {
    line.match_indices(['=', '<']).filter_map(|(at, sign)| {
        let (value, after) = leading_number(line[at + 1..].trim_start())?;
        Some(Field { before: &line[..at], is_upper_bound: sign == "<", value, after })
    })
}

/// The round trip, if the line is a reply: it is the one field that has a unit.
pub fn round_trip_ms(line: &str) -> Option<f64> {
    let candidates = fields(line).filter(|field| !field.is_hop_count() && !field.is_sequence());
    let mut times = candidates.filter_map(|field| field.milliseconds());
    times.next().filter(|_| times.next().is_none())
}

/// Every number on a line, in order.
pub fn numbers(mut line: &str) -> impl Iterator<Item = f64> {
    std::iter::from_fn(move || {
        let value;
        (value, line) = leading_number(&line[line.find(|c: char| c.is_ascii_digit())?..])?;
        Some(value)
    })
}
