//! A clock that chooses its own delay, and steers toward it.
//!
//! One measurement drives it. A snapshot's *lateness* is its arrival minus the server time of the
//! first snapshot that was still awaited, so it counts jitter, loss and reordering alike. Played
//! one interval plus that lateness behind, no frame would have needed a guess.

use super::playback::Playback;
use super::{Arrival, Backlog, Clock, Recent};
use crate::smoothing::{AdaptiveConfig, Seconds};

/// The buffer covers this share of the last few seconds' lateness, with a hair to spare.
const USUAL_WINDOW: Seconds = Seconds(5.0);
const MARGIN: Seconds = Seconds(0.001);
/// Spikes recur, so the worst is remembered longer. A guess may bridge this much of it.
const SPIKE_WINDOW: Seconds = Seconds(30.0);
const SPIKE_BRIDGE: Seconds = Seconds(0.08);
/// However bad the link, the buffer stays within this share of an interval, and this time, of
/// the median. Waiting longer costs more than the guesses that it saves.
const CAP: (f64, Seconds) = (0.4, Seconds(0.005));
/// A gap this much longer than the interval is an outage. No buffer is worth that.
const OUTAGE: Seconds = Seconds(0.6);

/// The eye misses a change of speed this small. Slowing matters more, since it prevents guesses.
const GENTLY_FASTER: f64 = 0.015;
/// For a while after a lasting change, the delay to be won is real, and worth a brisker pace.
const AFTER_CHANGE: (Seconds, f64) = (Seconds(3.0), 0.04);
const GENTLY_SLOWER: f64 = 0.05;
const SETTLE: Seconds = Seconds(1.5);
/// Beyond gentle steering, the extra speed grows as (error / this) squared.
const HURRY: Seconds = Seconds(0.7);
/// Nobody knows the speed yet just after a join, so the clock may find its place quickly.
const START: Seconds = Seconds(1.5);
const SETTLE_AT_START: Seconds = Seconds(0.5);
/// The clock eases to a stop over this last part of a guess.
const BRAKING: Seconds = Seconds(0.06);

#[derive(Clone, Debug)]
pub struct AdaptiveDelay {
    lateness: Recent,
    /// Lateness above the median, so that a lasting change of latency is not taken for a spike.
    spikes: Recent,
    backlog: Backlog,
    first_arrival: Seconds,
    last_change: Option<Seconds>,
    playback: Playback,
}

impl Clock for AdaptiveDelay {
    fn start(first: Arrival) -> Self {
        Self {
            lateness: Recent::new(USUAL_WINDOW, first.time, first.transit()),
            spikes: Recent::new(SPIKE_WINDOW, first.time, Seconds::ZERO),
            backlog: Backlog::default(),
            first_arrival: first.time,
            last_change: None,
            playback: Playback::new(first.time, first.server_time - first.interval),
        }
    }

    fn observe(&mut self, arrival: Arrival, newest: Arrival) {
        if arrival.server_time <= newest.server_time {
            return;
        }
        let interval = arrival.interval.max(newest.interval);
        let awaited = (newest.server_time + interval).min(arrival.server_time);
        if arrival.time - newest.time > interval + OUTAGE {
            self.backlog.begin(arrival.time, self.lateness.median());
        }
        if !self.backlog.holds(awaited, arrival.time) {
            let has_changed = self.lateness.follow(arrival.time, arrival.time - awaited);
            self.spikes.push(arrival.time, arrival.time - awaited - self.lateness.median());
            if has_changed {
                self.spikes.keep_last(1);
                self.last_change = Some(arrival.time);
            }
        }
    }

    fn rate(&self) -> f64 {
        self.playback.rate()
    }
}

impl AdaptiveDelay {
    pub fn advance(&mut self, now: Seconds, newest: Arrival, config: &AdaptiveConfig) -> Seconds {
        let end_of_guess = newest.server_time + config.longest_guess;
        let target = (now - self.delay(newest.interval, config)).min(end_of_guess);
        let room = end_of_guess - self.playback.time();
        let is_starting = now - self.first_arrival < START;
        let is_new_route = self.last_change.is_some_and(|change| now - change < AFTER_CHANGE.0);
        let faster = if is_new_route { AFTER_CHANGE.1 } else { GENTLY_FASTER };
        self.playback.advance(now, target, |behind| {
            let rate =
                if is_starting { 1.0 + behind / SETTLE_AT_START } else { steer(behind, faster) };
            if room < BRAKING { rate.min((room / BRAKING).max(0.0).sqrt()) } else { rate }
        })
    }

    fn delay(&self, interval: Seconds, config: &AdaptiveConfig) -> Seconds {
        let median = self.lateness.median();
        let usual = self.lateness.percentile(config.coverage);
        let spike = median + self.spikes.percentile(1.0) - SPIKE_BRIDGE;
        let cap = median + interval * CAP.0 + CAP.1;
        interval + usual.max(spike).min(cap) + MARGIN
    }
}

/// The clock's rate when it is this far behind its target, or ahead if negative.
fn steer(behind: Seconds, faster: f64) -> f64 {
    let gentle = (behind / SETTLE).clamp(-GENTLY_SLOWER, faster);
    let urgency = behind / HURRY;
    1.0 + gentle + urgency * urgency.abs()
}
