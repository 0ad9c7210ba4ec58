//! `Timeline`: runs a technique's clock for one connection, and shields it from bad timestamps.

use super::clock::{
    Clock, FrameTime, PauseDetector, ServerRate, SlidingWindow, SnapshotTiming, is_silence,
};
use super::clock_reset::{ClockResetDetector, MAX_BACKWARD_JUMP, MAX_FORWARD_JUMP};
use super::rejected::Fault;
use super::{AdaptiveConfig, Rejected, Seconds, Technique};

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
/// The server's clock need not agree with the client's. It may also run slow or fast, or pause.
///
/// A timestamp that is not finite, or is far from all the others, is ignored. If five such in a
/// row agree, a clock has been set, and the timeline starts again from there.
/// [`rejected`](Self::rejected) counts them.
#[derive(Clone, Debug)]
pub struct Timeline<K: Technique = AdaptiveConfig> {
    /// It may be changed at any time.
    pub config: K,
    /// The time between two snapshots at the server. If it is `None`, it is measured.
    pub interval: Option<Seconds>,
    /// `None` before the first snapshot.
    running: Option<Running<K::Clock>>,
    /// `None` before the first frame.
    pub(super) frame: Option<Frame>,
    frame_count: u64,
    /// Off for the clocks of 0.1.0, whose entities have no delay of their own to hide a skip in.
    pub(super) skips_silences: bool,
    rejected: Rejected,
}

/// What every entity needs to know about one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub number: u64,
    pub time: FrameTime,
    /// How much of a silence the playback time has jumped over since the last frame.
    pub skipped: Seconds,
    pub newest: SnapshotTiming,
    /// The server time up to which snapshots should have arrived by now, if any were sent.
    pub heard_until: Seconds,
    /// An entity with a sample of this time or later is up to date. In a silence, none is.
    pub regular_from: Seconds,
}

impl Frame {
    /// Whether the newest snapshot lacks an entity that was last heard of then.
    #[inline]
    pub fn leaves_out(&self, last_heard: Seconds) -> bool {
        last_heard < self.newest.server_time
    }
}

/// How the server has been sending, for an entity to compare its own samples with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sending {
    pub interval: Seconds,
    /// The server time of the snapshot before the newest.
    pub previous_time: Seconds,
}

#[derive(Clone, Debug)]
struct Running<C> {
    /// It gets every client time as `server_rate` paces it.
    clock: C,
    /// The snapshot with the latest server time.
    newest: SnapshotTiming,
    /// The server time of the snapshot that was the newest before it.
    previous_time: Seconds,
    /// The server time from each snapshot to the next.
    intervals: SlidingWindow,
    has_silence_ended: bool,
    server_rate: ServerRate,
    pause_detector: PauseDetector,
    reset_detector: ClockResetDetector,
}

impl<K: Technique + Default> Default for Timeline<K> {
    fn default() -> Self {
        Self::new(K::default())
    }
}

impl<K: Technique> Timeline<K> {
    /// A timeline that waits for its first snapshot. The config's type chooses the technique.
    pub fn new(config: K) -> Self {
        Self {
            config,
            interval: None,
            running: None,
            frame: None,
            frame_count: 0,
            skips_silences: true,
            rejected: Rejected::default(),
        }
    }

    /// Sets [`interval`](Self::interval).
    #[must_use]
    pub fn with_interval(self, interval: Seconds) -> Self {
        Self { interval: Some(interval), ..self }
    }

