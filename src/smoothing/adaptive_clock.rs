//! `adaptive`, the part for each connection: choose the delay, and steer toward it.
//!
//! One measurement drives it. A snapshot's *lateness* is its arrival minus the server time of the
//! first snapshot that was still awaited, so it counts jitter, loss and reordering alike. Played
//! one interval plus that lateness behind, no frame would have needed a guess.

use super::{Playback, Recent, Seconds};

/// Just under one square's width at the demo's speed, which bounds every overshoot.
pub(super) const LONGEST_GUESS: Seconds = Seconds(0.132);

/// The buffer covers this share of the last few seconds' lateness, with a hair to spare.
const USUAL_WINDOW: Seconds = Seconds(4.0);
const USUAL_SHARE: f64 = 0.95;
const MARGIN: Seconds = Seconds(0.001);
/// Spikes recur, so the worst is remembered longer. A guess may bridge this much of it.
const SPIKE_WINDOW: Seconds = Seconds(15.0);
const SPIKE_BRIDGE: Seconds = Seconds(0.08);
/// However bad the link, the buffer stays within half an interval, and this, of the median.
const CAP_ALLOWANCE: Seconds = Seconds(0.005);
/// A gap this much longer than the interval is an outage. No buffer is worth that.
const OUTAGE: Seconds = Seconds(0.6);

/// The eye misses a change of speed this small. Slowing matters more, since it prevents guesses.
const GENTLY_FASTER: f64 = 0.015;
const GENTLY_SLOWER: f64 = 0.05;
const SETTLE: Seconds = Seconds(1.5);
/// Beyond gentle steering, the extra speed grows as (error / this) squared.
const HURRY: Seconds = Seconds(0.8);
/// Nobody knows the speed yet just after a join, so the clock may find its place quickly.
const START: Seconds = Seconds(1.5);
const SETTLE_AT_START: Seconds = Seconds(0.5);
/// The clock eases to a stop over this last part of a guess.
const BRAKING: Seconds = Seconds(0.08);

/// Plays server time as soon as the link allows, with nothing to tune.
#[derive(Clone, Debug)]
pub struct AdaptiveClock {
    lateness: Recent,
    /// Lateness above the median, so that a lasting change of latency is not taken for a spike.
    spikes: Recent,
    newest: Seconds,
    interval: Seconds,
    first_arrival: Seconds,
    last_arrival: Seconds,
    /// Snapshots due before this sat out an outage, and say nothing about the link after it.
    backlog_until: Seconds,
    playback: Playback,
}

impl AdaptiveClock {
    /// Starts from the first snapshot's server time, its arrival on the client's clock, and the
    /// interval at which the server sends.
    pub fn new(server_time: Seconds, arrival: Seconds, interval: Seconds) -> Self {
        Self {
            lateness: Recent::new(USUAL_WINDOW, arrival, arrival - server_time),
            spikes: Recent::new(SPIKE_WINDOW, arrival, Seconds::ZERO),
            newest: server_time,
            interval,
            first_arrival: arrival,
            last_arrival: arrival,
            backlog_until: server_time,
            playback: Playback::new(arrival, server_time - interval),
        }
    }

    /// Call for every later snapshot. The interval may change.
    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds, interval: Seconds) {
        if server_time <= self.newest {
            return;
        }
        let longer_interval = interval.max(self.interval);
        let awaited = (self.newest + longer_interval).min(server_time);
        if arrival - self.last_arrival > longer_interval + OUTAGE {
            self.backlog_until = arrival - self.lateness.median();
        }
        if awaited > self.backlog_until {
            self.spikes.push(arrival, arrival - awaited - self.lateness.median());
            self.lateness.push(arrival, arrival - awaited);
        }
        (self.newest, self.last_arrival, self.interval) = (server_time, arrival, interval);
    }

    /// Call once a frame. Returns the server time to draw, which never decreases.
    pub fn advance(&mut self, now: Seconds) -> Seconds {
        let end_of_guess = self.newest + LONGEST_GUESS;
        let target = (now - self.delay()).min(end_of_guess);
        let room = end_of_guess - self.playback.time();
        let is_starting = now - self.first_arrival < START;
        self.playback.advance(now, target, |behind| {
            let rate = if is_starting { 1.0 + behind / SETTLE_AT_START } else { steer(behind) };
            if room < BRAKING { rate.min((room / BRAKING).max(0.0).sqrt()) } else { rate }
        })
    }

    /// Seconds of server time played per second.
    pub fn rate(&self) -> f64 {
        self.playback.rate()
    }

    fn delay(&self) -> Seconds {
        let median = self.lateness.median();
        let usual = self.lateness.percentile(USUAL_SHARE);
        let spike = median + self.spikes.percentile(1.0) - SPIKE_BRIDGE;
        let cap = median + self.interval * 0.5 + CAP_ALLOWANCE;
        self.interval + usual.max(spike).min(cap) + MARGIN
    }
}

/// The clock's rate when it is this far behind its target, or ahead if negative.
fn steer(behind: Seconds) -> f64 {
    let gentle = (behind / SETTLE).clamp(-GENTLY_SLOWER, GENTLY_FASTER);
    let urgency = behind / HURRY;
    1.0 + gentle + urgency * urgency.abs()
}
