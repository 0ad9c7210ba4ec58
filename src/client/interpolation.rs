//! The client's use of the `smoothing` library.
//!
//! A game picks one technique, and keeps one `Timeline` for the connection and one `Remote` for each
//! entity. This client does that for every technique at once, on the same snapshots. So modes can
//! be compared in one run, and a change of mode needs no time to warm up.

use enum_map::{EnumMap, enum_map};

use super::Mode;
use crate::smoothing::{
    AdaptiveConfig, BufferedConfig, Drawn, ExtrapolateConfig, HermiteConfig, KnownPoints,
    LerpConfig, Pacing, Remote, Sample, Seconds, SnapConfig, Technique, Timeline,
};
use crate::world::Pose;

/// Each technique's clock.
pub struct Timelines {
    snap: Timeline<SnapConfig>,
    lerp: Timeline<LerpConfig>,
    buffered: Timeline<BufferedConfig>,
    hermite: Timeline<HermiteConfig>,
    extrapolate: Timeline<ExtrapolateConfig>,
    adaptive: Timeline<AdaptiveConfig>,
}

/// When a snapshot was sent, and when it arrived.
#[derive(Clone, Copy)]
pub struct Timing {
    pub server_time: Seconds,
    pub arrival: Seconds,
    /// The time between two snapshots at the sync rate.
    pub interval: Seconds,
    /// `None` unless it was sent on surprise.
    pub pacing: Option<Pacing>,
}

/// The state of a mode's jitter buffer. Times are on the server's clock.
#[derive(Clone, Copy, Debug)]
pub struct PlaybackStatus {
    pub time: Seconds,
    /// The newest snapshot's time. Playback is starved once it has passed this.
    pub newest: Seconds,
    /// Seconds of server time played per second.
    pub rate: f64,
}

impl Default for Timelines {
    fn default() -> Self {
        Self {
            snap: new_timeline(SnapConfig::default()),
            lerp: new_timeline(LerpConfig::default()),
            buffered: new_timeline(BufferedConfig::default()),
            hermite: new_timeline(HermiteConfig::default()),
            extrapolate: new_timeline(ExtrapolateConfig::default()),
            adaptive: new_timeline(AdaptiveConfig::default()),
        }
    }
}

impl Timelines {
    /// Call for every snapshot.
    pub fn observe(&mut self, timing: Timing) {
        timing.show_to(&mut self.snap);
        timing.show_to(&mut self.lerp);
        timing.show_to(&mut self.buffered);
        timing.show_to(&mut self.hermite);
        timing.show_to(&mut self.extrapolate);
        timing.show_to(&mut self.adaptive);
    }

    /// Call once a frame.
    pub fn advance(&mut self, now: Seconds, buffer: Seconds, round_trip: Seconds) {
        self.buffered.config.buffer = buffer;
        self.hermite.config.buffer = buffer;
        self.extrapolate.config.latency = round_trip * 0.5;

        self.snap.advance(now);
        self.lerp.advance(now);
        self.buffered.advance(now);
        self.hermite.advance(now);
        self.extrapolate.advance(now);
        self.adaptive.advance(now);
    }

    pub fn status(&self, mode: Mode) -> Option<PlaybackStatus> {
        match mode {
            Mode::Snap => status(&self.snap),
            Mode::Lerp => status(&self.lerp),
            Mode::Buffered => status(&self.buffered),
            Mode::Hermite => status(&self.hermite),
            Mode::Extrapolate => status(&self.extrapolate),
            Mode::Adaptive | Mode::Predict => status(&self.adaptive),
        }
    }
}

/// The demo's server sends a snapshot in every interval, so a time without any is an outage.
fn new_timeline<K: Technique>(config: K) -> Timeline<K> {
    Timeline::new(config).with_always_sends(true)
}

impl Timing {
    fn show_to<K: Technique>(self, timeline: &mut Timeline<K>) {
        timeline.interval = Some(self.interval);
        match self.pacing {
            None => timeline.observe(self.server_time, self.arrival),
            Some(pacing) => timeline.observe_update(self.server_time, self.arrival, pacing),
        }
    }
}

fn status<K: Technique>(timeline: &Timeline<K>) -> Option<PlaybackStatus> {
    let time = timeline.time()?;
    Some(PlaybackStatus { time, newest: time + timeline.depth()?, rate: timeline.rate() })
}

/// One entity's interpolation state, for each technique.
#[derive(Default)]
pub struct InterpolationState {
    snap: Remote<Pose, SnapConfig>,
    lerp: Remote<Pose, LerpConfig>,
    buffered: Remote<Pose, BufferedConfig>,
    hermite: Remote<Pose, HermiteConfig>,
    extrapolate: Remote<Pose, ExtrapolateConfig>,
    adaptive: Remote<Pose, AdaptiveConfig>,
}

impl InterpolationState {
    /// Call for every sample of the entity.
    pub fn receive(&mut self, timelines: &Timelines, sample: Sample<Pose>) {
        self.snap.receive(&timelines.snap, sample);
        self.lerp.receive(&timelines.lerp, sample);
        self.buffered.receive(&timelines.buffered, sample);
        self.hermite.receive(&timelines.hermite, sample);
        self.extrapolate.receive(&timelines.extrapolate, sample);
        self.adaptive.receive(&timelines.adaptive, sample);
    }

    /// Call once a frame. Says where each mode draws the entity.
    pub fn draw(&mut self, timelines: &Timelines) -> EnumMap<Mode, Option<Drawn<Pose>>> {
        let adaptive = self.adaptive.draw(&timelines.adaptive);
        enum_map! {
            Mode::Snap => self.snap.draw(&timelines.snap),
            Mode::Lerp => self.lerp.draw(&timelines.lerp),
            Mode::Buffered => self.buffered.draw(&timelines.buffered),
            Mode::Hermite => self.hermite.draw(&timelines.hermite),
            Mode::Extrapolate => self.extrapolate.draw(&timelines.extrapolate),
            Mode::Adaptive | Mode::Predict => adaptive,
        }
    }

    /// The P1 and P2 that a mode used in the last frame.
    pub fn known_points(&self, mode: Mode) -> Option<KnownPoints<Pose>> {
        match mode {
            Mode::Snap => self.snap.known_points(),
            Mode::Lerp => self.lerp.known_points(),
            Mode::Buffered => self.buffered.known_points(),
            Mode::Hermite => self.hermite.known_points(),
            Mode::Extrapolate => self.extrapolate.known_points(),
            Mode::Adaptive | Mode::Predict => self.adaptive.known_points(),
        }
    }
}
