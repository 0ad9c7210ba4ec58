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
    /// The snapshots that were due before this session's first.
    expected_earlier: u64,
    /// `None` until this session has had a snapshot.
    session: Option<SequenceRange>,
    /// `None` until two snapshots have shown the rate. It outlasts a session.
    schedule: Option<SendSchedule>,
}

/// The snapshots that one session is known to have been sent.
struct SequenceRange {
    /// It need not be 0: earlier snapshots may have overtaken the welcome, and been ignored.
    first: u64,
    newest: u64,
    newest_server_time: Seconds,
}

/// When further snapshots are due.
struct SendSchedule {
    last_arrival: Seconds,
    sync_interval: Seconds,
}

impl LossCounter {
    pub fn on_join(&mut self) {
        self.expected_earlier = self.expected_up_to_newest();
        self.session = None;
    }

    pub fn on_snapshot(&mut self, snapshot: &SnapshotInfo) {
        let Some(session) = &mut self.session else {
            self.on_first_snapshot(snapshot);
            return;
        };
        session.first = session.first.min(snapshot.sequence);

        if snapshot.sequence > session.newest {
            let intervals = (snapshot.sequence - session.newest) as f64;
            let elapsed = snapshot.server_time - session.newest_server_time;
            let sync_interval = match snapshot.send {
                SendRule::Steady => (elapsed * intervals.recip()).max(TICK),
                // Only the longest gap is certain, so this counts the fewest that can have been sent.
                SendRule::Surprise => snapshot.send.max_gap(snapshot.sync_hz).into(),
            };
            self.schedule = Some(SendSchedule { last_arrival: snapshot.arrival, sync_interval });

            session.newest = snapshot.sequence;
            session.newest_server_time = snapshot.server_time;
        }
    }

    fn on_first_snapshot(&mut self, snapshot: &SnapshotInfo) {
        // Of the snapshots due since the last session's newest, all but this one were missed.
        self.expected_earlier += self.due_since_newest(snapshot.arrival).saturating_sub(1);
        if let Some(schedule) = &mut self.schedule {
            schedule.last_arrival = snapshot.arrival;
        }
        self.session = Some(SequenceRange {
            first: snapshot.sequence,
            newest: snapshot.sequence,
            newest_server_time: snapshot.server_time,
        });
    }

    /// How many snapshots a perfect link would have brought by `now`.
    pub fn expected(&self, now: Seconds) -> u64 {
        let overdue = if self.is_silent(now) { self.due_since_newest(now) } else { 0 };
        self.expected_up_to_newest() + overdue
    }

    fn expected_up_to_newest(&self) -> u64 {
        let in_this_session = match &self.session {
            Some(session) => session.newest - session.first + 1,
            None => 0,
        };
        self.expected_earlier + in_this_session
    }

    fn due_since_newest(&self, now: Seconds) -> u64 {
        let Some(schedule) = &self.schedule else { return 0 };
        ((now - schedule.last_arrival) / schedule.sync_interval).round() as u64
    }

    fn is_silent(&self, now: Seconds) -> bool {
        let Some(schedule) = &self.schedule else { return false };
        now - schedule.last_arrival > schedule.sync_interval + SILENCE
    }
}
