//! Round trips in a table, or in a bare column of milliseconds.

use std::time::Duration;

use super::hosts::Hosts;
use super::{Log, ProbeTimes, RoundTrip, TraceOptions};
use crate::logs::{
    Column, DecimalMarks, Header, LineError, MAX_TITLE_LINES, Row, Table, Times, looks_numeric,
    plain, quoted, starts_with_number, time_of_day, with_tabs, without_unit,
};

/// The surest first. `time` must have the unit ms.
const ROUND_TRIP_NAMES: [&str; 10] = [
    "rtt",
    "roundtrip",
    "roundtriptime",
    "latency",
    "pingtime",
    "ping",
    "delay",
    "responsetime",
    "replytime",
    "time",
];
const HOST_NAMES: [&str; 9] = [
    "destination",
    "target",
    "host",
    "hostname",
    "computername",
    "ip",
    "ipaddress",
    "server",
    "address",
];
const STATUS_NAMES: [&str; 7] =
    ["status", "result", "state", "success", "reachable", "statuscode", "ok"];
const SUCCESSES: [&str; 9] = ["", "ok", "success", "true", "yes", "1", "up", "reply", "online"];
const FAILURES: [&str; 11] = [
    "timeout", "timedout", "unreach", "fail", "error", "lost", "loss", "down", "expired", "nore",
    "false",
];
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
    host: Option<Column>,
    status: Option<Column>,
}

impl Columns {
    const BARE: Self = Self {
        round_trip: Column { index: 0, unit_ms: 1.0 },
        time: None,
        host: None,
        status: None,
    };

    fn of(header: &Header, names: &[&str], chosen: Option<&str>) -> Result<Option<Self>, String> {
        let named = |&name: &&str| {
            if name == "time" { header.exactly("time ms") } else { header.timed(&[name], 1.0) }
                .transpose()
        };
        let found = match chosen {
            Some(chosen) => header.exactly(chosen)?,
            None => names.iter().find_map(named).transpose()?,
        };
        let Some(round_trip) = found else { return Ok(None) };
        let mut others = Header(header.0.clone());
        others.0[round_trip.index].clear();
        let [host, status] =
            [&HOST_NAMES[..], &STATUS_NAMES].map(|names| others.named(names).ok().flatten());
        Ok(Some(Self { round_trip, time: others.time()?, host, status }))
    }
}

pub fn read(text: &str, reading: &TraceOptions) -> Result<Log, LineError> {
    let tabbed = with_tabs(text);
    let (text, chosen) = (tabbed.as_deref().unwrap_or(text), reading.column.as_deref());
    let (mut names, mut counter) = (Vec::from(ROUND_TRIP_NAMES), None);
    while let Some((table, columns)) =
        Table::find(text, |header| Columns::of(header, &names, chosen))?
    {
        let name = plain(&table.header.0[columns.round_trip.index]);
        if chosen.is_some() || !is_counter(&table, columns.round_trip, &name) {
            return read_rows(text, &table, columns, reading);
        }
        names.retain(|known| !name.starts_with(known));
        let cause = format!(
            "the column {} only counts upward, so it is no round trip",
            quoted(&table.header.0[columns.round_trip.index])
        );
        counter = Some(LineError::at_byte(text, table.first_byte, cause));
    }
    if let Some(fault) = counter {
        return Err(list_of_columns(text, None).unwrap_or(fault));
    }
    match clock_and_round_trip(text).map_or_else(|| Ok((bare_column(text)?, Columns::BARE)), Ok) {
        Ok((table, columns)) if chosen.is_none() => read_rows(text, &table, columns, reading),
        Ok(_) => Err(list_of_columns(text, chosen)
            .unwrap_or(LineError::new(1, "--column needs a table with a header"))),
        Err(fault) => Err(list_of_columns(text, chosen).unwrap_or(fault)),
    }
}

/// `Ping` may count the probes, and `Time (ms)` may be a clock.
fn is_counter(table: &Table, column: Column, name: &str) -> bool {
    let mut values = Vec::new();
    let mut read = |row: Row| {
        row.cell(column)
            .replace(',', ".")
            .parse::<f64>()
            .map(|value| values.push(value))
            .map_err(|_| String::new())
    };
    let are_numbers = ["ping", "timems"].contains(&name) && table.for_each_row(&mut read).is_ok();
    let follows = |a: &f64, b: &f64| {
        if name == "ping" { b - a == 1.0 } else { a <= b && values.first() < values.last() }
    };
    are_numbers && values.len() > 2 && values.is_sorted_by(follows)
}

