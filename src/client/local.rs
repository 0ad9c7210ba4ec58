//! Green: a square that obeys the keys at once and knows nothing of the network.

use glam::Vec2;

use crate::world::{Action, Body, Input, Position};

#[derive(Clone, Debug)]
pub struct Local {
    pub home: Position,
    pub body: Body,
    /// The newest tick's movement. Drawing part of it keeps the speed even at any frame rate.
    pub last_step: Vec2,
}

impl Local {
    pub fn new(home: Position) -> Self {
        Self { home, body: Body::at(home), last_step: Vec2::ZERO }
    }

    pub fn step(&mut self, input: Input) {
        let from = if input.action == Some(Action::Reset) { self.home } else { self.body.position };
        self.body.step(input, self.home);
        self.last_step = self.body.position.units() - from.units();
    }

    /// The position when `progress` (0 to 1) of the newest tick has passed.
    pub fn position(&self, progress: f32) -> Vec2 {
        self.body.position.units() - self.last_step * (1.0 - progress)
    }
}
