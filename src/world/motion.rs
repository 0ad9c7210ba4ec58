//! Motions: paths for the server to move an entity along. A bot's steady lap flatters any
//! technique, so these speed up, slow down and bounce, as things in games do.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::body::Body;
use super::recording::{Recording, Waypoint};
use super::tick::TICK_HZ;

pub const MAX_MOTIONS: usize = 16;

#[derive(Clone, Debug)]
pub enum Motion {
    Car,
    Ball,
    Recorded(Arc<Recording>),
}

impl Motion {
    pub const BUILT_IN: [Self; 2] = [Self::Car, Self::Ball];

    /// The built-in motion with this name, in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|motion| motion.name().eq_ignore_ascii_case(name))
    }

    /// A built-in motion's name, or a recorded one's path.
    pub fn name(&self) -> String {
        match self {
            Self::Car => "car".to_owned(),
            Self::Ball => "ball".to_owned(),
            Self::Recorded(recording) => recording.path.to_string_lossy().into_owned(),
        }
    }

    pub fn recording(&self) -> Option<&Recording> {
        match self {
            Self::Recorded(recording) => Some(recording),
            Self::Car | Self::Ball => None,
        }
    }

    pub fn body(&self, tick: i64) -> Body {
        let previous = self.at(tick - 1);
        let current = self.at(tick);

        // A teleport is not movement, and leaves no velocity.
        let has_teleported = current.teleports != previous.teleports;
        let from = if has_teleported { current.position } else { previous.position };
        Body { teleports: current.teleports as u8, ..Body::after_moving(from, current.position) }
    }

    fn at(&self, tick: i64) -> Waypoint {
        let seconds = tick as f64 / TICK_HZ as f64;
        let position = match self {
            Self::Car => car_position(seconds),
            Self::Ball => ball_position(seconds),
            Self::Recorded(recording) => return recording.at(seconds.max(0.0)),
        };
        Waypoint { seconds, position: position.as_vec2(), teleports: 0 }
    }
}

impl PartialEq for Motion {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// A circuit of six hairpins, slow in the bends and fast on the straights.
fn car_position(seconds: f64) -> DVec2 {
    const LAP_SECONDS: f64 = 6.0;
    const CENTRE: DVec2 = dvec2(480.0, 270.0);
    const HALF_SIZE: DVec2 = dvec2(380.0, 190.0);

    // It swings up and down three times for each swing left and right.
    let angle = TAU * seconds / LAP_SECONDS;
    let x = CENTRE.x + HALF_SIZE.x * angle.sin();
    let y = CENTRE.y - HALF_SIZE.y * (3.0 * angle).cos();
    dvec2(x, y)
}

/// A ball that crosses from side to side as it bounces.
fn ball_position(seconds: f64) -> DVec2 {
    const CROSSING_SECONDS: f64 = 2.9;
    const LEFT: f64 = 60.0;
    const WIDTH: f64 = 840.0;
    const FLOOR: f64 = 490.0;

    // From 0 at the left up to 1 at the right, and back.
    let crossings = (seconds / CROSSING_SECONDS).rem_euclid(2.0);
    let across = 1.0 - (crossings - 1.0).abs();
    dvec2(LEFT + WIDTH * across, FLOOR - ball_height(seconds))
}

/// Each bounce is lower than the last, until a kick sends the ball up again.
fn ball_height(seconds: f64) -> f64 {
    /// In units a second squared.
    const GRAVITY: f64 = 1400.0;
    const FLIGHT_SECONDS: [f64; 5] = [1.55, 1.25, 1.0, 0.8, 0.65];

    let cycle_seconds = FLIGHT_SECONDS.iter().sum();
    let mut since_bounce = seconds.rem_euclid(cycle_seconds);
    for flight in FLIGHT_SECONDS {
        if since_bounce < flight {
            return GRAVITY / 2.0 * since_bounce * (flight - since_bounce);
        }
        since_bounce -= flight;
    }
    0.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::clamp_to_field;

    #[test]
    fn the_built_in_motions_keep_clear_of_the_walls_and_never_jump() {
        for motion in Motion::BUILT_IN {
            for tick in -60..2000 {
                let body = motion.body(tick);
                let position = body.position.units();
                let speed = body.velocity.units_per_second().length();
                assert_eq!(clamp_to_field(position), position);
                assert!((50.0..1200.0).contains(&speed), "{motion:?} {tick}");
            }
        }
    }
}
