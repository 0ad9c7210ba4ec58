//! How long a velocity or an acceleration lasts, learnt from how much of it each tick has kept.

use glam::Vec4;

use crate::smoothing::Seconds;

/// It is learnt from about this much of the past.
const MEMORY: Seconds = Seconds(10.0);

#[derive(Clone, Copy, Debug, Default)]
pub struct Persistence {
    /// A weighted sum of the vector's size in recent ticks.
    total: f32,
    /// How much of that was gone one tick later.
    gone: f32,
}

impl Persistence {
    pub fn learn(&mut self, expected: Vec4, actual: Vec4, tick: Seconds) {
        let missing = expected - actual;
        // The weight keeps one bounce from outweighing a whole flight.
        let weight = (expected.length_squared() + missing.length_squared()).sqrt().recip();
        // Two zeros have an infinite weight, and teach nothing.
        if !weight.is_normal() {
            return;
        }
        let decay = (MEMORY / (MEMORY + tick)) as f32;
        self.total = self.total * decay + expected.length_squared() * weight;
        self.gone = self.gone * decay + expected.dot(missing) * weight;
    }

    /// From 0, if the vector always lasts to the next tick, to 1, if it never does.
    pub fn share_gone_per_tick(&self) -> f32 {
        if self.gone > 0.0 { (self.gone / self.total).min(1.0) } else { 0.0 }
    }
}
