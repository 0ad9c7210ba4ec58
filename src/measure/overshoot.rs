//! Overshoot: how far one's own square passes the places where it stops.

use glam::Vec2;

use crate::client::Event;
use crate::world::Action;

#[derive(Clone, Copy, Default)]
pub struct StopMeter {
    /// During a rest: the direction of the step before it.
    heading: Option<Vec2>,
    last_step: Vec2,
    /// The farthest that blue has been along that heading.
    farthest: Option<f32>,
    /// The overshoot of this rest, if it were to end now.
    current: Option<f32>,
    worst: Option<f32>,
}

impl StopMeter {
    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::InputRead { input, before, after, .. }
                if !matches!(input.action, Some(Action::Reset | Action::Shove)) =>
            {
                self.step(after.position.units() - before.position.units());
            }
            // A reset, a shove or a rejoin moves the square from its stop.
            Event::InputRead { .. } | Event::Joined { .. } => {
                *self = self.between_stops(Vec2::ZERO)
            }
            _ => {}
        }
    }

    pub fn watch(&mut self, truth: Vec2, drawn: Vec2) {
        let Some(along) = self.heading.map(|heading| drawn.dot(heading)) else { return };
        let farthest = *self.farthest.insert(self.farthest.unwrap_or(along).max(along));
        // Only once blue has settled on the server's square is the stop known to be over.
        if drawn == truth {
            self.current = Some(farthest - along);
        }
    }

    /// The worst so far.
    pub fn overshoot(&self) -> Option<f64> {
        self.worst.into_iter().chain(self.current).reduce(f32::max).map(f64::from)
    }

    fn step(&mut self, step: Vec2) {
        match step {
            Vec2::ZERO => self.heading = self.last_step.try_normalize(),
            _ => *self = self.between_stops(step),
        }
    }

    fn between_stops(&self, last_step: Vec2) -> Self {
        Self { last_step, worst: self.overshoot().map(|worst| worst as f32), ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overshoot_is_the_farthest_point_past_the_rest() {
        let mut meter = StopMeter::default();
        meter.step(Vec2::X);
        for x in [90.0, 100.0, 107.0, 100.0] {
            meter.step(Vec2::ZERO);
            meter.watch(Vec2::new(100.0, 0.0), Vec2::new(x, 0.0));
        }
        assert_eq!(meter.overshoot(), Some(7.0));
    }
}