    /// Takes a snapshot's time on the server's clock, and its arrival on the client's.
    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds) {
        if !server_time.is_plausible() || !arrival.is_plausible() {
            let is_finite = server_time.0.is_finite() && arrival.0.is_finite();
            self.rejected.count(if is_finite { Fault::TooFarAhead } else { Fault::NotFinite });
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
        if let Some(fault) = find_jump(snapshot, running.newest) {
            if running.reset_detector.confirms_reset(server_time) {
                self.start(snapshot);
            } else {
                self.rejected.count(fault);
            }
            return;
        }
        running.reset_detector = ClockResetDetector::default();

        let is_duplicate = server_time == running.newest.server_time;
        if is_duplicate {
            return;
        }
        if given_interval.is_none() {
            snapshot.interval = running.measure_interval(snapshot);
        }
        // A snapshot that waited for the game itself only seems late. That is not the link's jitter.
        if !arrived_in_hitch {
            let paced = running.server_rate.paced_snapshot(snapshot);
            running.clock.observe(paced, running.paced_newest());
        }
        if server_time > running.newest.server_time {
            running.take_newest(snapshot);
        }
    }

    /// Starts the frame at `now` on the client's clock. Call it after that frame's snapshots.
    pub fn advance(&mut self, now: Seconds) {
        let Some(running) = &mut self.running else { return };
        let since_newest = now - running.newest.arrival;
        if !(-MAX_BACKWARD_JUMP..MAX_SILENCE).contains(&since_newest) {
            return;
        }
        let newest = running.paced_newest();
        if let Some(last_frame) = self.frame
            && now < last_frame.time.now - MAX_FORWARD_JUMP
        {
            // The last frame's time was corrupt, and has taken the clock far into the future.
            running.clock = Clock::start(newest);
            self.frame = None;
        }
        let last = self.frame.map(|frame| frame.time);
        let delta_time = last.map_or(Seconds::ZERO, |last| (now - last.now).max(Seconds::ZERO));

        let skips = std::mem::take(&mut running.has_silence_ended) && self.skips_silences;
        if skips {
            running.clock.skip_silence();
        }
        let paced_now = running.server_rate.paced(now);
        let playback_time = self.config.playback_time(&mut running.clock, paced_now, newest);
        let skipped = match last {
            Some(last) if skips => playback_time - last.playback_time - delta_time,
            _ => Seconds::ZERO,
        };

        let heard_until = paced_now - newest.transit_time();
        let is_silent = is_silence(heard_until - newest.server_time, newest.interval);
        let regular_from = if is_silent || skips { Seconds(f64::MAX) } else { newest.server_time };

        self.frame_count += 1;
        self.frame = Some(Frame {
            number: self.frame_count,
            time: FrameTime { now, delta_time, playback_time, may_guess: true },
            skipped: skipped.max(Seconds::ZERO),
            newest,
            heard_until,
            regular_from,
        });
    }

    /// The server time that this frame shows, once there has been a snapshot and a frame.
    pub fn time(&self) -> Option<Seconds> {
        self.frame.map(|frame| frame.time.playback_time)
    }

    /// How far the newest snapshot is ahead of [`time`](Self::time). Negative when starved.
    pub fn depth(&self) -> Option<Seconds> {
        Some(self.newest_server_time()? - self.time()?)
    }

    /// Seconds of server time played per second.
    pub fn rate(&self) -> f64 {
        let clock_rate = self.running.as_ref().map_or(1.0, |running| running.clock.rate());
        clock_rate * self.server_rate()
    }

    /// Seconds that the server's clock gains in one of the client's. It is exactly 1 unless the
    /// server has clearly run slow or fast for a few seconds.
    ///
    /// A game that predicts should run its own ticks at this rate, or its inputs will pile up.
    pub fn server_rate(&self) -> f64 {
        self.running.as_ref().map_or(1.0, |running| running.server_rate.rate())
    }

    /// The snapshots that [`observe`](Self::observe) has ignored as faulty. Look here first if
    /// nothing moves.
    pub fn rejected(&self) -> Rejected {
        self.rejected
    }

    #[inline]
    pub(super) fn newest_server_time(&self) -> Option<Seconds> {
        self.running.as_ref().map(|running| running.newest.server_time)
    }

    /// Whether two samples that are this far apart came in neighbouring snapshots.
    #[inline]
    pub(super) fn is_one_interval(&self, gap: Seconds) -> bool {
        self.running.as_ref().is_some_and(|running| gap < running.newest.interval * 1.5)
    }

    pub(super) fn sending(&self) -> Option<Sending> {
        let running = self.running.as_ref()?;
        Some(Sending { interval: running.newest.interval, previous_time: running.previous_time })
    }

    fn start(&mut self, first: SnapshotTiming) {
        self.running = Some(Running {
            clock: Clock::start(first),
            newest: first,
            previous_time: first.server_time - first.interval,
            intervals: SlidingWindow::new(INTERVAL_WINDOW, first.arrival, first.interval),
            has_silence_ended: false,
            server_rate: ServerRate::new(first),
            pause_detector: PauseDetector::default(),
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
        let Some(Frame { time: last_frame, .. }) = self.frame else { return false };
        let hitch = last_frame.delta_time * 2.0 + MIN_HITCH..MAX_HITCH;
        hitch.contains(&(now - last_frame.now))
    }
}

impl<C: Clock> Running<C> {
    fn paced_newest(&self) -> SnapshotTiming {
        self.server_rate.paced_snapshot(self.newest)
    }

    fn measure_interval(&mut self, snapshot: SnapshotTiming) -> Seconds {
        let gap = snapshot.server_time - self.newest.server_time;
        let last_gap = self.newest.server_time - self.previous_time;
        // One long gap is a silence. Only a second shows that the server sends less often.
        if gap > Seconds::ZERO && !is_silence(gap, last_gap) {
            self.intervals.push(snapshot.arrival, gap);
        }
        self.intervals.median()
    }

    /// Takes a snapshot that is newer than all before it, and sees what the server's clock has done.
    fn take_newest(&mut self, snapshot: SnapshotTiming) {
        let previous = self.paced_newest();
        self.previous_time = previous.server_time;
        self.newest = snapshot;
        if is_silence(snapshot.server_time - previous.server_time, snapshot.interval) {
            self.has_silence_ended = true;
        }

        let has_paused = self.pause_detector.confirms_pause(self.paced_newest(), previous);
        let has_rate_changed = self.server_rate.observe(snapshot);
        if has_paused || has_rate_changed {
            self.clock.measure_afresh(self.paced_newest());
        }
    }
}

/// Whether either clock has moved further since `previous` than any link can explain.
fn find_jump(snapshot: SnapshotTiming, previous: SnapshotTiming) -> Option<Fault> {
    let server_elapsed = snapshot.server_time - previous.server_time;
    let client_elapsed = snapshot.arrival - previous.arrival;

    let server_jumped_ahead = server_elapsed > client_elapsed.max(Seconds::ZERO) + MAX_FORWARD_JUMP;
    let client_jumped_ahead = client_elapsed > server_elapsed + MAX_SILENCE;
    let either_jumped_back = server_elapsed.min(client_elapsed) < -MAX_BACKWARD_JUMP;
    if either_jumped_back {
        Some(Fault::TooFarBehind)
    } else if server_jumped_ahead || client_jumped_ahead {
        Some(Fault::TooFarAhead)
    } else {
        None
    }
}
