//! Round trips in a table, or in a bare column of milliseconds.
//!
//! This file finds the table. `columns.rs` knows its columns by their names, and `headerless.rs`
//! by their shape. `probes.rs` then reads the rows, and `status.rs` the words in them.

mod columns;
mod headerless;
mod probes;
mod status;

use super::error::LatencyError;
use super::options::TraceOptions;
use super::probe_log::ProbeLog;
use crate::logs::error::LineError;
use crate::logs::table::{Table, aligned_to_tabs, normalize};
use columns::{Columns, ROUND_TRIP_NAMES, is_counter};
use headerless::{find_headerless_table, find_timed_rows};
use probes::read_probes;

pub fn read(text: &str, options: &TraceOptions) -> Result<ProbeLog, LineError<LatencyError>> {
    let tabbed = aligned_to_tabs(text);
    let text = tabbed.as_deref().unwrap_or(text);

    let (table, columns) = match &options.column {
        Some(name) => find_table_with_column(text, name)?,
        None => find_any_table(text)?,
    };
    read_probes(&table, columns, options.host.as_deref())
}

/// The table that has the column which the user named.
fn find_table_with_column<'a>(
    text: &'a str,
    wanted: &str,
) -> Result<(Table<'a>, Columns), LineError<LatencyError>> {
    if let Some(found) = Table::find(text, |header| Columns::find_chosen(header, wanted))? {
        return Ok(found);
    }

    if let Some(found) = find_timed_rows(text, Some(wanted))? {
        return Ok(found);
    }
    if let Some(table) = Table::find_unknown(text) {
        let columns = table.header.names.clone();
        let cause = LatencyError::NoSuchColumn { wanted: wanted.to_owned(), columns };
        return Err(LineError::new(table.head_line_count(), cause));
    }
    let (table, _) = find_headerless_table(text)?;
    Err(LineError::new(1, LatencyError::ColumnWithoutHeader { title: table.head().to_owned() }))
}

/// The table whose round trips have a known name, or else one with no header.
fn find_any_table(text: &str) -> Result<(Table<'_>, Columns), LineError<LatencyError>> {
    let mut names = ROUND_TRIP_NAMES.to_vec();
    let mut counter_error = None;
    while let Some((table, columns)) = Table::find(text, |header| Columns::find(header, &names))? {
        if !is_counter(&table, columns.round_trip) {
            return Ok((table, columns));
        }

        // Look again, without the name that found the counter.
        let counter_name = table.column_name(columns.round_trip);
        let normalized = normalize(counter_name);
        names.retain(|name| !normalized.starts_with(name));
        let cause = LatencyError::ColumnIsCounter { name: counter_name.to_owned() };
        counter_error = Some(LineError::at_byte(text, table.body_start, cause));
    }

    let error = match counter_error {
        Some(error) => error,
        None => match find_headerless_table(text) {
            Ok(found) => return Ok(found),
            Err(error) => error,
        },
    };

    // If there are columns to choose from, a list of them is of more help.
    let Some(table) = Table::find_unknown(text) else { return Err(error) };
    let cause = LatencyError::NoRoundTripColumn { columns: table.header.names.clone() };
    Err(LineError::new(table.head_line_count(), cause))
}
