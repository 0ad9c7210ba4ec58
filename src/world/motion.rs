//! Paths for the server to move an entity along: recorded, or a built-in car or ball.

use std::f64::consts::TAU;
use std::path::PathBuf;
use std::sync::Arc;

use glam::{DVec2, Vec2, dvec2};

use super::{Body, TICK_HZ};
use crate::smoothing::Seconds;

pub const MAX_MOTIONS: usize = 16;
/// Times are rounded in files.
const ROUNDING: f64 = Recording::TIME_TOLERANCE;

#[derive(Clone, Debug)]
pub enum Motion {
    Car,
    Ball,
    Recorded(Arc<Recording>),
}

#[derive(Debug)]
pub struct Recording {
    pub path: PathBuf,
    /// In order of time. There are at least two, and the last is later than the first.
    pub waypoints: Vec<Waypoint>,
    /// Units of the field in one unit of the file.
    pub scale: f64,
    /// What a user must know of how the file was read.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub seconds: f64,
    /// On the field.
    pub position: Vec2,
    /// How many teleports came before it.
    pub teleports: u32,
}

impl Motion {
    pub const BUILT_IN: [(&str, Self); 2] = [("car", Self::Car), ("ball", Self::Ball)];

    pub fn built_in(name: &str) -> Option<Self> {
        let mut all = Self::BUILT_IN.into_iter();
        let (_, motion) = all.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(motion)
    }

    /// A built-in motion's name, or a recorded one's path.
    pub fn name(&self) -> String {
        match self {
            Self::Car => Self::BUILT_IN[0].0.to_owned(),
            Self::Ball => Self::BUILT_IN[1].0.to_owned(),
            Self::Recorded(recording) => recording.path.to_string_lossy().into_owned(),
        }
    }

    pub fn recording(&self) -> Option<&Recording> {
        if let Self::Recorded(recording) = self { Some(recording) } else { None }
    }

    pub fn body(&self, tick: i64) -> Body {
        let [(before, jumps_before), (now, jumps)] =
            [tick - 1, tick].map(|tick| self.place(tick as f64 / TICK_HZ as f64));
        Body {
            teleports: jumps as u8,
            ..Body::arriving(if jumps == jumps_before { before } else { now }, now)
        }
    }

    /// With the count of teleports so far.
    fn place(&self, seconds: f64) -> (Vec2, u32) {
        match self {
            Self::Car => (car(seconds).as_vec2(), 0),
            Self::Ball => (ball(seconds).as_vec2(), 0),
            Self::Recorded(recording) => recording.place(seconds.max(0.0)),
        }
    }
}

impl PartialEq for Motion {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// A circuit of six hairpins, slow in the bends and fast on the straights.
fn car(seconds: f64) -> DVec2 {
    const LAP_SECONDS: f64 = 6.0;
    let angle = TAU * seconds / LAP_SECONDS;
    dvec2(480.0 + 380.0 * angle.sin(), 270.0 - 190.0 * (3.0 * angle).cos())
}

/// It bounces between the walls, lower each time, until a kick sends it up again.
fn ball(seconds: f64) -> DVec2 {
    const GRAVITY: f64 = 1400.0;
    const FLIGHTS: [f64; 5] = [1.55, 1.25, 1.0, 0.8, 0.65];
    const CROSSING: f64 = 2.9;
    let across = 1.0 - ((seconds / CROSSING).rem_euclid(2.0) - 1.0).abs();
    let (mut since_bounce, mut height) = (seconds.rem_euclid(FLIGHTS.iter().sum()), 0.0);
    for flight in FLIGHTS {
        height += (GRAVITY / 2.0 * since_bounce * (flight - since_bounce)).max(0.0);
        since_bounce -= flight;
    }
    dvec2(60.0 + 840.0 * across, 490.0 - height)
}

impl Recording {
    /// Times are rounded in files, so two within this many seconds are the same.
    pub const TIME_TOLERANCE: f64 = 1e-6;

    /// How long it lasts before it returns to its start.
    pub fn length(&self) -> Seconds {
        Seconds(self.waypoints[self.waypoints.len() - 1].seconds)
    }

    pub fn in_file_units(&self, distance: f64) -> f64 {
        distance / self.scale
    }

    /// What a user must know of how it was read.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.notes.iter().map(|note| format!("{}: {note}", self.path.display()))
    }

    fn place(&self, seconds: f64) -> (Vec2, u32) {
        let (length, per_round) =
            (self.length().0, self.waypoints[self.waypoints.len() - 1].teleports + 1);
        let rounds = ((seconds + ROUNDING) / length).floor();
        let time = seconds - rounds * length;
        let next = self
            .waypoints
            .partition_point(|row| row.seconds <= time + ROUNDING)
            .clamp(1, self.waypoints.len() - 1);
        let [
            Waypoint { seconds: start, position: from, teleports },
            Waypoint { seconds: end, position: to, .. },
        ] = [self.waypoints[next - 1], self.waypoints[next]];
        let share = ((time - start) / (end - start).max(ROUNDING)).clamp(0.0, 1.0);
        (from.lerp(to, share as f32), per_round.wrapping_mul(rounds as u32).wrapping_add(teleports))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_motions_keep_clear_of_the_walls_and_never_jump() {
        for ((_, motion), tick) in
            Motion::BUILT_IN.iter().flat_map(|motion| (-60..2000).map(move |tick| (motion, tick)))
        {
            let body = motion.body(tick);
            assert!(crate::world::clamp_to_field(body.position.units()) == body.position.units());
            assert!(
                (50.0..1200.0).contains(&body.velocity.units_per_second().length()),
                "{motion:?} {tick}"
            );
        }
    }
}
