//! `Timeline`: runs a technique's clock for one connection, and shields it from bad timestamps.

mod frame;
mod running;

use super::clock::{Clock, FrameTime, SnapshotTiming, is_silence};
use super::clock_reset::{ClockResetDetector, MAX_BACKWARD_JUMP, MAX_FORWARD_JUMP};
use super::rejected::Fault;
use super::{AdaptiveConfig, Pacing, Rejected, Seconds, Technique};
pub(super) use frame::{Frame, Sending};
use running::Running;

/// Assumed until two snapshots have come. Twenty a second is the commonest rate.
const DEFAULT_INTERVAL: Seconds = Seconds(0.05);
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
    /// Set it if the server sends a snapshot in every interval, even one that is empty. When none
    /// comes, entities then wait for the link. Otherwise they are taken to have come to rest.
    pub always_sends: bool,
    /// `None` before the first snapshot.
    running: Option<Running<K::Clock>>,
    /// `None` before the first frame.
    pub(super) frame: Option<Frame>,
    frame_count: u64,
    rejected: Rejected,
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
            always_sends: false,
            running: None,
            frame: None,
            frame_count: 0,
            rejected: Rejected::default(),
        }
    }

    /// Sets [`interval`](Self::interval).
    #[must_use]
    pub fn with_interval(self, interval: Seconds) -> Self {
        Self { interval: Some(interval), ..self }
    }

    /// Sets [`always_sends`](Self::always_sends).
    #[must_use]
    pub fn with_always_sends(self, always_sends: bool) -> Self {
        Self { always_sends, ..self }
    }

    /// Takes a snapshot's time on the server's clock, and its arrival on the client's.
    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds) {
        self.observe_any(server_time, arrival, None);
    }

    /// Call this in place of [`observe`](Self::observe) for an [`Update`](super::Update) that was
    /// sent on surprise. A server may change from one way of sending to the other at any time.
    ///
    /// An update whose pacing is impossible is taken as a steady snapshot.
    pub fn observe_update(&mut self, server_time: Seconds, arrival: Seconds, pacing: Pacing) {
        self.observe_any(server_time, arrival, Some(pacing).filter(Pacing::is_possible));
    }

    fn observe_any(&mut self, server_time: Seconds, arrival: Seconds, pacing: Option<Pacing>) {
        if !server_time.is_plausible() || !arrival.is_plausible() {
            let is_finite = server_time.0.is_finite() && arrival.0.is_finite();
            self.rejected.count(if is_finite { Fault::TooFarAhead } else { Fault::NotFinite });
            return;
        }
        let given_interval = pacing.map(|pacing| pacing.max_gap()).or(self.given_interval());
        let interval = given_interval.unwrap_or(DEFAULT_INTERVAL);
        let mut snapshot =
            SnapshotTiming { server_time, arrival, interval, follows_silence: false, pacing };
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
        let gap = server_time - running.newest.server_time;
        snapshot.follows_silence =
            may_be_silent(self.always_sends, snapshot) && is_silence(gap, snapshot.interval);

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
            let is_ahead = since_newest > Seconds::ZERO;
            self.rejected.count(if is_ahead { Fault::TooFarAhead } else { Fault::TooFarBehind });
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

        let paced_now = running.server_rate.paced(now);
        let playback_time = self.config.playback_time(&mut running.clock, paced_now, newest);
        let skipped = running.clock.skipped();

        // While a snapshot may only be late or lost, no news says nothing. In a silence it does.
        let overdue = paced_now - newest.arrival;
        let is_silent =
            may_be_silent(self.always_sends, newest) && is_silence(overdue, newest.interval);
        let heard_for = if is_silent { overdue } else { overdue.min(newest.interval) };
        let heard_until = newest.server_time + heard_for;
        let up_to_date_from = if is_silent || skipped > Seconds::ZERO {
            Seconds(f64::MAX)
        } else {
            newest.server_time
        };

        self.frame_count += 1;
        self.frame = Some(Frame {
            number: self.frame_count,
            time: FrameTime { now, delta_time, playback_time, may_guess: true },
            skipped,
            newest,
            heard_until,
            up_to_date_from,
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

    /// Seconds of server time played per second. Playback steers this around the
    /// [`server_rate`](Self::server_rate), to reach its delay.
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

    /// The times that `observe` and `advance` have ignored as faulty. Look here first if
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
        Some(Sending {
            interval: running.newest.interval,
            previous_time: running.previous_time,
            always_sends: !may_be_silent(self.always_sends, running.newest),
        })
    }

    /// Whether a sample of this time leads up to the newest update, and is not its last.
    #[inline]
    pub(super) fn is_within_path(&self, time: Seconds) -> bool {
        let Some(Running { newest, .. }) = &self.running else { return false };
        newest.pacing.is_some() && time < newest.server_time - Seconds::ROUNDING
    }

    /// That of the newest snapshot, if it was sent on surprise.
    #[inline]
    pub(super) fn pacing(&self) -> Option<Pacing> {
        self.running.as_ref()?.newest.pacing
    }

    fn start(&mut self, first: SnapshotTiming) {
        self.running = Some(Running::new(first));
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

/// Whether the server may send nothing for a while. A `Sender` never does.
fn may_be_silent(always_sends: bool, snapshot: SnapshotTiming) -> bool {
    !always_sends && snapshot.pacing.is_none()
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
