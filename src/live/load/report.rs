//! The result of a load test: every client's counts, added up.

use std::time::Duration;

use serde::Serialize;

use super::load_client::LoadClient;
use super::stats::{SnapshotSpan, SnapshotStats};
use crate::client::ConnectionStatus;
use crate::net::protocol::{SendRule, Subscription};

/// The fields' names and order are those of `load --json`.
#[derive(Debug, Default, Serialize)]
pub struct LoadReport {
    pub clients: usize,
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
    pub server_ticks_per_second: f64,
    /// Why the first client that is not joined is not.
    pub failure: Option<String>,
}

impl LoadReport {
    pub(super) fn new(
        clients: &[LoadClient],
        now: Duration,
        measured_for: Duration,
        subscription: Subscription,
    ) -> Self {
        let seconds = measured_for.as_secs_f64();
        let mut report = Self { clients: clients.len(), seconds, ..Self::default() };

        let mut all_stats = Vec::new();
        for client in clients {
            report.add_status(client.connection.status(now, subscription));
            if client.has_ever_joined() {
                all_stats.push(&client.stats);
            }
        }
        report.add_stats(&all_stats, subscription);
        report
    }

    fn add_status(&mut self, status: ConnectionStatus) {
        let failure = match status {
            ConnectionStatus::Connected => {
                self.joined += 1;
                return;
            }
            ConnectionStatus::Refused(refusal) => refusal.to_string(),
            ConnectionStatus::Silent(_) => "the server fell silent".to_owned(),
            ConnectionStatus::Waiting | ConnectionStatus::Joining => {
                "the server did not answer".to_owned()
            }
        };
        self.failure.get_or_insert(failure);
    }

    fn add_stats(&mut self, all_stats: &[&SnapshotStats], subscription: Subscription) {
        // Counting by the clock shows a server that fell silent, which sequence numbers would not.
        let least_rate_hz = match subscription.send {
            SendRule::Steady => f64::from(subscription.sync_hz),
            SendRule::Surprise => {
                subscription.send.max_gap(subscription.sync_hz).as_secs_f64().recip()
            }
        };
        let expected_by_clock = ((self.seconds * least_rate_hz) as u64).saturating_sub(1);

        let mut entities_received = 0;
        for stats in all_stats {
            let expected_by_sequence = stats.span.map_or(0, SnapshotSpan::snapshots_sent);
            self.snapshots_expected += expected_by_sequence.max(expected_by_clock);
            self.snapshots_received += stats.complete_snapshots;
            self.datagrams_received += stats.datagrams;
            self.bytes_received += stats.bytes;
            self.largest_datagram_bytes = self.largest_datagram_bytes.max(stats.max_datagram_bytes);
            self.entities = self.entities.max(stats.max_entities);
            entities_received += stats.entities;
        }
        self.bytes_per_entity = self.bytes_received as f64 / entities_received.max(1) as f64;

        for stats in all_stats {
            if stats.max_entities == self.entities && stats.unseen_ids.is_empty() {
                self.clients_with_every_entity += 1;
            }
        }
        if let Some(span) = all_stats.iter().find_map(|stats| stats.span) {
            self.server_ticks_per_second = span.ticks_per_second();
        }
    }
}
