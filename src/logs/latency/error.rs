//! What can be wrong with a latency log.

use crate::logs::error::LineError;
use crate::logs::quoting::{quoted, quoted_list};
use crate::logs::table::TableError;
use crate::logs::text::{UndecodableName, encoding_advice};

/// How many of a log's hosts a message lists.
const MAX_LISTED_HOSTS: usize = 8;

#[derive(Debug, thiserror::Error)]
pub enum LatencyError {
    // In any log.
    #[error("the file ends without a single round trip")]
    NoProbes,
    #[error("no reply by the end: all {count} probes were lost, so there is no link to replay")]
    AllLost { count: usize },
    #[error(transparent)]
    OutOfRange(#[from] RoundTripOutOfRange),
    #[error(
        "the log has {} hosts, each on a link of its own: {}; pick one with --host",
        .hosts.len(),
        list_hosts(.hosts)
    )]
    SeveralHosts { hosts: Vec<String> },
    #[error("there is no host {}; the log names {}", quoted(.wanted), list_hosts(.hosts))]
    NoSuchHost { wanted: String, hosts: Vec<String> },
    #[error(transparent)]
    UndecodableHost(UndecodableName),

    // In ping's output.
    #[error("{} is a reply with no readable time{}", quoted(.line), encoding_advice(.line))]
    ReplyWithoutTime { line: String },
    #[error(
        "{} has no sequence number, unlike the other replies; \
         keep each system's log in a file of its own",
        quoted(.line)
    )]
    ReplyWithoutSequence { line: String },
    #[error("{} is neither a reply nor a time-out{}", quoted(.line), encoding_advice(.line))]
    StrayLine { line: String },
    #[error("{0}; remove this summary if lines were edited on purpose")]
    MissingLines(SummaryMismatch),
    #[error("the run that ends here spans {count} probes, far more than it has lines for")]
    RunTooLong { count: i64 },

    // In a table.
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("{0}; leave the cell empty for a lost probe")]
    CellOutOfRange(RoundTripOutOfRange),
    #[error("the column {} only counts upward, so it is no round trip", quoted(.name))]
    ColumnIsCounter { name: String },
    #[error("no column is known to hold the round trip; {}", offer_columns(.columns))]
    NoRoundTripColumn { columns: Vec<String> },
    #[error("there is no column {}; {}", quoted(.wanted), offer_columns(.columns))]
    NoSuchColumn { wanted: String, columns: Vec<String> },
    #[error(
        "the rows have {count} columns and no header; add --column {count} if the last is the \
         round trip, as it is among hops, or give another's number"
    )]
    SeveralUnnamedColumns { count: usize },
    #[error("--column needs a table with a header{}", encoding_advice(.title))]
    ColumnWithoutHeader { title: String },
    #[error(
        "{} is ambiguous: it could be two columns or one number with a decimal comma; \
         add the header `time_s,rtt_ms` or `rtt_ms`",
        quoted(.line)
    )]
    AmbiguousComma { line: String },
    #[error(
        "{} is not ping output or a number of milliseconds, \
         and no header such as `time_s,rtt_ms` names the columns{}",
        quoted(.line),
        encoding_advice(.line)
    )]
    UnknownFormat { line: String },
}

#[derive(Debug, thiserror::Error)]
#[error("a round trip of {ms} ms is not from 0 to {max_ms}")]
pub struct RoundTripOutOfRange {
    pub ms: f64,
    pub max_ms: f64,
}

/// A run's summary against its lines. It is an error or a note, by what it could hide.
#[derive(Debug, thiserror::Error)]
#[error(
    "The log says that it sent {sent} probes and received {received}, \
     but its lines show {probes_in_lines} and {replies_in_lines}"
)]
pub struct SummaryMismatch {
    pub sent: f64,
    pub received: f64,
    pub probes_in_lines: i64,
    pub replies_in_lines: usize,
}

impl From<LineError<TableError>> for LineError<LatencyError> {
    fn from(error: LineError<TableError>) -> Self {
        Self::new(error.line, error.cause)
    }
}

fn list_hosts(hosts: &[String]) -> String {
    if hosts.is_empty() {
        return "none".to_owned();
    }
    quoted_list(&hosts[..hosts.len().min(MAX_LISTED_HOSTS)])
}

fn offer_columns(columns: &[String]) -> String {
    let list = quoted_list(columns);
    format!("the columns are {list}; name one with --column{}", encoding_advice(&list))
}
