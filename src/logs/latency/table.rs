//! Round trips in a table, or in a bare column of milliseconds.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::hosts::HostFilter;
use super::probes::{ProbeLog, round_trip_from_ms};
use crate::logs::error::LineError;
use crate::logs::failure::{marks_loss, says_failure};
use crate::logs::quoting::quoted_list;
use crate::logs::table::{
    Column, Numbers, Row, TIME_NAMES, Table, TimeReader, TimeUnit, aligned_to_tabs, check_length,
    leading_number, normalize, strip_ms,
};
use crate::net::link::{ProbeTimes, RoundTrip};

/// The surest first. `Time` alone is a clock, but `Time (ms)` may be a round trip.
const ROUND_TRIP_NAMES: [&str; 10] = [
    "rtt",
    "round trip",
    "round trip time",
    "latency",
    "ping time",
    "ping",
    "delay",
    "response time",
    "reply time",
    "time ms",
];
const HOST_NAMES: [&str; 9] = [
    "destination",
    "target",
    "host",
    "host name",
    "computer name",
    "ip",
    "ip address",
    "server",
    "player",
];
/// This one holds whoever answered, which for a failure may be a router.
const RESPONDER_NAME: &str = "address";
const STATUS_NAMES: [&str; 7] =
    ["status", "result", "state", "success", "reachable", "status code", "ok"];
const SUCCESS_STATUSES: [&str; 10] =
    ["", "ok", "success", "true", "yes", "1", "up", "reply", "noerror", "noerrors"];
/// These are failures only as a status: `down` may be a direction.
const FAILURE_STATUSES: [&str; 4] = ["false", "down", "fail", "loss"];
/// The number that some programs write for a lost probe.
const LOSS_NUMBER: f64 = -1.0;
/// Times that come closer than this on average are more likely days, as a spreadsheet counts them.
const MIN_PROBE_SECONDS: f64 = 0.001;
/// Two rows rise by chance too often to show a counter.
const MIN_COUNTER_ROWS: usize = 3;

pub fn read(
    text: &str,
    wanted_column: Option<&str>,
    hosts: &mut HostFilter,
) -> Result<ProbeLog, LineError> {
    let tabbed = aligned_to_tabs(text);
    let mut known_names = [&ROUND_TRIP_NAMES[..], &TIME_NAMES].concat();
    known_names.extend(wanted_column);
    let table = Table::find(tabbed.as_deref().unwrap_or(text), &known_names)?;
    let round_trip = match wanted_column {
        Some(name) => table.choose(name)?,
        None => find_round_trip(&table, &known_names).ok_or_else(|| {
            table.header_error(anyhow!(
                "this is not ping output, and no column is known to hold the round trip; the \
                 columns are {}; give its name or number with --column",
                quoted_list(&table.names)
            ))
        })?,
    };

    let time = table.columns_named(&TIME_NAMES).find(|time| time.index != round_trip.index);
    let numbers = table.numbers_in(&Vec::from_iter(time.into_iter().chain([round_trip])))?;
    let target = table.find_column(&HOST_NAMES);
    let host = target.or(table.find_column(&[RESPONDER_NAME]));
    let status = table.find_column(&STATUS_NAMES);

    let mut log = ProbeLog::default();
    let mut time_reader = TimeReader::default();
    let mut times = Vec::new();
    let known_unit = time.and_then(|time| table.time_unit(time, numbers));
    let unit = known_unit.unwrap_or(TimeUnit::SECOND);
    // A spreadsheet's total stands under a word, where the probes have a time or a number.
    let first = table.column(0);
    let has_digit = |row: &Row| row.cell(first).contains(|c: char| c.is_ascii_digit());
    let is_numbered = [host, Some(round_trip)].iter().flatten().all(|column| column.index > 0)
        && table.rows().next().is_some_and(|row| has_digit(&row));
    table.read_rows(|row| {
        let name = row.optional_cell(host);
        let status = normalize(row.optional_cell(status));
        // A failure is a loss, whatever time it has: `4000,Timed out`. With no header, the other
        // columns are other hops, with failures of their own.
        let has_failed = FAILURE_STATUSES.contains(&status.as_str())
            || (table.header_start.is_some()
                && row.cells.iter().any(|cell| cell != name && says_failure(cell)));
        ensure!(has_failed || !is_numbered || has_digit(row), "this row is no probe; remove it");
        let probe = if has_failed { None } else { read_probe(row, round_trip, &status, numbers)? };

        if !name.is_empty() && (target.is_some() || probe.is_some()) {
            hosts.enter(name, name)?;
        }
        if !hosts.is_on_other_host {
            log.probes.push(probe);
            if let Some(time) = time {
                times.push(time_reader.read(row.cell(time), numbers, unit)?);
            }
        }
        Ok(())
    })?;

    let read: Vec<Column> = [Some(round_trip), time, host, status].into_iter().flatten().collect();
    log.note = table.note_unread(&read);
    if table.header_start.is_some() || table.names.len() > 2 {
        log.column = Some(table.name(round_trip).to_owned());
    }
    if time.is_some() {
        check_length(&times).map_err(|error| table.header_error(error))?;
        let seconds = times.last().unwrap_or(&0.0) - times.first().unwrap_or(&0.0);
        if known_unit.is_none() && seconds > 0.0 && seconds < MIN_PROBE_SECONDS * times.len() as f64
        {
            return Err(table.header_error(anyhow!(
                "the times are too close to be seconds. If they are a spreadsheet's dates, save \
                 them as times of day; if they are seconds, name their column time_s"
            )));
        }
        let since_first =
            |time: &f64| Duration::from_micros(((time - times[0]) * 1e6).round() as u64);
        log.times = ProbeTimes::Listed(times.iter().map(since_first).collect());
    }
    Ok(log)
}

