//! How a square appears in one frame.

use glam::Vec2;

use crate::smoothing::{Angle, Drawn, Seconds};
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
