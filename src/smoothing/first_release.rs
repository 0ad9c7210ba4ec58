//! The interface of version 0.1.0, for 2D positions. New code needs none of it.
//!
//! Programs written against it go on working. Each item is a thin wrapper around the code that
//! [`Timeline`] and [`Remote`](super::Remote) use.

// These are not generic with a default, since `Snapshot { position: [1.0, 2.0].into(), .. }` would
// then no longer know its type.

use glam::Vec2;

use super::clock::FrameTime;
use super::clock_reset::{ClockResetDetector, MAX_BACKWARD_JUMP};
use super::keyframes::{Keyframe, Keyframes};
use super::segment::Segment;
use super::technique::Algorithm;
use super::technique::adaptive::AdaptiveState;
use super::technique::lerp::LerpState;
use super::{
    AdaptiveConfig, BufferedConfig, Drawn, ExtrapolateConfig, LerpConfig, Sample, Seconds, Timeline,
};

/// Longer than any playback delay that a game could bear.
const TRACK_LENGTH: Seconds = Seconds(6.0);
/// With no timeline to ask, an entity that was silent this long is still believed at once.
const MAX_SILENCE: Seconds = Seconds(3000.0);

/// A 2D [`Sample`] with a velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    /// The instant, on the server's clock.
    pub time: Seconds,
    /// Where the entity stood.
    pub position: Vec2,
    /// Its velocity, in units a second.
    pub velocity: Vec2,
    /// Changes whenever the entity jumps.
    pub teleports: u8,
}

impl Snapshot {
    #[inline]
    fn sample(self) -> Sample<Vec2> {
        Sample::new(self.time, self.position)
            .with_velocity(self.velocity)
            .with_teleports(self.teleports)
    }

    /// Checks this snapshot's values, and its time against the newest so far.
    #[inline]
    fn check(&self, newest: Sample<Vec2>, reset_detector: &mut ClockResetDetector) -> Validity {
        if !self.sample().is_finite() {
            return Validity::Corrupt;
        }
        let validity = if !newest.is_finite() {
            Validity::FreshStart
        } else if (-MAX_BACKWARD_JUMP..MAX_SILENCE).contains(&(self.time - newest.time)) {
            Validity::Ordinary
        } else if reset_detector.confirms_reset(self.time) {
            Validity::FreshStart
        } else {
            return Validity::Corrupt;
        };
        *reset_detector = ClockResetDetector::default();
        validity
    }
}

enum Validity {
    Ordinary,
    /// It is sound, and what came before it is not, so it replaces all of that.
    FreshStart,
    Corrupt,
}

/// A frame for the techniques that look only at the playback time.
#[inline]
fn frame_at(playback_time: Seconds) -> FrameTime {
    FrameTime { now: playback_time, delta_time: Seconds::ZERO, playback_time, may_guess: true }
}

/// One entity's snapshots in the server's order: about six seconds of them, and never none.
#[derive(Clone, Debug)]
pub struct Track {
    pub(super) keyframes: Keyframes<Vec2>,
    newest: Snapshot,
    reset_detector: ClockResetDetector,
}

impl Track {
    /// Starts a track at the place where the entity first appeared.
    pub fn new(first: Snapshot) -> Self {
        Self {
            keyframes: Keyframes::new(first.sample()),
            newest: first,
            reset_detector: ClockResetDetector::default(),
        }
    }

    /// Stores a snapshot, in whatever order it came. Repeats and absurd values are ignored.
    pub fn insert(&mut self, snapshot: Snapshot) {
        match snapshot.check(self.newest.sample(), &mut self.reset_detector) {
            Validity::Corrupt => {}
            Validity::FreshStart => *self = Self::new(snapshot),
            Validity::Ordinary => {
                self.keyframes.insert(snapshot.sample());
                if snapshot.time > self.newest.time {
                    self.newest = snapshot;
                }
                self.forget_before(self.newest.time - TRACK_LENGTH);
            }
        }
    }

    /// Drops what is not needed to draw `time` or later.
    #[inline]
    pub fn forget_before(&mut self, time: Seconds) {
        self.keyframes.forget_before(time);
    }

    /// The snapshot with the latest server time.
    #[inline]
    pub fn newest(&self) -> &Snapshot {
        &self.newest
    }
}

/// Draws the newest snapshot, as [`SnapConfig`](super::SnapConfig) does.
#[inline]
pub fn snap(track: &Track) -> Drawn {
    Keyframe::from(track.newest.sample()).drawn()
}

/// Draws as [`ExtrapolateConfig`] does. For `present`, advance a [`BufferedClock`] with a buffer
/// of minus half the round trip.
#[inline]
pub fn extrapolate(track: &Track, present: Seconds) -> Drawn {
    let mut extra_wait = Seconds::ZERO;
    ExtrapolateConfig::default().draw(&mut extra_wait, &track.keyframes, &frame_at(present))
}

