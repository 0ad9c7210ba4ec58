//! How `adaptive` chooses its delay.
//!
//! **Idea.** To draw the path toward a snapshot, that snapshot must have arrived. So measure how
//! late snapshots have been, and play just far enough behind that most were in time.
//!
//! ```text
//! lateness = a snapshot's arrival − (the previous snapshot's server time + one interval)
//! ```
//!
//! Say that one is sent every 50 ms and takes 30 ms to arrive. Its lateness is that transit time,
//! 30 ms. If one is lost, the next has a lateness of 80 ms, since the client has waited that long
//! for news. So one number covers latency, jitter, loss and reordering. It also holds the difference
//! between the two machines' clocks, which is harmless: the delay is subtracted from the client's
//! clock, and the result is a time on the server's.
//!
//! **Formula.** playback time = now − delay, where
//!
//! ```text
//! delay = one snapshot interval + the lesser of
//!         - the lateness that 95 % of snapshots stay within, or the worst of 30 s − 80 ms if more
//!         - a cap: the median lateness + 0.4 of an interval + 5 ms
//! ```
//!
//! One interval is the least that any interpolation needs: P2 is sent that long after P1. At 20 Hz
//! with a median of 30 ms, the cap is 55 ms. With ±10 ms of jitter the 95 % decides, and the delay
//! is about 50 + 39 ms. With one snapshot in ten lost, the 95 % would be 80 ms, so the cap decides,
//! and the delay is 50 + 55 ms.
//!
//! **Price.** Snapshots that are later than that must be guessed across: one in twenty on a fair
//! link, and many more on a bad one. And the clock only drifts toward a new delay, since a jump
//! would show, so it takes a few seconds to follow a change in the link.
//!
//! On surprise, a snapshot is only due when the longest gap is up. The sender's own, shorter delay
//! takes the place of the one interval.
//!
//! The three steps are `observe` (measure), `delay` (choose) and `advance` (steer).

use super::AdaptiveConfig;
use crate::smoothing::Seconds;
use crate::smoothing::clock::{
    Clock, MAX_SPEED_UP, OutageBacklog, PlaybackClock, SlidingWindow, SnapshotTiming, gentle_rate,
};

#[derive(Clone, Debug)]
pub struct AdaptiveDelayClock {
    /// The lateness of each recent snapshot.
    lateness: SlidingWindow,
    /// How far each snapshot's lateness was above the median, over a longer time.
    spikes: SlidingWindow,
    backlog: OutageBacklog,
    /// When it began to measure the link.
    first_arrival: Seconds,
    has_silence_to_skip: bool,
    skipped: Seconds,
    /// When the link's latency last moved to a new level, as it does when the route changes.
    last_route_change: Option<Seconds>,
    playback: PlaybackClock,
}

// Step 1: measure each snapshot's lateness.

/// Long enough for a percentile to mean something: 100 snapshots at 20 Hz.
const LATENESS_WINDOW: Seconds = Seconds(5.0);
/// Spikes tend to recur, so the worst one is remembered for longer.
const SPIKE_WINDOW: Seconds = Seconds(30.0);
/// A silence this much longer than the interval is an outage, which no delay is worth covering.
const MIN_OUTAGE: Seconds = Seconds(0.6);

impl Clock for AdaptiveDelayClock {
    fn start(first: SnapshotTiming) -> Self {
        Self {
            lateness: SlidingWindow::new(LATENESS_WINDOW, first.arrival, first.transit_time()),
            spikes: SlidingWindow::new(SPIKE_WINDOW, first.arrival, Seconds::ZERO),
            backlog: OutageBacklog::default(),
            first_arrival: first.arrival,
            has_silence_to_skip: false,
            skipped: Seconds::ZERO,
            last_route_change: None,
            playback: PlaybackClock::new(first.arrival, first.server_time - least_delay(first)),
        }
    }

    fn observe(&mut self, snapshot: SnapshotTiming, previous: SnapshotTiming) {
        // The wait for a reordered snapshot was already counted by the one that overtook it.
        if snapshot.server_time <= previous.server_time {
            return;
        }
        let now = snapshot.arrival;
        let interval = snapshot.interval.max(previous.interval);
        self.has_silence_to_skip |= snapshot.follows_silence;
        let due_server_time = if snapshot.follows_silence {
            // Nothing was due in a silence.
            snapshot.server_time
        } else {
            (previous.server_time + interval).min(snapshot.server_time)
        };

        if now - previous.arrival > interval + MIN_OUTAGE {
            self.backlog.note_outage_end(now, self.lateness.median());
        }
        if self.backlog.contains(due_server_time, now) {
            return;
        }

        let lateness = now - due_server_time;
        let has_route_changed = self.lateness.push_and_follow_level(now, lateness);
        self.spikes.push(now, lateness - self.lateness.median());
        if has_route_changed {
            // What looked like spikes was the start of the new latency.
            self.spikes.keep_newest(1);
            self.last_route_change = Some(now);
        }
    }

