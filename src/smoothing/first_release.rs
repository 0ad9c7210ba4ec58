//! The interface of lerplab 0.1, kept so that programs written against it go on working. Each item
//! is a thin cover over the code that [`Timeline`] and [`Remote`](super::Remote) use.
//!
//! These are not generic with a default, since `Snapshot { position: [1.0, 2.0].into(), .. }` would
//! then no longer know its type.

use glam::Vec2;

use super::doubt::{Doubt, MOST_RELAPSE};
use super::sample::Keyframe;
use super::technique::adaptive::Follower;
use super::technique::lerp::Glide;
use super::technique::{Frame, Method};
use super::{
    AdaptiveConfig, BufferedConfig, Drawn, ExtrapolateConfig, LerpConfig, Sample, Seconds,
    Timeline, track,
};

/// Longer than any playback delay that a game could bear.
const KEEP: Seconds = Seconds(6.0);
/// With no timeline to ask, an entity that was silent this long is still believed at once.
const LONGEST_SILENCE: Seconds = Seconds(3000.0);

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

    /// Whether this must replace all that is known. `None` if it is to be ignored.
    #[inline]
    fn overrules(&self, newest: Sample<Vec2>, doubt: &mut Doubt) -> Option<bool> {
        if !self.sample().is_finite() {
            return None;
        }
        let is_near = (-MOST_RELAPSE..LONGEST_SILENCE).contains(&(self.time - newest.time));
        let overrules = !newest.is_finite() || !is_near && doubt.is_overruled_by(self.time);
        (is_near || overrules).then(|| {
            *doubt = Doubt::default();
            overrules
        })
    }
}

#[inline]
fn showing(time: Seconds) -> Frame {
    Frame { now: time, elapsed: Seconds::ZERO, time }
}

/// One entity's snapshots in the server's order: about six seconds of them, and never none.
#[derive(Clone, Debug)]
pub struct Track {
    pub(super) keyframes: track::Track<Vec2>,
    newest: Snapshot,
    doubt: Doubt,
}

impl Track {
    /// Starts a track at the place where the entity first appeared.
    pub fn new(first: Snapshot) -> Self {
        Self {
            keyframes: track::Track::new(first.sample()),
            newest: first,
            doubt: Doubt::default(),
        }
    }

    /// Files a snapshot, in whatever order it came. Repeats and absurd values are ignored.
    pub fn insert(&mut self, snapshot: Snapshot) {
        match snapshot.overrules(self.newest.sample(), &mut self.doubt) {
            None => {}
            Some(true) => *self = Self::new(snapshot),
            Some(false) => {
                self.keyframes.insert(snapshot.sample());
                if snapshot.time > self.newest.time {
                    self.newest = snapshot;
                }
                self.forget_before(self.newest.time - KEEP);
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
    Keyframe::from(track.newest.sample()).held()
}

/// Draws as [`ExtrapolateConfig`] does. For `present`, advance a [`BufferedClock`] with a buffer
/// of minus half the round trip.
#[inline]
pub fn extrapolate(track: &Track, present: Seconds) -> Drawn {
    ExtrapolateConfig::default().draw(&mut (), &track.keyframes, &showing(present))
}

/// Draws as [`LerpConfig`] does.
#[derive(Clone, Debug)]
pub struct Lerp(Glide<Vec2>, Doubt);

impl Lerp {
    /// Starts at rest on `first`, which arrived in the frame at `now`.
    pub fn new(first: Snapshot, now: Seconds) -> Self {
        let mut glide = LerpConfig::remember(&first.sample().into());
        glide.last_arrival = Some(now).filter(|now| now.is_sane());
        Self(glide, Doubt::default())
    }

    /// Takes a snapshot that arrived for the frame at `now`. Any but the newest is ignored.
    #[inline]
    pub fn receive(&mut self, snapshot: Snapshot, now: Seconds) {
        let newest = Sample::new(self.0.to.time, self.0.to.position);
        match snapshot.overrules(newest, &mut self.1).filter(|_| now.is_sane()) {
            Some(true) => *self = Self::new(snapshot, now),
            Some(false) if snapshot.time > newest.time => {
                self.0.head_for(&snapshot.sample().into(), now)
            }
            _ => {}
        }
    }

    /// Call once a frame, after [`receive`](Self::receive), with the frame's duration.
    #[inline]
    pub fn draw(&mut self, frame: Seconds) -> Drawn {
        self.0.advance(if frame.is_sane() { frame } else { Seconds::ZERO })
    }
}

/// Draws as [`BufferedConfig`] does.
#[derive(Clone, Debug, Default)]
pub struct Buffered(Option<[Keyframe<Vec2>; 2]>);

impl Buffered {
    /// Call once a frame with the time from a [`BufferedClock`].
    #[inline]
    pub fn draw(&mut self, track: &Track, time: Seconds) -> Drawn {
        BufferedConfig::default().draw(&mut self.0, &track.keyframes, &showing(time))
    }
}

/// Draws as [`AdaptiveConfig`] does.
#[derive(Clone, Debug)]
pub struct Adaptive(Follower<Vec2>);

impl Adaptive {
    /// Starts on the entity's first snapshot.
    pub fn new(first: Snapshot) -> Self {
        Self(AdaptiveConfig::remember(&first.sample().into()))
    }

    /// Call once a frame with the time from an [`AdaptiveClock`], after filing its snapshots.
    #[inline]
    pub fn draw(&mut self, track: &Track, time: Seconds) -> Drawn {
        AdaptiveConfig::default().draw(&mut self.0, &track.keyframes, &showing(time))
    }
}

/// A [`Timeline`] with a [`BufferedConfig`].
#[derive(Clone, Debug)]
pub struct BufferedClock(Timeline<BufferedConfig>);

impl BufferedClock {
    /// Starts from the first snapshot's server time and its arrival on the client's clock.
    pub fn new(server_time: Seconds, arrival: Seconds) -> Self {
        let mut clock = Self(Timeline::new(BufferedConfig::default()));
        // This clock has no use for the interval, so it need not be measured.
        clock.0.interval = Some(Seconds(1.0));
        clock.observe(server_time, arrival);
        clock
    }

    /// Call for every later snapshot.
    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds) {
        self.0.observe(server_time, arrival);
    }

    /// Call once a frame. Returns the server time to draw, which never decreases.
    pub fn advance(&mut self, now: Seconds, buffer: Seconds) -> Seconds {
        self.0.config.buffer = buffer;
        self.0.advance(now);
        self.0.time().or(self.0.newest()).unwrap_or_default()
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
        let mut clock = Self(Timeline::new(AdaptiveConfig::default()));
        clock.observe(server_time, arrival, interval);
        clock
    }

    /// Call for every later snapshot. The interval may change.
    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds, interval: Seconds) {
        self.0.interval = Some(interval);
        self.0.observe(server_time, arrival);
    }

    /// Call once a frame. Returns the server time to draw, which never decreases.
    pub fn advance(&mut self, now: Seconds) -> Seconds {
        self.0.advance(now);
        self.0.time().or(self.0.newest()).unwrap_or_default()
    }

    /// Seconds of server time played per second.
    pub fn rate(&self) -> f64 {
        self.0.rate()
    }
}
