//! The object for each connection.

use super::clock::{Arrival, Clock, Recent};
use super::doubt::{Doubt, MOST_LEAP, MOST_RELAPSE};
use super::technique::Frame;
use super::{AdaptiveConfig, Seconds, Technique};

/// Assumed until two snapshots have come. Twenty a second is the commonest rate.
const FIRST_INTERVAL: Seconds = Seconds(0.05);
/// Long enough that a run of losses is not taken for a slower server.
const INTERVAL_WINDOW: Seconds = Seconds(3.0);
/// A frame this long after the last snapshot has nothing to draw, and its time may be corrupt.
const LONGEST_SILENCE: Seconds = Seconds(3600.0);

/// A frame that is overdue by this much. The clocks take a longer silence for an outage.
const HITCH: std::ops::Range<Seconds> = Seconds(0.05)..Seconds(1.0);

/// Decides which instant of the server's time each frame shows. Keep one for each connection.
///
/// Call [`observe`](Self::observe) for every snapshot and [`advance`](Self::advance) once a frame.
/// The server's clock and the client's need not agree. Each must only run steadily.
///
/// A time stamp that is not finite, or is far from all the others, is ignored. If five such in a
/// row agree, a clock has been set, and the timeline starts again from there.
#[derive(Clone, Debug)]
pub struct Timeline<K: Technique = AdaptiveConfig> {
    /// It may be changed at any time.
    pub config: K,
    /// The time between two snapshots at the server. If it is `None`, it is measured.
    pub interval: Option<Seconds>,
    running: Option<Running<K::Clock>>,
    pub(super) frame: Option<Frame>,
}

#[derive(Clone, Debug)]
struct Running<C> {
    clock: C,
    newest: Arrival,
    /// Between one snapshot and the next, in server time.
    gaps: Recent,
    doubt: Doubt,
}

impl<K: Technique> Timeline<K> {
    /// A timeline that waits for its first snapshot. The config's type chooses the technique.
    pub fn new(config: K) -> Self {
        Self { config, interval: None, running: None, frame: None }
    }

    /// Takes a snapshot's time on the server's clock, and its arrival on the client's.
    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds) {
        if !server_time.is_sane() || !arrival.is_sane() {
            return;
        }
        let given =
            self.interval.filter(|&interval| interval > Seconds::ZERO && interval < MOST_LEAP);
        let mut arrival =
            Arrival { server_time, time: arrival, interval: given.unwrap_or(FIRST_INTERVAL) };
        let Some(Running { clock, newest, gaps, doubt }) = &mut self.running else {
            return self.start(arrival);
        };

        let (gap, waited) = (server_time - newest.server_time, arrival.time - newest.time);
        let is_absurd = gap > waited.max(Seconds::ZERO) + MOST_LEAP
            || gap.min(waited) < -MOST_RELAPSE
            || waited > gap + LONGEST_SILENCE;
        if is_absurd {
            if doubt.is_overruled_by(server_time) {
                self.start(arrival);
            }
            return;
        }
        *doubt = Doubt::default();
        if gap == Seconds::ZERO {
            return;
        }
        if given.is_none() {
            if gap > Seconds::ZERO {
                gaps.push(arrival.time, gap);
            }
            arrival.interval = gaps.median();
        }
        // What comes while the game itself has stalled may only seem late. One hitch is not jitter.
        let stalled = |last: Frame| {
            (last.elapsed * 2.0 + HITCH.start..HITCH.end).contains(&(arrival.time - last.now))
        };
        if !self.frame.is_some_and(stalled) {
            clock.observe(arrival, *newest);
        }
        if gap > Seconds::ZERO {
            *newest = arrival;
        }
    }

    /// Starts the frame at `now` on the client's clock. Call it after that frame's snapshots.
    pub fn advance(&mut self, now: Seconds) {
        let Some(Running { clock, newest, .. }) = &mut self.running else { return };
        if !(-MOST_RELAPSE..LONGEST_SILENCE).contains(&(now - newest.time)) {
            return;
        }
        if self.frame.is_some_and(|last| now < last.now - MOST_LEAP) {
            // The last frame's time was the wrong one, and has carried the clock away.
            (*clock, self.frame) = (Clock::start(*newest), None);
        }
        let elapsed = self.frame.map_or(Seconds::ZERO, |last| (now - last.now).max(Seconds::ZERO));
        self.frame = Some(Frame { now, elapsed, time: self.config.play(clock, now, *newest) });
    }

    /// The server time that this frame shows, once there has been a snapshot and a frame.
    pub fn time(&self) -> Option<Seconds> {
        self.frame.map(|frame| frame.time)
    }

    /// How far the newest snapshot is ahead of [`time`](Self::time). Negative when starved.
    pub fn depth(&self) -> Option<Seconds> {
        Some(self.newest()? - self.time()?)
    }

    /// Seconds of server time played per second.
    pub fn rate(&self) -> f64 {
        self.running.as_ref().map_or(1.0, |running| running.clock.rate())
    }

    /// The latest server time that it believes.
    #[inline]
    pub(super) fn newest(&self) -> Option<Seconds> {
        self.running.as_ref().map(|running| running.newest.server_time)
    }

    fn start(&mut self, first: Arrival) {
        let gaps = Recent::new(INTERVAL_WINDOW, first.time, first.interval);
        let clock = Clock::start(first);
        self.running = Some(Running { clock, newest: first, gaps, doubt: Doubt::default() });
        self.frame = None;
    }
}