/// Draws as [`LerpConfig`] does.
#[derive(Clone, Debug)]
pub struct Lerp {
    state: LerpState<Vec2>,
    reset_detector: ClockResetDetector,
}

impl Lerp {
    /// Starts at rest on `first`, which arrived in the frame at `now`.
    pub fn new(first: Snapshot, now: Seconds) -> Self {
        let mut state = LerpConfig::new_state(&first.sample().into());
        if now.is_plausible() {
            state.last_arrival = Some(now);
        }
        Self { state, reset_detector: ClockResetDetector::default() }
    }

    /// Takes a snapshot that arrived for the frame at `now`. Any but the newest is ignored.
    #[inline]
    pub fn receive(&mut self, snapshot: Snapshot, now: Seconds) {
        let newest = Sample::new(self.state.p2.time, self.state.p2.position);
        let validity = snapshot.check(newest, &mut self.reset_detector);
        if !now.is_plausible() {
            return;
        }
        match validity {
            Validity::FreshStart => *self = Self::new(snapshot, now),
            Validity::Ordinary if snapshot.time > newest.time => {
                self.state.on_snapshot(&snapshot.sample().into(), now);
            }
            Validity::Ordinary | Validity::Corrupt => {}
        }
    }

    /// Call once a frame, after [`receive`](Self::receive), with the frame's duration.
    #[inline]
    pub fn draw(&mut self, frame: Seconds) -> Drawn {
        let delta_time = if frame.is_plausible() { frame } else { Seconds::ZERO };
        self.state.on_frame(delta_time)
    }
}

/// Draws as [`BufferedConfig`] does.
#[derive(Clone, Debug, Default)]
pub struct Buffered(Option<Segment<Vec2>>);

impl Buffered {
    /// Call once a frame with the time from a [`BufferedClock`].
    #[inline]
    pub fn draw(&mut self, track: &Track, time: Seconds) -> Drawn {
        BufferedConfig::default().draw(&mut self.0, &track.keyframes, &frame_at(time))
    }
}

/// Draws as [`AdaptiveConfig`] does.
#[derive(Clone, Debug)]
pub struct Adaptive(AdaptiveState<Vec2>);

impl Adaptive {
    /// Starts on the entity's first snapshot.
    pub fn new(first: Snapshot) -> Self {
        Self(AdaptiveConfig::new_state(&first.sample().into()))
    }

    /// Call once a frame with the time from an [`AdaptiveClock`], after inserting its snapshots.
    #[inline]
    pub fn draw(&mut self, track: &Track, time: Seconds) -> Drawn {
        AdaptiveConfig::default().draw(&mut self.0, &track.keyframes, &frame_at(time))
    }
}

/// A [`Timeline`] with a [`BufferedConfig`].
#[derive(Clone, Debug)]
pub struct BufferedClock(Timeline<BufferedConfig>);

impl BufferedClock {
    /// Starts from the first snapshot's server time and its arrival on the client's clock.
    pub fn new(server_time: Seconds, arrival: Seconds) -> Self {
        let mut clock = Self(Timeline::new(BufferedConfig::default()));
        clock.observe(server_time, arrival);
        clock
    }

    /// Call for every later snapshot.
    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds) {
        self.0.observe(server_time, arrival);
    }

    /// Call once a frame. Returns the server time to draw, which never decreases unless a clock has
    /// been set.
    pub fn advance(&mut self, now: Seconds, buffer: Seconds) -> Seconds {
        self.0.config.buffer = buffer;
        self.0.advance(now);
        self.0.time().or(self.0.newest_server_time()).unwrap_or_default()
    }

    /// Seconds of server time played per second.
    pub fn rate(&self) -> f64 {
        self.0.rate()
    }
}

/// A [`Timeline`] with an [`AdaptiveConfig`].
#[derive(Clone, Debug)]
pub struct AdaptiveClock(Timeline<AdaptiveConfig>);

impl AdaptiveClock {
    /// Starts from the first snapshot's server time, its arrival on the client's clock, and the
    /// interval at which the server sends.
    pub fn new(server_time: Seconds, arrival: Seconds, interval: Seconds) -> Self {
        let mut clock = Self(Timeline::new(AdaptiveConfig::default()).with_always_sends(true));
        clock.observe(server_time, arrival, interval);
        clock
    }

    /// Call for every later snapshot. The interval may change.
    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds, interval: Seconds) {
        self.0.interval = Some(interval);
        self.0.observe(server_time, arrival);
    }

    /// Call once a frame. Returns the server time to draw, which never decreases unless a clock has
    /// been set.
    pub fn advance(&mut self, now: Seconds) -> Seconds {
        self.0.advance(now);
        self.0.time().or(self.0.newest_server_time()).unwrap_or_default()
    }

    /// Seconds of server time played per second.
    pub fn rate(&self) -> f64 {
        self.0.rate()
    }
}
