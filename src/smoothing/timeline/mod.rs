//! `Timeline`: the clock of one connection.
//!
//! `stamps.rs` cleans the stamps, the technique turns them into a target, and a `Playhead` follows it.

mod frame;
mod line_fit;
mod link;
mod reset;
mod server_rate;
mod sliding_window;
mod stamps;

use super::playhead::{MAX_CATCH_UP, Playhead};
use super::rejected::Fault;
use super::{AdaptiveConfig, AnyConfig, Pacing, Rejected, Seconds, Technique};
pub(super) use frame::Frame;
pub(super) use link::Link;
pub use sliding_window::SlidingWindow;
use stamps::{DEFAULT_INTERVAL, Stamps};
pub(super) use stamps::{MAX_BACKWARD_JUMP, MAX_FORWARD_JUMP, Sending, Snapshot};

/// The game has hitched when its next frame is this long overdue.
const MIN_HITCH: Seconds = Seconds(0.05);
/// One frame that is longer is a hitch. Two in a row suggest a clock in milliseconds.
const MAX_FRAME_TIME: Seconds = Seconds(2.0);

/// Decides which instant of the server's time each frame shows. Keep one for each connection.
///
/// It is a part of [`Replicas`](super::Replicas), for a game with messages of its own. Call
/// [`observe`](Self::observe) for every snapshot and [`advance`](Self::advance) once a frame. The
/// server's clock need not agree with the client's. It may also run slow or fast, or pause.
///
/// A stamp that is not finite, or is far from all the others, is ignored, and
/// [`rejected`](Self::rejected) counts it. If several in a row agree, a clock has been set, and the
/// timeline starts again from there.
#[derive(Clone, Debug)]
pub struct Timeline<K: Technique = AdaptiveConfig> {
    /// It may be changed at any time. An impossible one is counted as rejected, and the default
    /// `adaptive` plays in its place.
    pub config: K,
    /// The time between two snapshots at the server. If it is `None`, it is measured.
    pub interval: Option<Seconds>,
    /// Set it if the server sends a snapshot in every interval, even one that is empty. A time
    /// without any is then known to be an outage, and not a rest.
    pub always_sends: bool,
    /// `None` before the first snapshot.
    stamps: Option<Stamps>,
    /// `None` before the first frame.
    pub(super) frame: Option<Frame>,
    playhead: Playhead,
    /// Whether the last frame ran out of snapshots, and the time that this loses is to be skipped.
    skips: bool,
    pub(super) rejected: Rejected,
}

impl<K: Technique + Default> Default for Timeline<K> {
    fn default() -> Self {
        Self::new(K::default())
    }
}

