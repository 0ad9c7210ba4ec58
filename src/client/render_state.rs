//! How a square is drawn in one frame.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::smoothing::{Angle, Drawn, Seconds, Smoothable};
use crate::world::{Heading, Pose, Position, TimedBody};

/// The library's `Drawn`, with the pose split into a position and a heading.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "WireState", from = "WireState")]
pub struct RenderState {
    pub position: Vec2,
    pub heading: Angle,
    /// The server time that the position stands for.
    pub time: Seconds,
    /// The interpolation factor t, if the position lies between two known ones.
    pub blend: Option<f32>,
    /// Whether the position is extrapolated.
    pub guessing: bool,
    pub teleports: u8,
}

impl RenderState {
    /// A moment between this frame and the one before, for slow motion. `fraction` is 0 at this
    /// frame and 1 at the earlier one.
    pub fn lerp_toward_earlier(self, earlier: Self, fraction: f32) -> Self {
        let has_teleported = self.teleports != earlier.teleports;
        let moves_in_steps = !self.is_smoothed() && !earlier.is_smoothed();
        if has_teleported || moves_in_steps {
            // Slow motion must not smooth what the mode did not.
            return if fraction < 0.5 { self } else { earlier };
        }
        let turn = self.heading.delta_to(earlier.heading) * fraction;
        Self {
            position: self.position.lerp(earlier.position, fraction),
            heading: self.heading.moved_by(turn),
            ..self
        }
    }

    fn is_smoothed(self) -> bool {
        self.blend.is_some() || self.guessing
    }
}

/// What another window needs, to draw it again. It has no float, which could be a NaN.
#[derive(Serialize, Deserialize)]
struct WireState {
    position: Position,
    heading: Heading,
    is_smoothed: bool,
    teleports: u8,
}

impl From<RenderState> for WireState {
    fn from(state: RenderState) -> Self {
        Self {
            position: Position::nearest(state.position),
            heading: Heading::nearest(state.heading),
            is_smoothed: state.is_smoothed(),
            teleports: state.teleports,
        }
    }
}

impl From<WireState> for RenderState {
    fn from(wire: WireState) -> Self {
        Self {
            position: wire.position.units(),
            heading: wire.heading.angle(),
            time: Seconds::ZERO,
            blend: wire.is_smoothed.then_some(1.0),
            guessing: false,
            teleports: wire.teleports,
        }
    }
}

impl From<Drawn<Pose>> for RenderState {
    fn from(drawn: Drawn<Pose>) -> Self {
        let (position, heading) = drawn.position;
        Self {
            position,
            heading,
            time: drawn.time,
            blend: drawn.blend,
            guessing: drawn.guessing,
            teleports: drawn.teleports,
        }
    }
}

impl From<TimedBody> for RenderState {
    fn from(TimedBody { time, body }: TimedBody) -> Self {
        let (position, heading) = body.pose();
        Self { position, heading, time, blend: None, guessing: false, teleports: body.teleports }
    }
}
