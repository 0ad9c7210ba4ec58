//! `Timeline`: runs a technique's clock for one connection, and shields it from bad timestamps.

use super::clock::{Clock, FrameTime, SlidingWindow, SnapshotTiming};
use super::clock_reset::{ClockResetDetector, MAX_BACKWARD_JUMP, MAX_FORWARD_JUMP};
use super::{AdaptiveConfig, Seconds, Technique};

/// Assumed until two snapshots have come. Twenty a second is the commonest rate.
const DEFAULT_INTERVAL: Seconds = Seconds(0.05);
/// Long enough that a run of losses is not taken for a slower server.
const INTERVAL_WINDOW: Seconds = Seconds(3.0);
/// A client time this long after the last snapshot is taken to be corrupt.
const MAX_SILENCE: Seconds = Seconds(3600.0);
/// The game has hitched when its next frame is this long overdue.
const MIN_HITCH: Seconds = Seconds(0.05);
/// A longer pause is left to the clocks, which treat it as an outage.
const MAX_HITCH: Seconds = Seconds(1.0);

/// Decides which instant of the server's time each frame shows. Keep one for each connection.
///
/// Call [`observe`](Self::observe) for every snapshot and [`advance`](Self::advance) once a frame.
/// The server's clock and the client's need not agree. Each must only run steadily.
///
/// A timestamp that is not finite, or is far from all the others, is ignored. If five such in a
/// row agree, a clock has been set, and the timeline starts again from there.
#[derive(Clone, Debug)]
pub struct Timeline<K: Technique = AdaptiveConfig> {
    /// It may be changed at any time.
    pub config: K,
    /// The time between two snapshots at the server. If it is `None`, it is measured.
    pub interval: Option<Seconds>,
    /// `None` before the first snapshot.
    running: Option<Running<K::Clock>>,
    /// `None` before the first frame.
    pub(super) frame: Option<FrameTime>,
}

#[derive(Clone, Debug)]
struct Running<C> {
    clock: C,
    /// The snapshot with the latest server time.
    newest: SnapshotTiming,
    /// The server time from each snapshot to the next.
    intervals: SlidingWindow,
    reset_detector: ClockResetDetector,
}

impl<K: Technique> Timeline<K> {
    /// A timeline that waits for its first snapshot. The config's type chooses the technique.
    pub fn new(config: K) -> Self {
        Self { config, interval: None, running: None, frame: None }
    }

    /// Takes a snapshot's time on the server's clock, and its arrival on the client's.
    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds) {
        if !server_time.is_plausible() || !arrival.is_plausible() {
            return;
        }
        let given_interval = self.given_interval();
        let interval = given_interval.unwrap_or(DEFAULT_INTERVAL);
        let mut snapshot = SnapshotTiming { server_time, arrival, interval };
        let arrived_in_hitch = self.is_in_hitch(arrival);

        let Some(running) = &mut self.running else {
            self.start(snapshot);
            return;
        };
        let previous = running.newest;
        if is_outlier(snapshot, previous) {
            if running.reset_detector.confirms_reset(server_time) {
                self.start(snapshot);
            }
            return;
        }
        running.reset_detector = ClockResetDetector::default();

        let is_duplicate = server_time == previous.server_time;
        if is_duplicate {
            return;
        }
        let is_newest = server_time > previous.server_time;
        if given_interval.is_none() {
            if is_newest {
                running.intervals.push(arrival, server_time - previous.server_time);
            }
            snapshot.interval = running.intervals.median();
        }
        // A snapshot that waited for the game itself only seems late. That is not the link's jitter.
        if !arrived_in_hitch {
            running.clock.observe(snapshot, previous);
        }
        if is_newest {
            running.newest = snapshot;
        }
    }

    /// Starts the frame at `now` on the client's clock. Call it after that frame's snapshots.
    pub fn advance(&mut self, now: Seconds) {
        let Some(running) = &mut self.running else { return };
        let since_newest = now - running.newest.arrival;
        if !(-MAX_BACKWARD_JUMP..MAX_SILENCE).contains(&since_newest) {
            return;
        }
        if let Some(last_frame) = self.frame
            && now < last_frame.now - MAX_FORWARD_JUMP
        {
            // The last frame's time was corrupt, and has taken the clock far into the future.
            running.clock = Clock::start(running.newest);
            self.frame = None;
        }
        let delta_time = match self.frame {
            Some(last_frame) => (now - last_frame.now).max(Seconds::ZERO),
            None => Seconds::ZERO,
        };
        let playback_time = self.config.playback_time(&mut running.clock, now, running.newest);
        self.frame = Some(FrameTime { now, delta_time, playback_time });
    }

    /// The server time that this frame shows, once there has been a snapshot and a frame.
    pub fn time(&self) -> Option<Seconds> {
        self.frame.map(|frame| frame.playback_time)
    }

    /// How far the newest snapshot is ahead of [`time`](Self::time). Negative when starved.
    pub fn depth(&self) -> Option<Seconds> {
        Some(self.newest_server_time()? - self.time()?)
    }

    /// Seconds of server time played per second.
    pub fn rate(&self) -> f64 {
        self.running.as_ref().map_or(1.0, |running| running.clock.rate())
    }

    #[inline]
    pub(super) fn newest_server_time(&self) -> Option<Seconds> {
        self.running.as_ref().map(|running| running.newest.server_time)
    }

    fn start(&mut self, first: SnapshotTiming) {
        self.running = Some(Running {
            clock: Clock::start(first),
            newest: first,
            intervals: SlidingWindow::new(INTERVAL_WINDOW, first.arrival, first.interval),
            reset_detector: ClockResetDetector::default(),
        });
        self.frame = None;
    }

    /// The interval that the game has set, if it is a possible one.
    fn given_interval(&self) -> Option<Seconds> {
        self.interval.filter(|&interval| interval > Seconds::ZERO && interval < MAX_FORWARD_JUMP)
    }

    /// Whether the game should have drawn another frame well before `now`.
    fn is_in_hitch(&self, now: Seconds) -> bool {
        let Some(last_frame) = self.frame else { return false };
        let hitch = last_frame.delta_time * 2.0 + MIN_HITCH..MAX_HITCH;
        hitch.contains(&(now - last_frame.now))
    }
}

/// Whether either clock has moved further since `previous` than any link can explain.
fn is_outlier(snapshot: SnapshotTiming, previous: SnapshotTiming) -> bool {
    let server_elapsed = snapshot.server_time - previous.server_time;
    let client_elapsed = snapshot.arrival - previous.arrival;

    let server_jumped_ahead = server_elapsed > client_elapsed.max(Seconds::ZERO) + MAX_FORWARD_JUMP;
    let client_jumped_ahead = client_elapsed > server_elapsed + MAX_SILENCE;
    let either_jumped_back = server_elapsed.min(client_elapsed) < -MAX_BACKWARD_JUMP;
    server_jumped_ahead || client_jumped_ahead || either_jumped_back
}
