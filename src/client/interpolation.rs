//! The client's use of the `smoothing` library.
//!
//! A game picks one technique, and keeps one `Replicas`. This client keeps one for each technique,
//! on the same updates. So modes can be compared in one run, and a change of mode needs no time to
//! warm up.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{ClientConfig, Mode};
use crate::smoothing::{
    AdaptiveConfig, AnyConfig, BufferedConfig, ExtrapolateConfig, HermiteConfig, KnownPoints,
    LerpConfig, Replicas, Seconds, SnapConfig, Update,
};
use crate::world::{EntityId, EntityKind, FIELD, Pose, clamp_to_field};

pub struct Interpolation {
    /// `predict` has none of its own, since it draws others as `adaptive` does.
    by_mode: BTreeMap<Mode, Replicas<EntityId, Pose>>,
}

/// The state of a mode's jitter buffer. Times are on the server's clock.
#[derive(Clone, Copy, Debug)]
pub struct PlaybackStatus {
    pub time: Seconds,
    /// The newest snapshot's time. Playback is starved once it has reached this.
    pub newest: Seconds,
    /// Seconds of server time played per second.
    pub rate: f64,
}

impl Interpolation {
    pub fn new() -> Self {
        let modes = Mode::ALL.into_iter().filter(|&mode| mode != Mode::Predict);
        Self { by_mode: modes.map(|mode| (mode, Replicas::new())).collect() }
    }

    pub fn receive(&mut self, update: &Update<EntityId, Pose>, arrival: Seconds) {
        for replicas in self.by_mode.values_mut() {
            replicas.receive(update, arrival);
        }
    }

    /// Call once a frame, and then read each mode's `drawn`.
    pub fn advance(&mut self, now: Seconds, config: &ClientConfig, round_trip: Seconds) {
        for (&mode, replicas) in &mut self.by_mode {
            // Settings are within their limits. An absurd round trip leaves the last config in force.
            let _ = replicas.set_technique(technique(mode, config, round_trip));
            // The field's walls are the demo's level.
            replicas.frame_within(now, |&id, _from, (to, heading)| (within_walls(id, to), heading));
        }
    }

    pub fn of(&self, mode: Mode) -> &Replicas<EntityId, Pose> {
        &self.by_mode[&if mode == Mode::Predict { Mode::Adaptive } else { mode }]
    }

    pub fn status(&self, mode: Mode) -> Option<PlaybackStatus> {
        let timeline = self.of(mode).timeline();
        let time = timeline.time()?;
        Some(PlaybackStatus { time, newest: time + timeline.depth()?, rate: timeline.rate() })
    }

    /// The P1 and P2 that a mode used for an entity in the last frame.
    pub fn known_points(&self, mode: Mode, id: EntityId) -> Option<KnownPoints<Pose>> {
        self.of(mode).get(&id)?.known_points()
    }
}

fn technique(mode: Mode, config: &ClientConfig, round_trip: Seconds) -> AnyConfig {
    let longest_guess = if config.guess { Seconds::AUTO } else { Seconds::ZERO };
    match mode {
        Mode::Snap => SnapConfig::default().into(),
        Mode::Lerp => LerpConfig::default().into(),
        Mode::Buffered => BufferedConfig::default().with_buffer(config.buffer).into(),
        Mode::Hermite => HermiteConfig::default().with_buffer(config.buffer).into(),
        Mode::Extrapolate => ExtrapolateConfig::default().with_latency(round_trip / 2.0).into(),
        Mode::Adaptive | Mode::Predict => {
            AdaptiveConfig::default().with_longest_guess(longest_guess).into()
        }
    }
}

/// The nearest place that an entity can be in.
pub fn within_walls(id: EntityId, position: Vec2) -> Vec2 {
    match id.kind() {
        // A recorded motion may put its very centre on the field's edge.
        EntityKind::Motion => position.clamp(Vec2::ZERO, FIELD),
        EntityKind::Player | EntityKind::Bot => clamp_to_field(position),
    }
}
