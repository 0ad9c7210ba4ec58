//! Round trips in a table, or in a bare column of milliseconds.

use std::time::Duration;

use super::{Log, RoundTrip, Timing};
use crate::files::{
    Column, DecimalMarks, Fault, Header, MOST_TITLE_LINES, Table, Times, looks_numeric, plain,
    quoted, starts_with_number, without_unit,
};

const ROUND_TRIP_NAMES: [&str; 7] =
    ["rtt", "roundtrip", "roundtriptime", "ping", "latency", "delay", "responsetime"];
const LOSS_WORDS: [&str; 14] = [
    "",
    "-",
    "*",
    "x",
    "lost",
    "loss",
    "timeout",
    "timed out",
    "request timed out.",
    "nan",
    "na",
    "n/a",
    "#n/a",
    "null",
];

#[derive(Clone, Copy)]
struct Columns {
    round_trip: Column,
    time: Option<Column>,
}

impl Columns {
    const BARE: Self = Self { round_trip: Column { index: 0, unit_ms: 1.0 }, time: None };

    fn of(header: &Header) -> Result<Option<Self>, String> {
        let Some(round_trip) = header.timed(&ROUND_TRIP_NAMES, 1.0)? else { return Ok(None) };
        Ok(Some(Self { round_trip, time: header.time()? }))
    }
}

pub fn read(text: &str) -> Result<Log, Fault> {
    let (table, Columns { round_trip, time }) = match Table::find(text, Columns::of)? {
        Some(found) => found,
        None => (bare_column(text)?, Columns::BARE),
    };
    let marks = table.marks(&Vec::from_iter(time.into_iter().chain([round_trip])))?;
    let (mut log, mut times, mut seconds) = (Log::default(), Times::default(), Vec::new());
    table.for_each_row(|row| {
        seconds.extend(time.map(|column| times.read(row.cell(column), column, marks)).transpose()?);
        log.rows.push(read_round_trip(row.cell(round_trip), round_trip, marks)?);
        Ok(())
    })?;

    if time.is_some() {
        let since_first =
            |time: &f64| Duration::from_micros(((time - seconds[0]) * 1e6).round() as u64);
        log.timing = Timing::Listed(seconds.iter().map(since_first).collect());
    } else if table.header.0.len() == 1 && text[table.first_byte..].trim().contains("\n\n") {
        log.notes.push(
            "Empty lines were skipped. Write `lost` on a line to count a lost probe.".to_owned(),
        );
    }
    Ok(log)
}

fn bare_column(text: &str) -> Result<Table<'_>, Fault> {
    if let Some(first_byte) = start_of_bare_column(text) {
        refuse_two_columns(text, first_byte)?;
        return Ok(Table::bare(text, first_byte));
    }
    let lines = || text.lines().zip(1..).take(MOST_TITLE_LINES);
    let blamed = lines()
        .find(|(line, _)| starts_with_number(line))
        .or(lines().find(|(line, _)| !line.trim().is_empty()));
    Err(blamed.map_or(Fault::new(1, "the file is empty"), |(line, number)| {
        let cause = "is not ping output or a number of milliseconds, and no header such as `time_s,rtt_ms` names the columns";
        Fault::new(number, format!("{} {cause}", quoted(line)))
    }))
}

/// A column under such a name holds seconds since the start, not round trips.
fn names_a_time(name: &str) -> bool {
    ["times", "timestamp", "elapsed", "seconds"].contains(&plain(name).as_str())
}

fn is_loss(cell: &str) -> bool {
    LOSS_WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

fn read_round_trip(
    cell: &str,
    column: Column,
    marks: DecimalMarks,
) -> Result<Option<RoundTrip>, String> {
    if is_loss(cell) {
        return Ok(None);
    }
    let value = match without_unit(cell).strip_prefix('<') {
        Some(bound) => marks.parse(bound.trim_start())? / 2.0,
        None => marks.parse(without_unit(cell))?,
    };
    let unit_ms = if cell.ends_with("ms") { 1.0 } else { column.unit_ms };
    RoundTrip::from_ms(value * unit_ms)
        .map(Some)
        .map_err(|cause| format!("{cause}; leave the cell empty for a lost probe"))
}

/// Skips any title. `None` if the first line that starts with a digit is not one number.
fn start_of_bare_column(text: &str) -> Option<usize> {
    let mut start = 0;
    let mut first_loss = None;
    for line in text.split_inclusive('\n').take(MOST_TITLE_LINES) {
        let cell = without_unit(line.trim().trim_matches('"')).trim_start_matches('<');
        if looks_numeric(cell) {
            return first_loss.or(Some(start));
        } else if names_a_time(cell) {
            return None;
        } else if !line.trim().is_empty() {
            first_loss = if is_loss(cell) { first_loss.or(Some(start)) } else { None };
            if cell.starts_with(|c: char| c.is_ascii_digit())
                && !cell.contains(char::is_alphabetic)
                && cell.contains([',', ';', '\t'])
            {
                return None;
            }
        }
        start += line.len();
    }
    None
}

/// `1,31` then `2,29` may be decimal commas, or a count beside a round trip.
fn refuse_two_columns(text: &str, first_byte: usize) -> Result<(), Fault> {
    let lines = || text[first_byte..].lines().map(str::trim).filter(|line| !line.is_empty());
    let left_part = |line: &str| line.split_once(',')?.0.parse::<u64>().ok();
    let rises = lines().map(left_part).is_sorted_by(|a, b| a < b)
        && lines().all(|line| left_part(line).is_some());
    match lines().next().filter(|_| rises) {
        Some(line) => Err(Fault::at_byte(
            text,
            first_byte,
            format!(
                "{} is ambiguous: it could be two columns or one number with a decimal comma; add the header `time_s,rtt_ms` or `rtt_ms`",
                quoted(line)
            ),
        )),
        None => Ok(()),
    }
}
