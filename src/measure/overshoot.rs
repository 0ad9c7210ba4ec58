//! Overshoot: how far the player's own square is drawn past the point where it stops.
//!
//! **Idea.** A mode that extrapolates carries on until it hears that the square has stopped, and
//! then has to come back. So during each stop, follow blue along the direction in which the square
//! was moving.
//!
//! **Formula.** overshoot = max over the stop's frames of (blue − stopping point) · direction
//!
//! The figure is that of the worst stop.

use glam::Vec2;

use crate::client::Event;
use crate::world::Action;

/// The overshoot of one mode.
#[derive(Clone, Copy, Default)]
pub struct OvershootMeter {
    /// The last step that the square took, in one tick.
    last_step: Vec2,
    /// `None` while the square moves.
    stop: Option<Stop>,
    /// The worst overshoot of the stops that have ended.
    worst: Option<f64>,
}

#[derive(Clone, Copy)]
struct Stop {
    /// The direction of the last step, as a unit vector.
    direction: Vec2,
    /// The farthest that blue has been along that direction.
    farthest: f32,
    /// `None` until blue has settled on the stopping point.
    overshoot: Option<f64>,
}

impl OvershootMeter {
    pub fn on_event(&mut self, event: &Event) {
        match *event {
            // A reset, a shove or a rejoin moves the square off its stop, and that is no overshoot.
            Event::InputRead { input, before, after, .. } => match input.action {
                Some(Action::Reset | Action::Shove) => self.end_stop(Vec2::ZERO),
                _ => self.on_step(after.position.units() - before.position.units()),
            },
            Event::Joined { .. } => self.end_stop(Vec2::ZERO),
            _ => {}
        }
    }

    fn on_step(&mut self, step: Vec2) {
        if step != Vec2::ZERO {
            self.end_stop(step);
        } else if self.stop.is_none()
            && let Some(direction) = self.last_step.try_normalize()
        {
            self.stop = Some(Stop { direction, farthest: f32::NEG_INFINITY, overshoot: None });
        }
    }

    fn end_stop(&mut self, step: Vec2) {
        self.worst = self.overshoot();
        self.stop = None;
        self.last_step = step;
    }

    pub fn on_frame(&mut self, red: Vec2, blue: Vec2) {
        let Some(stop) = &mut self.stop else { return };
        let along = blue.dot(stop.direction);
        stop.farthest = stop.farthest.max(along);

        // Only once blue has settled on the server's square is the stopping point known.
        if blue == red {
            stop.overshoot = Some((stop.farthest - along).into());
        }
    }

    /// The worst so far, in units. `None` until blue has settled on a stop.
    pub fn overshoot(&self) -> Option<f64> {
        let current = self.stop.and_then(|stop| stop.overshoot);
        if current > self.worst { current } else { self.worst }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overshoot_is_the_farthest_point_past_the_stop() {
        let mut meter = OvershootMeter::default();
        meter.on_step(Vec2::X);
        for x in [90.0, 100.0, 107.0, 100.0] {
            meter.on_step(Vec2::ZERO);
            meter.on_frame(Vec2::new(100.0, 0.0), Vec2::new(x, 0.0));
        }
        assert_eq!(meter.overshoot(), Some(7.0));
    }
}