fn read_rows(
    text: &str,
    table: &Table,
    columns: Columns,
    reading: &TraceOptions,
) -> Result<Log, LineError> {
    let Columns { round_trip, time, host, status } = columns;
    let marks = table.marks(&Vec::from_iter(time.into_iter().chain([round_trip])))?;
    let fate = |row: &Row| {
        let (status, value) = (
            plain(status.map_or("", |status| row.cell(status))),
            read_round_trip(row.cell(round_trip), round_trip, marks),
        );
        // In any language, a status that is not a success explains a time of nothing.
        let is_nothing =
            value == Ok(Some(RoundTrip { micros: 0 })) && !SUCCESSES.contains(&&*status);
        if is_nothing || FAILURES.iter().any(|word| status.contains(word)) && status != "noerror" {
            Ok(None)
        } else {
            value
        }
    };
    // An address is whoever answered, which for a failure may be a router.
    let host_of = |row: &Row| {
        let host = host.filter(|host| {
            plain(&table.header.0[host.index]) != "address" || fate(row) != Ok(None)
        })?;
        Some(row.cell(host).to_owned()).filter(|name| !is_loss(name))
    };
    let (mut hosts, lines_above) = (Hosts::default(), text[..table.first_byte].lines().count());
    table.for_each_row(|row| {
        hosts.add(host_of(&row), lines_above + row.line());
        Ok(())
    })?;
    let mut belongs = hosts.choose(reading.host.as_deref())?;

    let (mut log, mut times, mut seconds) = (Log::default(), Times::default(), Vec::new());
    table.for_each_row(|row| {
        if belongs.as_mut().is_none_or(|belongs| belongs(&mut host_of(&row).into_iter())) {
            seconds.extend(
                time.map(|column| times.read(row.cell(column), column, marks)).transpose()?,
            );
            log.rows.push(fate(&row)?);
        }
        Ok(())
    })?;
    log.column = Some(table.header.0[round_trip.index].clone()).filter(|name| !name.is_empty());
    if time.is_some() {
        let since_first =
            |time: &f64| Duration::from_micros(((time - seconds[0]) * 1e6).round() as u64);
        log.timing = ProbeTimes::Listed(seconds.iter().map(since_first).collect());
    } else if table.header.0.len() == 1 && text[table.first_byte..].trim().contains("\n\n") {
        log.notes.push(
            "Empty lines were skipped. Write `lost` on a line to count a lost probe.".to_owned(),
        );
    }
    Ok(log)
}

/// A time of day cannot be a round trip, so two such columns need no header.
fn clock_and_round_trip(text: &str) -> Option<(Table<'_>, Columns)> {
    let titles = text
        .split_inclusive('\n')
        .take(MAX_TITLE_LINES)
        .take_while(|line| !starts_with_number(line));
    let first_byte = titles.map(str::len).sum();
    let line = text[first_byte..].lines().next()?;
    let delimiter =
        [';', '\t', ',', ' '].into_iter().find(|&delimiter| line.contains(delimiter))?;
    let (clock, value) = line.split_once(delimiter)?;
    clock.trim_matches('"').split([' ', 'T']).find_map(time_of_day)?;
    let value = without_unit(value.trim().trim_matches(['"', delimiter]));
    let [time, round_trip] = [0, 1].map(|index| Column { index, unit_ms: 1.0 });
    (looks_numeric(value) || is_loss(value)).then(|| {
        (
            Table::bare(text, first_byte, Some(delimiter as u8)),
            Columns { round_trip, time: Some(time), ..Columns::BARE },
        )
    })
}

/// The fault of a table in which no column is known for the round trip.
fn list_of_columns(text: &str, chosen: Option<&str>) -> Option<LineError> {
    let is_header =
        |header: &Header| header.0.len() > 1 && !header.0.iter().any(|cell| looks_numeric(cell));
    let (table, ()) = Table::find(text, |header| Ok(is_header(header).then_some(()))).ok()??;
    text[table.first_byte..].find(|c: char| c.is_ascii_digit())?;
    let names = Vec::from_iter(table.header.0.iter().map(|name| quoted(name))).join(", ");
    let lack = chosen.map_or("no column is known to hold the round trip".to_owned(), |name| {
        format!("there is no column {}", quoted(name))
    });
    Some(LineError::new(
        text[..table.first_byte].lines().count(),
        format!("{lack}; the columns are {names}; name one with --column"),
    ))
}

fn bare_column(text: &str) -> Result<Table<'_>, LineError> {
    if let Some(first_byte) = start_of_bare_column(text) {
        refuse_two_columns(text, first_byte)?;
        return Ok(Table::bare(text, first_byte, None));
    }
    let lines = || text.lines().zip(1..).take(MAX_TITLE_LINES);
    let blamed = lines()
        .find(|(line, _)| starts_with_number(line))
        .or(lines().find(|(line, _)| !line.trim().is_empty()));
    Err(blamed.map_or(LineError::new(1, "the file is empty"), |(line, number)| {
        let cause = "is not ping output or a number of milliseconds, and no header such as `time_s,rtt_ms` names the columns";
        LineError::new(number, format!("{} {cause}", quoted(line)))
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
    if value == -1.0 {
        return Ok(None);
    }
    let unit_ms = if cell.ends_with("ms") { 1.0 } else { column.unit_ms };
    RoundTrip::from_ms(value * unit_ms)
        .map(Some)
        .map_err(|cause| format!("{cause}; leave the cell empty for a lost probe"))
}

/// Skips any title. `None` if the first line that starts with a digit is not one number.
fn start_of_bare_column(text: &str) -> Option<usize> {
    let mut start = 0;
    let mut first_loss = None;
    for line in text.split_inclusive('\n').take(MAX_TITLE_LINES) {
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
fn refuse_two_columns(text: &str, first_byte: usize) -> Result<(), LineError> {
    let lines = || text[first_byte..].lines().map(str::trim).filter(|line| !line.is_empty());
    let left_part = |line: &str| line.split_once(',')?.0.parse::<u64>().ok();
    let rises = lines().map(left_part).is_sorted_by(|a, b| a < b)
        && lines().all(|line| left_part(line).is_some());
    match lines().next().filter(|_| rises) {
        Some(line) => Err(LineError::at_byte(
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