impl<K: Technique> Timeline<K> {
    /// A timeline that waits for its first snapshot. The config chooses the technique.
    pub fn new(config: K) -> Self {
        Self {
            config,
            interval: None,
            always_sends: false,
            stamps: None,
            frame: None,
            playhead: Playhead::at(Seconds::LONG_AGO),
            skips: false,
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
        let sending = if self.always_sends { Sending::Always } else { Sending::MayFallSilent };
        self.accepts(server_time, arrival, self.interval.map(Pacing::steady), sending);
    }

    /// Call this in place of [`observe`](Self::observe) for an [`Update`](super::Update). A server
    /// may change from one way of sending to the other at any time.
    pub fn observe_update(&mut self, server_time: Seconds, arrival: Seconds, pacing: Pacing) {
        self.accepts(server_time, arrival, Some(pacing), Sending::Complete);
    }

    /// Observes a snapshot, and returns whether its stamps are sound.
    pub(super) fn accepts(
        &mut self,
        time: Seconds,
        arrival: Seconds,
        pacing: Option<Pacing>,
        sending: Sending,
    ) -> bool {
        if !time.is_plausible() || !arrival.is_plausible() {
            self.rejected.count(Fault::NotFinite);
            return false;
        }
        let pacing = self.given_or_measured(pacing);
        let snapshot = Snapshot { time, arrival, pacing, sending, ..*self.newest() };
        let waited_for_game =
            self.frame.is_some_and(|last| arrival - last.now > last.delta_time * 2.0 + MIN_HITCH);

        let stamps = self.stamps.get_or_insert_with(|| Stamps::new(snapshot));
        if let Err(fault) = stamps.observe(snapshot, waited_for_game) {
            self.rejected.count(fault);
            return false;
        }
        // If a clock has been set, playback starts again.
        self.frame.take_if(|frame| frame.newest.epoch != stamps.newest.epoch);
        true
    }

    fn given_or_measured(&mut self, given: Option<Pacing>) -> Pacing {
        match given {
            Some(pacing) if pacing.is_possible() => return pacing,
            Some(_) => self.rejected.count(Fault::ImpossibleConfig),
            None => {}
        }
        Pacing::steady(self.stamps.as_ref().map_or(DEFAULT_INTERVAL, |stamps| stamps.gaps.median()))
    }

    pub(super) fn newest(&self) -> &Snapshot {
        self.stamps.as_ref().map_or(&Snapshot::NONE, |stamps| &stamps.newest)
    }

    /// Starts the frame at `now` on the client's clock. Call it after that frame's snapshots.
    pub fn advance(&mut self, now: Seconds) {
        self.advance_in(now, false);
    }

    /// A game that has given its level has allowed guesses.
    pub(super) fn advance_in(&mut self, now: Seconds, has_level: bool) {
        let technique = self.config.into().check().unwrap_or_else(|_| {
            self.rejected.count(Fault::ImpossibleConfig);
            AnyConfig::default()
        });
        let Some(stamps) = &self.stamps else { return };
        if let Some(fault) = stamps.find_client_fault(now) {
            return self.rejected.count(fault);
        }
        let newest = stamps.newest;
        let delta_time =
            self.frame.map_or(Seconds::ZERO, |last| (now - last.now).max(Seconds::ZERO));
        if self.frame.is_some_and(|last| last.delta_time.min(delta_time) > MAX_FRAME_TIME) {
            self.rejected.count(Fault::TooFarAhead);
        }
        let elapsed = delta_time * stamps.server_rate.rate;

        // 1. The technique says how far behind to play.
        let playback = technique.playback(&stamps.link, newest.pacing, has_level);
        let bridged = if playback.catches_up { MAX_CATCH_UP } else { playback.longest_guess };
        let target =
            playback.delay.map_or(newest.time, |delay| stamps.paced_now(now, bridged) - delay);

        // 2. Playback ends where the snapshots do, or the guess. A silence says that nothing
        //    happened in the interval after the last snapshot, so that can be played too.
        let overdue = now - newest.arrival;
        let silence = if newest.is_silence(overdue) { overdue } else { Seconds::ZERO };
        let limit = newest.time + playback.longest_guess.max(silence.min(newest.pacing.interval));

        // 3. Play on toward the target.
        let last_time = self.time().unwrap_or(target.min(limit));
        if self.frame.is_some() && playback.delay.is_some() {
            let reach = self.playhead.braking_reach(elapsed, limit, playback.braking_time);
            self.playhead.advance(elapsed, target, reach);
        } else {
            self.playhead = Playhead::at(target.min(limit));
        }
        let mut played_from = last_time;
        if self.skips {
            self.playhead.skip_to(target.min(limit));
            if playback.catches_up {
                played_from = last_time.max(self.playhead.time - elapsed);
            }
        }
        let is_starved = self.playhead.time >= limit;
        if is_starved && playback.longest_guess == Seconds::ZERO {
            self.playhead.hurry_to(target);
        }
        self.skips = (is_starved && !playback.catches_up) || silence > Seconds::ZERO;

        self.frame = Some(Frame {
            number: self.frame.map_or(1, |last| last.number + 1),
            now,
            delta_time,
            playback_time: self.playhead.time,
            played_from,
            newest,
            silence,
            technique,
            playback,
        });
    }

    /// The server time that this frame shows, once there has been a snapshot and a frame.
    pub fn time(&self) -> Option<Seconds> {
        Some(self.frame.as_ref()?.playback_time)
    }

    /// An estimate of what the server's clock shows in this frame, given the `round_trip`. Arrivals
    /// alone cannot show how old a snapshot is.
    pub fn server_time(&self, round_trip: Seconds) -> Option<Seconds> {
        let stamps = self.stamps.as_ref()?;
        let now = stamps.paced_now(self.frame.as_ref()?.now, Seconds::ZERO);
        Some(now - stamps.link.transit_times.median() + round_trip / 2.0 * self.server_rate())
    }

    /// How far the newest snapshot is ahead of [`time`](Self::time). It is zero when playback has
    /// run out of snapshots, and negative while it guesses.
    pub fn depth(&self) -> Option<Seconds> {
        Some(self.newest().time - self.time()?)
    }

    /// Seconds of server time that this frame has played per second. Playback steers this around
    /// the [`server_rate`](Self::server_rate), to reach its delay.
    pub fn rate(&self) -> f64 {
        match &self.frame {
            Some(frame) if frame.delta_time > Seconds::ZERO => {
                (frame.playback_time - frame.played_from) / frame.delta_time
            }
            _ => self.server_rate(),
        }
    }

    /// Seconds that the server's clock gains in one of the client's. It is exactly 1 unless the
    /// server has clearly run slow or fast for a few seconds.
    ///
    /// A game that predicts should run its own ticks at this rate, or its inputs will pile up.
    pub fn server_rate(&self) -> f64 {
        self.stamps.as_ref().map_or(1.0, |stamps| stamps.server_rate.rate)
    }

    /// False while the link is too often late for sending on surprise to gain anything. `adaptive`
    /// then waits and guesses as it does with steady snapshots. It does better still if it gets those,
    /// so tell the server.
    pub fn suits_surprise(&self) -> bool {
        self.stamps
            .as_ref()
            .is_none_or(|stamps| stamps.link.is_punctual(stamps.newest.pacing.interval))
    }

    /// The times and settings that `observe` and `advance` have ignored as faulty. Look here first
    /// if nothing moves.
    pub fn rejected(&self) -> Rejected {
        self.rejected
    }
}
