//! The clock of `buffered`, `hermite` and `extrapolate`: a set time behind the usual arrival.
//!
//! It aims at `now − usual transit time − buffer`. A snapshot's transit time is its arrival minus
//! its server time, so it covers both the latency and the difference between the two clocks. The
//! usual one is the median, which jitter hardly moves.

use super::{Clock, OutageBacklog, PlaybackClock, SlidingWindow, SnapshotTiming};
use crate::smoothing::Seconds;

/// Long enough for the median to stand still under jitter.
const TRANSIT_WINDOW: Seconds = Seconds(10.0);
/// A silence this long is an outage, even at one snapshot a second.
const MIN_OUTAGE: Seconds = Seconds(1.5);
/// A small gap to the target shrinks by a factor of e in this time, which the eye does not catch.
const SETTLE_TIME: Seconds = Seconds(1.0);
/// A median never wanders this far, so a wider gap means that the link or the buffer has changed.
const WIDE_GAP: Seconds = Seconds(0.05);
const MIN_RATE: f64 = 0.5;
const MAX_RATE: f64 = 2.0;
/// Playback stops this long after the next snapshot was due. The server's clock may have paused,
/// and time that has been shown cannot be taken back.
const MAX_OVERRUN: Seconds = Seconds(0.4);

#[derive(Clone, Debug)]
pub struct FixedDelayClock {
    transit_times: SlidingWindow,
    backlog: OutageBacklog,
    /// It starts in the first frame, when the buffer is known.
    playback: Option<PlaybackClock>,
    /// The last frame's playback time. In a silence it stops, while `playback` runs on unseen.
    shown: Seconds,
}

impl Clock for FixedDelayClock {
    fn start(first: SnapshotTiming) -> Self {
        Self {
            transit_times: SlidingWindow::new(TRANSIT_WINDOW, first.arrival, first.transit_time()),
            backlog: OutageBacklog::default(),
            playback: None,
            shown: Seconds::LONG_AGO,
        }
    }

    fn observe(&mut self, snapshot: SnapshotTiming, previous: SnapshotTiming) {
        let now = snapshot.arrival;
        if now - previous.arrival > MIN_OUTAGE {
            self.backlog.note_outage_end(now, self.transit_times.median());
        }
        if !self.backlog.contains(snapshot.server_time, now) {
            self.transit_times.push_and_follow_level(now, snapshot.transit_time());
        }
    }

    fn measure_afresh(&mut self, newest: SnapshotTiming) {
        self.transit_times.restart(newest.arrival, newest.transit_time());
        self.backlog = OutageBacklog::default();
    }

    fn rate(&self) -> f64 {
        match &self.playback {
            Some(playback) if playback.time() > self.shown => 0.0,
            Some(playback) => playback.rate(),
            None => 1.0,
        }
    }
}

impl FixedDelayClock {
    /// Runs the clock up to `now`, and returns the playback time.
    pub fn advance(
        &mut self,
        now: Seconds,
        newest: SnapshotTiming,
        buffer: Seconds,
        longest_guess: Seconds,
    ) -> Seconds {
        let buffer = if buffer.is_plausible() { buffer } else { Seconds::ZERO };
        let target = now - self.transit_times.median() - buffer;
        let playback = self.playback.get_or_insert_with(|| PlaybackClock::new(now, target));
        if playback.time() > target {
            // What it has run on unseen can be taken back.
            playback.set_time(self.shown.max(target));
        }

        // A negative buffer is meant to run past the newest snapshot, by that much.
        let last_drawable_time = newest.server_time - buffer.min(Seconds::ZERO);
        let is_starved = playback.time() > last_drawable_time;
        let gap = playback.gap_to(target, now);
        let rate = if is_starved && gap < -WIDE_GAP {
            // Everything has stalled anyway, so the clock may as well wait for its target.
            0.0
        } else {
            rate_to_close(gap, playback.time_since_last_frame(now))
        };
        let time = playback.advance(now, target, rate);

        let limit = last_drawable_time + newest.interval + MAX_OVERRUN.max(longest_guess);
        self.shown = time.min(limit).max(self.shown);
        self.shown
    }
}

/// The playback rate for a clock that is `gap` behind its target. A wider gap closes sooner.
fn rate_to_close(gap: Seconds, delta_time: Seconds) -> f64 {
    let haste = 1.0 + (gap / WIDE_GAP).abs();
    // Closing the gap in less than a frame would overshoot it.
    let settle_time = (SETTLE_TIME * haste.recip()).max(delta_time);
    (1.0 + gap / settle_time).clamp(MIN_RATE, MAX_RATE)
}
