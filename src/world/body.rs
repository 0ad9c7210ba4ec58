//! `Body`: the whole state of one square.
//!
//! Every part is a whole number of small steps, and not a float. So a snapshot carries a body
//! exactly, and a client that replays its inputs from one gets just what the server will.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::field::FIELD;
use super::tick::TICK_HZ;
use crate::smoothing::{Angle, Sample, Seconds, Smoothable};

/// Positions lie on a grid this fine. The field's width in steps then just fits 16 bits.
pub const GRID_STEPS_PER_UNIT: f32 = 64.0;

/// The part of a body that is drawn and smoothed: its centre and its heading.
pub type Pose = (Vec2, Angle);

/// By default it rests at the centre of the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub position: Position,
    pub velocity: Velocity,
    pub heading: Heading,
    /// The change of heading over the last tick, in heading steps.
    pub turn: i8,
    /// A car's speed along its heading, in grid steps a tick.
    pub speed: i16,
    /// Counts teleports. A count survives a lost packet, where an event would not.
    pub teleports: u8,
}

impl Body {
    /// A body at rest.
    pub fn at(position: Position) -> Self {
        Self { position, ..Self::default() }
    }

    /// A body that has moved from `from` to `to` in the last tick.
    pub fn after_moving(from: Vec2, to: Vec2) -> Self {
        let position = Position::nearest(to);
        let velocity = Velocity::of_one_tick(Position::nearest(from), position);
        Self { velocity, ..Self::at(position) }
    }

    pub fn pose(&self) -> Pose {
        (self.position.units(), self.heading.angle())
    }

    /// The pose after it has gone on as it did in the last tick. `time` may be negative.
    pub fn pose_after(&self, time: Seconds) -> Pose {
        let (velocity, turn_rate) = self.pose_per_second();
        self.pose().moved_by((velocity * time.0 as f32, turn_rate * time.0 as f32))
    }

    /// In units and in radians.
    fn pose_per_second(&self) -> (Vec2, f32) {
        let turn_rate = f32::from(self.turn) * Heading::RADIANS_PER_STEP * TICK_HZ as f32;
        (self.velocity.units_per_second(), turn_rate)
    }

    pub fn is_at_rest(&self) -> bool {
        self.velocity == Velocity::default() && self.speed == 0
    }
}

/// A body at an instant of the server's time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedBody {
    pub time: Seconds,
    pub body: Body,
}

impl TimedBody {
    /// The form in which the smoothing library takes it.
    pub fn sample(&self) -> Sample<Pose> {
        let body = &self.body;
        Sample::new(self.time, body.pose())
            .with_velocity(body.pose_per_second())
            .with_teleports(body.teleports)
    }
}

/// A square's centre, in grid steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(pub u16, pub u16);

impl Default for Position {
    fn default() -> Self {
        Self::centre()
    }
}

impl Position {
    /// The point of the field's grid that is nearest to `point`, which is in units.
    pub fn nearest(point: Vec2) -> Self {
        let steps = (point.clamp(Vec2::ZERO, FIELD) * GRID_STEPS_PER_UNIT).round();
        Self(steps.x as u16, steps.y as u16)
    }

    /// The centre of the field.
    pub fn centre() -> Self {
        Self::nearest(FIELD / 2.0)
    }

    pub fn units(self) -> Vec2 {
        let Self(x, y) = self;
        Vec2::new(x.into(), y.into()) / GRID_STEPS_PER_UNIT
    }

    /// A position that came off the wire may not be.
    pub fn is_on_field(self) -> bool {
        let point = self.units();
        point.x <= FIELD.x && point.y <= FIELD.y
    }
}

/// The movement over the last tick, in grid steps. It reaches 30,000 units a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Velocity(pub i16, pub i16);

impl Velocity {
    pub fn of_one_tick(from: Position, to: Position) -> Self {
        let steps = (to.units() - from.units()) * GRID_STEPS_PER_UNIT;
        Self(steps.x as i16, steps.y as i16)
    }

    pub fn units_per_second(self) -> Vec2 {
        let Self(x, y) = self;
        let units_per_tick = Vec2::new(x.into(), y.into()) / GRID_STEPS_PER_UNIT;
        units_per_tick * TICK_HZ as f32
    }
}

/// The way that a car faces: clockwise from the right, in steps of about a sixth of a degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading(u16);

impl Heading {
    pub const STEPS_PER_CIRCLE: u16 = 2048;
    const RADIANS_PER_STEP: f32 = TAU / Self::STEPS_PER_CIRCLE as f32;

    pub fn nearest(Angle(radians): Angle) -> Self {
        Self::default().turned((radians / Self::RADIANS_PER_STEP).round() as i16)
    }

    pub fn turned(self, steps: i16) -> Self {
        Self(self.0.wrapping_add_signed(steps) % Self::STEPS_PER_CIRCLE)
    }

    pub fn steps(self) -> u16 {
        self.0
    }

    pub fn angle(self) -> Angle {
        Angle(f32::from(self.0) * Self::RADIANS_PER_STEP)
    }

    /// A unit vector. It is worked out in `f64`, so that every system's sine rounds to the same
    /// `f32`.
    pub fn direction(self) -> Vec2 {
        let Angle(radians) = self.angle();
        DVec2::from_angle(radians.into()).as_vec2()
    }
}
