//! How a server times its snapshots.

use super::Seconds;

/// On surprise, an update is sent after this many intervals anyway. The client cannot tell a lost
/// update from a good guess, so this bounds how long a loss can mislead it.
const MAX_GAP_INTERVALS: f64 = 2.0;
/// With a longer interval, the wait for a snapshot would outlast any game's time-out.
const MAX_INTERVAL: Seconds = Seconds(5.0);
/// An entity is left out for this long at most. Samples that are further apart make no path.
pub const MAX_WAIT: Seconds = Seconds(3.0);

/// How a server times its snapshots. Each [`Update`](super::Update) has one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pacing {
    /// The time between two snapshots. On surprise, one over the mean rate.
    pub interval: Seconds,
    /// How far behind the arrivals a client on a perfect link plays. It is at most one interval.
    pub delay: Seconds,
    /// Whether the server sends on surprise, and not steadily.
    pub on_surprise: bool,
    /// The length of the server's tick, if it is known.
    pub tick: Option<Seconds>,
}

impl Pacing {
    /// That of a server that sends on surprise, for a client to rebuild it from a message.
    pub const fn new(interval: Seconds, delay: Seconds) -> Self {
        Self { interval, delay, on_surprise: true, tick: None }
    }

    /// That of a server that sends once in every `interval`.
    pub const fn steady(interval: Seconds) -> Self {
        Self { interval, delay: interval, on_surprise: false, tick: None }
    }

    /// Sets [`tick`](Self::tick).
    #[must_use]
    pub const fn with_tick(self, tick: Seconds) -> Self {
        Self { tick: Some(tick), ..self }
    }

    /// The longest time between two snapshots: one interval, or two on surprise.
    pub fn max_gap(&self) -> Seconds {
        if self.on_surprise { self.interval * MAX_GAP_INTERVALS } else { self.interval }
    }

    /// How far a client plays past the newest snapshot before the next is overdue. Until then,
    /// hearing nothing means that its guess is good. In steady sending it is zero.
    pub(super) fn trusted_time(&self) -> Seconds {
        self.max_gap() - self.delay
    }

    /// For how long the snapshots leave out an entity that is in one of every `period`.
    pub(super) fn wait_for(&self, period: u16) -> Seconds {
        (self.interval * f64::from(period.saturating_sub(1))).min(MAX_WAIT)
    }

    /// It has come off the wire, so it may be anything.
    pub(super) fn is_possible(&self) -> bool {
        let is_short = |time: Seconds| time > Seconds::ZERO && time < MAX_INTERVAL;
        is_short(self.interval)
            && self.tick.is_none_or(is_short)
            && (Seconds::ZERO..=self.max_gap()).contains(&self.delay)
    }
}
