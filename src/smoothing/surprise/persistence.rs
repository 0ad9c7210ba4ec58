//! How long a velocity or an acceleration lasts, learnt from how much of it each tick has kept.

use glam::Vec4;

use crate::smoothing::Seconds;

/// It is learnt from about this much of the past.
const MEMORY: Seconds = Seconds(10.0);

/// Weighted sums, over recent ticks, of a vector and of how much of it the next tick lost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Persistence {
    expected: f32,
    lost: f32,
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
        self.expected = self.expected * decay + expected.length_squared() * weight;
        self.lost = self.lost * decay + expected.dot(missing) * weight;
    }

    /// From 0, if the vector always lasts to the next tick, to 1, if it never does.
    pub fn share_lost_per_tick(&self) -> f32 {
        if self.lost > 0.0 { (self.lost / self.expected).min(1.0) } else { 0.0 }
    }
}
