//! `predict`: client-side prediction with server reconciliation, for one's own square.

use glam::Vec2;

use super::local::Local;
use crate::smoothing::{Fade, Seconds};
use crate::world::{Body, Input, Position, SPEED};

/// Quick enough to settle a shove in half a second, slow enough to read as movement.
const CORRECTION_SPEED: f32 = 1.5 * SPEED;

/// A prediction that the server overruled.
#[derive(Clone, Copy, Debug)]
pub struct Correction {
    pub predicted: Vec2,
    pub corrected: Vec2,
    pub age: Seconds,
}

/// Runs the server's own movement rule on the keys at once, instead of waiting to be told.
pub struct Prediction {
    square: Local,
    error: Fade,
    pub last_correction: Option<Correction>,
}

impl Prediction {
    pub fn new(home: Position) -> Self {
        Self { square: Local::new(home), error: Fade::default(), last_correction: None }
    }

    pub fn step(&mut self, input: Input) {
        let teleports = self.square.body.teleports;
        self.square.step(input);
        if self.square.body.teleports != teleports {
            (self.error, self.last_correction) = (Fade::default(), None);
        }
    }

    /// Starts again from the server's word, and replays the inputs that it had not yet applied.
    /// While the server does only what was foreseen, this changes nothing.
    pub fn reconcile(&mut self, mut body: Body, pending: impl Iterator<Item = Input>) {
        pending.for_each(|input| body.step(input, self.square.home));
        let predicted = self.square.body.position.units();
        let corrected = body.position.units();
        if body.teleports != self.square.body.teleports {
            self.error = Fade::default();
        } else if corrected != predicted {
            self.error.offset += predicted - corrected;
            self.last_correction = Some(Correction { predicted, corrected, age: Seconds::ZERO });
        }
        self.square.body = body;
    }

    /// Call once a frame, with the frame's duration and the share of the newest tick that is past.
    pub fn draw(&mut self, frame: Seconds, progress: f32) -> Vec2 {
        self.error.shrink(frame, CORRECTION_SPEED);
        if let Some(correction) = &mut self.last_correction {
            correction.age += frame;
        }
        self.square.position(progress) + self.error.offset
    }

    /// Where the square will be once the server has applied every input so far.
    pub fn body(&self) -> Body {
        self.square.body
    }
}
