//! Recorded links: ping logs and tables of round trips, recognised by their content.
//!
//! Start at `LatencyLog::parse`, in `log.rs`. It hands the text to one of two readers, `ping/` or
//! `table.rs`, and either returns a `ProbeLog`. A *probe* is one ping: it has a round trip, or it
//! was lost. Both readers use `hosts.rs` to keep to one host.

mod hosts;
mod log;
mod ping;
mod probes;
mod table;
#[cfg(test)]
mod tests;

pub use log::{LatencyLog, TraceOptions};
