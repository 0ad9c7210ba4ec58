//! The client's use of the `smoothing` library.
//!
//! A game picks one technique, and keeps one `Replicas`. This client keeps one for each technique,
//! on the same updates. So modes can be compared in one run, and a change of mode needs no time to
//! warm up.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{ClientConfig, Mode};
use crate::smoothing::{
    AdaptiveConfig, AnyConfig, BufferedConfig, ExtrapolateConfig, HermiteConfig, LerpConfig,
    Replicas, Seconds, SnapConfig, Update,
};
use crate::world::{EntityId, EntityKind, FIELD, Pose, Rules, clamp_to_field};

pub struct Interpolation {
    /// A mode that predicts has none of its own, since it draws the rest as `adaptive` does.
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
        let modes = Mode::ALL.into_iter().filter(|mode| !mode.predicts());
        Self { by_mode: modes.map(|mode| (mode, Replicas::new())).collect() }
    }

    pub fn receive(&mut self, update: &Update<EntityId, Pose>, arrival: Seconds) {
        for replicas in self.by_mode.values_mut() {
            replicas.receive(update, arrival);
        }
    }

    /// Call once a frame, and then read each mode's `drawn`.
    pub fn advance(
        &mut self,
        now: Seconds,
        config: &ClientConfig,
        round_trip: Seconds,
        rules: Rules,
    ) {
        for (&mode, replicas) in &mut self.by_mode {
            // Settings are within their limits. An absurd round trip leaves the last config in force.
            let _ = replicas.set_technique(technique(mode, config, round_trip));
            replicas.frame_within(now, |&id, (from, _), (to, heading)| {
                (within_level(rules, id, from, to), heading)
            });
        }
    }

    pub fn of(&self, mode: Mode) -> &Replicas<EntityId, Pose> {
        &self.by_mode[&if mode.predicts() { Mode::Adaptive } else { mode }]
    }

    pub fn status(&self, mode: Mode) -> Option<PlaybackStatus> {
        let timeline = self.of(mode).timeline();
        let time = timeline.time()?;
        Some(PlaybackStatus { time, newest: time + timeline.depth()?, rate: timeline.rate() })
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
        Mode::Adaptive | Mode::Predict | Mode::Rollback => {
            AdaptiveConfig::default().with_longest_guess(longest_guess).into()
        }
    }
}

/// The demo's level: where an entity stops on its way from a known place toward another.
pub fn within_level(rules: Rules, id: EntityId, from: Vec2, to: Vec2) -> Vec2 {
    match id.kind() {
        EntityKind::Player => rules.sweep(from, to),
        // These keep to their routes, whatever is in the way.
        EntityKind::Bot => clamp_to_field(to),
        // A recorded motion may put its very centre on the field's edge.
        EntityKind::Motion => to.clamp(Vec2::ZERO, FIELD),
    }
}
