//! Loss: how many snapshots never arrived.
//!
//! **Idea.** The server numbers each client's snapshots, so the first and the newest number tell
//! how many it sent. The numbers say nothing of a silence that has not ended, nor of the time
//! between two sessions. There the count is estimated from the rate at which snapshots last came.
//!
//! **Formula.** lost = expected − received, where
//! expected = (newest number − first number + 1) + silent time / sync interval

use crate::client::SnapshotInfo;
use crate::net::protocol::SendRule;
use crate::smoothing::Seconds;
use crate::world::TICK;

/// When a snapshot is this much overdue, it and those after it are not just on their way.
const SILENCE: Seconds = Seconds(1.0);

/// Counts the snapshots that should have arrived, across rejoins.
#[derive(Default)]
pub struct LossCounter {
    /// Up to the newest that has arrived.
    expected: u64,
    /// The lowest number of this session. It need not be 0: earlier snapshots may have overtaken the
    /// welcome, and been ignored.
    first: u64,
    /// `None` until this session has had a snapshot.
    newest: Option<SnapshotInfo>,
    /// When the newest of any session arrived.
    last_arrival: Seconds,
    /// `None` until two snapshots have shown it. It outlasts a session.
    sync_interval: Option<Seconds>,
}

impl LossCounter {
    pub fn on_join(&mut self) {
        self.newest = None;
    }

    pub fn on_snapshot(&mut self, snapshot: SnapshotInfo) {
        let SnapshotInfo { sequence, arrival, .. } = snapshot;
        match self.newest {
            // Of those due since the last session's newest, all but this one were missed.
            None => {
                self.expected += self.due_since_newest(arrival).max(1);
                self.first = sequence;
            }
            Some(newest) if sequence <= newest.sequence => {
                self.expected += self.first.saturating_sub(sequence);
                self.first = self.first.min(sequence);
                return;
            }
            Some(newest) => {
                let intervals = sequence - newest.sequence;
                let elapsed = snapshot.server_time - newest.server_time;
                self.expected += intervals;
                self.sync_interval = Some(match snapshot.send {
                    SendRule::Steady => (elapsed * (intervals as f64).recip()).max(TICK),
                    // Only the longest gap is certain, so this counts the fewest that can have been sent.
                    SendRule::Surprise => snapshot.send.max_gap(snapshot.sync_hz),
                });
            }
        }
        self.newest = Some(snapshot);
        self.last_arrival = arrival;
    }

    /// How many snapshots a perfect link would have brought by `now`.
    pub fn expected(&self, now: Seconds) -> u64 {
        let is_silent =
            self.sync_interval.is_some_and(|interval| now - self.last_arrival > interval + SILENCE);
        self.expected + if is_silent { self.due_since_newest(now) } else { 0 }
    }

    fn due_since_newest(&self, now: Seconds) -> u64 {
        self.sync_interval
            .map_or(0, |interval| ((now - self.last_arrival) / interval).round() as u64)
    }
}
