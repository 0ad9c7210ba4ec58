//! Reading each row of a table as a probe.

use std::time::Duration;

use super::columns::Columns;
use super::status::{is_failure_status, is_success_status, tells_of_failure};
use crate::logs::error::LineError;
use crate::logs::latency::error::LatencyError;
use crate::logs::latency::hosts::Hosts;
use crate::logs::latency::probe_log::{ProbeLog, round_trip_from_ms};
use crate::logs::table::{
    Column, DecimalMarks, MILLISECOND, Row, Table, TimeReader, normalize, strip_ms,
};
use crate::net::link::{ProbeTimes, RoundTrip};

/// What a cell may say in place of a lost probe's round trip.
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
/// The number that some programs write for a lost probe.
const LOSS_NUMBER: f64 = -1.0;

const EMPTY_LINES_NOTE: &str =
    "Empty lines were skipped. Write `lost` on a line to count a lost probe.";

pub fn read_probes(
    table: &Table,
    columns: Columns,
    wanted_host: Option<&str>,
) -> Result<ProbeLog, LineError<LatencyError>> {
    let reader = RowReader::new(table, columns)?;
    let hosts = find_hosts(table, &reader)?;
    let mut host_filter = hosts.choose(wanted_host)?;

    let mut log = ProbeLog::default();
    let mut time_reader = TimeReader::default();
    let mut times_seconds = Vec::new();
    table.for_each_row::<LatencyError>(|row| {
        if let Some(filter) = &mut host_filter
            && !filter.accepts(reader.host(&row))
        {
            return Ok(());
        }
        if let Some(time) = columns.time {
            times_seconds.push(time_reader.read(row.cell(time), time, reader.marks)?);
        }
        log.probes.push(reader.probe(&row)?);
        Ok(())
    })?;

    let had_choice = table.has_header || table.header.names.len() > 2;
    if had_choice {
        log.column = Some(table.column_name(columns.round_trip).to_owned());
    }
    if columns.time.is_some() {
        log.times = ProbeTimes::Listed(since_first(&times_seconds));
    } else if table.header.names.len() == 1 && table.body().trim().contains("\n\n") {
        log.notes.push(EMPTY_LINES_NOTE.to_owned());
    }
    Ok(log)
}

fn find_hosts(table: &Table, reader: &RowReader) -> Result<Hosts, LineError<LatencyError>> {
    let mut hosts = Hosts::default();
    let lines_above = table.head_line_count();
    table.for_each_row::<LatencyError>(|row| {
        if let Some(host) = reader.host(&row) {
            hosts.add(host, lines_above + row.line_in_body());
        }
        Ok(())
    })?;
    Ok(hosts)
}

fn since_first(times_seconds: &[f64]) -> Vec<Duration> {
    let to_duration = |seconds: f64| Duration::from_micros((seconds * 1e6).round() as u64);
    times_seconds.iter().map(|seconds| to_duration(seconds - times_seconds[0])).collect()
}

struct RowReader {
    columns: Columns,
    marks: DecimalMarks,
    /// A column named `Address` holds whoever answered, which for a failure may be a router.
    host_is_responder: bool,
    /// In a table with no header, the other columns are other hops, with failures of their own.
    is_of_hops: bool,
}

impl RowReader {
    fn new(table: &Table, columns: Columns) -> Result<Self, LineError<LatencyError>> {
        let mut number_columns = vec![columns.round_trip];
        number_columns.extend(columns.time);
        let marks = table.decimal_marks(&number_columns)?;

        let host_is_responder =
            columns.host.is_some_and(|host| normalize(table.column_name(host)) == "address");
        Ok(Self { columns, marks, host_is_responder, is_of_hops: !table.has_header })
    }

    /// The host that a row probed, if the row says.
    fn host<'a>(&self, row: &'a Row) -> Option<&'a str> {
        let host = row.cell(self.columns.host?);
        let may_be_router = self.host_is_responder && matches!(self.probe(row), Ok(None));
        if may_be_router || is_loss_word(host) { None } else { Some(host) }
    }

    /// A row's round trip, or `None` if the probe was lost.
    fn probe(&self, row: &Row) -> Result<Option<RoundTrip>, LatencyError> {
        // A failure is a loss, whatever time it has: `4000,Timed out`.
        let status = self.columns.status.map_or("", |column| row.cell(column));
        let host_index = self.columns.host.map(|host| host.index);
        let mut cells = row.cells().enumerate().filter(|&(index, _)| Some(index) != host_index);
        let is_other_hop = |index| self.is_of_hops && index != self.columns.round_trip.index;
        let has_failed = cells.any(|(index, cell)| !is_other_hop(index) && tells_of_failure(cell));
        if has_failed || is_failure_status(status) {
            return Ok(None);
        }

        let column = self.columns.round_trip;
        let round_trip = parse_round_trip(row.cell(column), column, self.marks)?;

        // In any language, a status that is not a success explains a time of 0: `0,タイムアウト`.
        let is_zero = round_trip == Some(RoundTrip { micros: 0 });
        if is_zero && !is_success_status(status) {
            return Ok(None);
        }
        Ok(round_trip)
    }
}

pub fn is_loss_word(cell: &str) -> bool {
    LOSS_WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// A cell such as `31.5`, `31,5 ms` or `<1`. `None` for a lost probe.
fn parse_round_trip(
    cell: &str,
    column: Column,
    marks: DecimalMarks,
) -> Result<Option<RoundTrip>, LatencyError> {
    if is_loss_word(cell) {
        return Ok(None);
    }

    let number = strip_ms(cell);
    let value = match number.strip_prefix('<') {
        // `<1` is somewhere from 0 to 1, so it counts as half.
        Some(bound) => marks.parse(bound.trim_start())? / 2.0,
        None => marks.parse(number)?,
    };
    if value == LOSS_NUMBER {
        return Ok(None);
    }

    let unit_ms = if cell.ends_with("ms") { MILLISECOND } else { column.unit_ms };
    let round_trip = round_trip_from_ms(value * unit_ms).map_err(LatencyError::CellOutOfRange)?;
    Ok(Some(round_trip))
}