fn find_round_trip(table: &Table, known_names: &[&str]) -> Option<Column> {
    if let Some(column) =
        table.columns_named(&ROUND_TRIP_NAMES).find(|&column| !is_counter(table, column))
    {
        return Some(column);
    }

    // With no name to go by, it stands alone, or last after a time of day. Any columns between are
    // the hops on the way, which the title must number.
    let last = table.column(table.names.len() - 1);
    let has_known_name = table.find_column(known_names).is_some();
    let mut title_numbers = table.text[..table.body_start].lines().filter_map(leading_number);
    let hops = title_numbers.next_back().map_or(1, |(number, _)| number as usize);
    let is_alone = last.index == 0 && !has_known_name;
    let is_last_hop =
        table.header_start.is_none() && has_known_name && [1, hops].contains(&last.index);
    (is_alone || is_last_hop).then_some(last)
}

/// Whether a column that is named like a round trip only counts upward.
///
/// `Ping` may number the probes: 1, 2, 3. `Time (ms)` may be a clock: 0, 50, 100.
fn is_counter(table: &Table, column: Column) -> bool {
    if !["ping", "timems"].contains(&normalize(table.name(column)).as_str()) {
        return false;
    }
    let values = table.rows().map(|row| Some(leading_number(row.cell(column))?.0));
    let values: Vec<f64> = values.collect::<Option<_>>().unwrap_or_default();
    values.len() >= MIN_COUNTER_ROWS && values.is_sorted() && values.first() < values.last()
}

/// A round trip such as `31.5` or `31,5 ms`. `None` for a lost probe.
fn read_probe(
    row: &Row,
    column: Column,
    status: &str,
    numbers: Numbers,
) -> Result<Option<RoundTrip>> {
    let cell = row.cell(column);
    if cell.is_empty() || marks_loss(cell) {
        return Ok(None);
    }
    let value = numbers.parse(strip_ms(cell))?;

    // In any language, a status that is not a success explains a time of 0: `0,タイムアウト`.
    if value == LOSS_NUMBER || (value == 0.0 && !SUCCESS_STATUSES.contains(&status)) {
        return Ok(None);
    }
    let unit = if cell.ends_with("ms") { None } else { column.unit };
    Ok(Some(round_trip_from_ms(unit.unwrap_or(TimeUnit::MILLISECOND).to_ms(value))?))
}
