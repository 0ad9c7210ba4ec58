//! How a square appears in one frame.

use glam::Vec2;

use crate::smoothing::{Angle, Drawn, Seconds, Smoothable};
use crate::world::{Pose, Stamped};

/// The library's `Drawn`, with the pose taken apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub position: Vec2,
    pub heading: Angle,
    pub time: Seconds,
    pub blend: Option<f32>,
    pub guessing: bool,
    pub teleports: u8,
}

impl Look {
    /// A moment between two frames. A square that jumps from one place to the next is never put between.
    pub fn back_toward(self, earlier: Self, share: f32) -> Self {
        let glides = |look: Self| look.blend.is_some() || look.guessing;
        if self.teleports != earlier.teleports || !glides(self) && !glides(earlier) {
            return if share < 0.5 { self } else { earlier };
        }
        let heading = self.heading.moved_by(self.heading.delta_to(earlier.heading) * share);
        Self { position: self.position.lerp(earlier.position, share), heading, ..self }
    }
}

impl From<Drawn<Pose>> for Look {
    fn from(
        Drawn { position: (position, heading), time, blend, guessing, teleports }: Drawn<Pose>,
    ) -> Self {
        Self { position, heading, time, blend, guessing, teleports }
    }
}

impl From<Stamped> for Look {
    fn from(Stamped { time, body }: Stamped) -> Self {
        let (position, heading) = body.pose();
        Self { position, heading, time, blend: None, guessing: false, teleports: body.teleports }
    }
}
