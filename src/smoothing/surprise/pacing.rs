//! What a sender tells its clients about its timing.

use crate::smoothing::Seconds;
use crate::smoothing::clock_reset::MAX_FORWARD_JUMP;

/// An update is sent after this many intervals, surprise or not. The client cannot tell a lost
/// update from a good guess, so this bounds how long a loss can mislead it.
const MAX_GAP_INTERVALS: f64 = 2.0;

/// How a [`Sender`](super::Sender) times its updates. Send it with each, and give it to
/// [`Timeline::observe_update`](crate::smoothing::Timeline::observe_update).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pacing {
    /// One over the sender's mean rate. It never changes.
    pub interval: Seconds,
    /// How far behind the updates' arrival the client should play. It is at most one interval.
    pub delay: Seconds,
}

impl Pacing {
    /// For a client to rebuild it from a message.
    pub const fn new(interval: Seconds, delay: Seconds) -> Self {
        Self { interval, delay }
    }

    /// The longest time between two updates: two intervals, if the server's ticks are even.
    pub fn max_gap(&self) -> Seconds {
        self.interval * MAX_GAP_INTERVALS
    }

    /// How far the client can play past the newest update before the next is overdue. Until then,
    /// silence means that its guess is good.
    pub(in crate::smoothing) fn trusted_time(&self) -> Seconds {
        self.max_gap() - self.delay
    }

    /// How far it must play past the newest update to bridge the loss of the next.
    pub(in crate::smoothing) fn bridged_time(&self) -> Seconds {
        self.trusted_time() + self.max_gap()
    }

    /// It has come off the wire, so it may be anything.
    pub(in crate::smoothing) fn is_possible(&self) -> bool {
        let is_interval_possible =
            self.interval > Seconds::ZERO && self.interval < MAX_FORWARD_JUMP;
        is_interval_possible && (Seconds::ZERO..=self.max_gap()).contains(&self.delay)
    }
}
