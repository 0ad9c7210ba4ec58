//! The result of a load test: every client's counts, added up.

use std::ops::Range;
use std::time::Duration;

use serde::Serialize;

use super::load_client::LoadClient;
use crate::net::protocol::{SendRule, Subscription};

/// The fields' names are those of `load --json`.
#[derive(Default, Serialize)]
pub struct LoadReport {
    pub clients: usize,
    /// Those that joined, and stayed to the end.
    pub joined: usize,
    pub seconds: f64,
    /// The most in one snapshot.
    pub entities: usize,
    /// The clients that saw that many in one snapshot, and saw every other client of this test.
    pub clients_with_every_entity: usize,
    pub snapshots_expected: u64,
    /// With all their parts.
    pub snapshots_received: u64,
    pub datagrams_received: u64,
    pub bytes_received: u64,
    pub largest_datagram_bytes: usize,
    pub bytes_per_entity: f64,
    /// Those that it ran. A server that falls behind skips some.
    pub server_ticks_per_second: f64,
    /// Why the first client that did not join and stay did not.
    pub failure: Option<String>,
}

impl LoadReport {
    pub(super) fn new(
        clients: &[LoadClient],
        measured: Range<Duration>,
        Subscription { sync_hz, send, .. }: Subscription,
    ) -> Self {
        let seconds = (measured.end - measured.start).as_secs_f64();
        let mut report = Self {
            clients: clients.len(),
            seconds,
            entities: clients.iter().map(|client| client.counts.max_entities).fold(0, usize::max),
            server_ticks_per_second: clients[0].counts.ticks_run.total as f64
                / seconds.max(f64::EPSILON),
            ..Self::default()
        };

        // Counting by the clock shows a server that fell silent, which sequence numbers would not.
        let least_rate_hz = match send {
            SendRule::Steady => sync_hz.into(),
            SendRule::Surprise => send.max_gap(send.shared_hz(sync_hz)).0.recip(),
        };
        let due_by_clock = (seconds * least_rate_hz - 1.0) as u64;

        let mut entities_received = 0;
        for client in clients {
            match client.failure(measured.end) {
                None => report.joined += 1,
                cause => report.failure = report.failure.or(cause),
            }
            if client.own.is_none() {
                continue;
            }
            let counts = &client.counts;
            // One that was overtaken by the first to arrive was sent too.
            let sent = counts.snapshots_sent.total.max(counts.complete_snapshots);
            report.snapshots_expected += sent.max(due_by_clock);
            report.snapshots_received += counts.complete_snapshots;
            report.datagrams_received += counts.datagrams;
            report.bytes_received += counts.bytes;
            report.largest_datagram_bytes =
                report.largest_datagram_bytes.max(counts.max_datagram_bytes);
            entities_received += counts.entities;
            if counts.max_entities == report.entities && counts.unseen_ids.is_empty() {
                report.clients_with_every_entity += 1;
            }
        }
        report.bytes_per_entity = report.bytes_received as f64 / entities_received.max(1) as f64;
        report
    }
}
