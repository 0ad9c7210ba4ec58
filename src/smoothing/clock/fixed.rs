//! A clock that stays a set time behind the usual arrival.

use super::playback::Playback;
use super::{Arrival, Backlog, Clock, Recent};
use crate::smoothing::Seconds;

/// Long enough for the median to stand still under jitter.
const WINDOW: Seconds = Seconds(10.0);
/// A silence this long is an outage, even at one snapshot a second.
const OUTAGE: Seconds = Seconds(1.5);

/// Follows `now − m − buffer` smoothly, where m is the median of (arrival − server time) since
/// the link last changed. So m covers both the latency and the difference between the two clocks.
#[derive(Clone, Debug)]
pub struct FixedDelay {
    transits: Recent,
    backlog: Backlog,
    playback: Option<Playback>,
}

impl Clock for FixedDelay {
    fn start(first: Arrival) -> Self {
        let transits = Recent::new(WINDOW, first.time, first.transit());
        Self { transits, backlog: Backlog::default(), playback: None }
    }

    fn observe(&mut self, arrival: Arrival, newest: Arrival) {
        if arrival.time - newest.time > OUTAGE {
            self.backlog.begin(arrival.time, self.transits.median());
        }
        if !self.backlog.holds(arrival.server_time, arrival.time) {
            self.transits.follow(arrival.time, arrival.transit());
        }
    }

    fn rate(&self) -> f64 {
        self.playback.as_ref().map_or(1.0, Playback::rate)
    }
}

impl FixedDelay {
    pub fn advance(&mut self, now: Seconds, newest: Arrival, buffer: Seconds) -> Seconds {
        let buffer = if buffer.is_sane() { buffer } else { Seconds::ZERO };
        let target = now - self.transits.median() - buffer;
        let playback = self.playback.get_or_insert_with(|| Playback::new(now, target));
        playback.follow(now, target, newest.server_time - buffer.min(Seconds::ZERO))
    }
}