    fn measure_afresh(&mut self, newest: SnapshotTiming) {
        self.lateness.restart(newest.arrival, newest.transit_time());
        self.spikes.restart(newest.arrival, Seconds::ZERO);
        self.backlog = OutageBacklog::default();
        self.first_arrival = newest.arrival;
    }

    fn skipped(&self) -> Seconds {
        self.skipped
    }

    fn rate(&self) -> f64 {
        self.playback.rate()
    }
}

// Step 2: choose the delay.

/// A guess can hide this much of a spike, so the delay need only cover the rest.
const GUESSABLE_SPIKE: Seconds = Seconds(0.08);
/// These two add up to the cap above the median lateness. Waiting longer would cost more than the
/// guesses that it saves.
const MAX_EXTRA_INTERVALS: f64 = 0.4;
const MAX_EXTRA_TIME: Seconds = Seconds(0.005);
/// The same cap on surprise, where guessing is the rule and a longer wait saves less.
const MAX_EXTRA_TIME_ON_SURPRISE: Seconds = Seconds(0.02);
/// Keeps a snapshot that is exactly on time from counting as late.
const SAFETY_MARGIN: Seconds = Seconds(0.001);

/// The interpolation delay that even a perfect link needs.
fn least_delay(newest: SnapshotTiming) -> Seconds {
    newest.pacing.map_or(newest.interval, |pacing| pacing.delay)
}

impl AdaptiveDelayClock {
    /// What to subtract from the client's clock to get the playback time. It is the interpolation
    /// delay, plus the difference between the two machines' clocks.
    fn delay(&self, newest: SnapshotTiming, config: &AdaptiveConfig) -> Seconds {
        let median = self.lateness.median();

        // Wait for nearly all snapshots: 95 % by default.
        let for_most_snapshots = self.lateness.percentile(config.coverage);
        // Wait longer if a recent spike was too long to guess across.
        let for_worst_spike = median + self.spikes.percentile(1.0) - GUESSABLE_SPIKE;
        // The cap overrides both: never wait much longer than for a typical snapshot.
        let cap = match newest.pacing {
            None => median + newest.interval * MAX_EXTRA_INTERVALS + MAX_EXTRA_TIME,
            Some(_) => median + MAX_EXTRA_TIME_ON_SURPRISE,
        };

        let lateness_to_cover = for_most_snapshots.max(for_worst_spike).min(cap);
        least_delay(newest) + lateness_to_cover + SAFETY_MARGIN
    }
}

// Step 3: steer the playback clock toward that delay, by running it a little fast or slow.

/// For a while after a change of route, the delay to be saved is real and worth a higher speed.
const NEW_ROUTE_PERIOD: Seconds = Seconds(3.0);
const MAX_SPEED_UP_ON_NEW_ROUTE: f64 = 0.04;
/// Just after joining, the player does not yet know how fast things move, so there is no limit.
const STARTUP_PERIOD: Seconds = Seconds(1.5);
const STARTUP_SETTLE_TIME: Seconds = Seconds(0.5);
/// When a guess is about to reach its limit, the clock eases to a stop over this last part of it.
const BRAKING_TIME: Seconds = Seconds(0.06);

impl AdaptiveDelayClock {
    /// Runs the clock up to `now`, and returns the playback time.
    pub fn advance(
        &mut self,
        now: Seconds,
        newest: SnapshotTiming,
        config: &AdaptiveConfig,
    ) -> Seconds {
        let bridged = newest.pacing.map_or(Seconds::ZERO, |pacing| pacing.bridged_time());
        let end_of_guess = newest.server_time + bridged + config.longest_guess;
        let target = (now - self.delay(newest, config)).min(end_of_guess);

        // Playback halted in a silence. There is nothing in it to play, so it need not catch up.
        self.skipped = Seconds::ZERO;
        if std::mem::take(&mut self.has_silence_to_skip) {
            let end_of_silence = target.min(newest.server_time - newest.interval);
            self.skipped = self.playback.gap_to(end_of_silence, now).max(Seconds::ZERO);
            self.playback.set_time(self.playback.time() + self.skipped);
        }

        let gap = self.playback.gap_to(target, now);
        let mut rate = self.rate_to_close(gap, now);

        let guess_left = end_of_guess - self.playback.time();
        if guess_left < BRAKING_TIME {
            // Under steady braking, speed goes as the square root of the distance left.
            rate = rate.min((guess_left / BRAKING_TIME).max(0.0).sqrt());
        }
        self.playback.advance(now, target, rate)
    }

    /// The playback rate for a clock that is `gap` behind its target, or ahead if that is negative.
    fn rate_to_close(&self, gap: Seconds, now: Seconds) -> f64 {
        if now - self.first_arrival < STARTUP_PERIOD {
            return 1.0 + gap / STARTUP_SETTLE_TIME;
        }
        let max_speed_up = match self.last_route_change {
            Some(change) if now - change < NEW_ROUTE_PERIOD => MAX_SPEED_UP_ON_NEW_ROUTE,
            _ => MAX_SPEED_UP,
        };
        gentle_rate(gap, max_speed_up)
    }
}
