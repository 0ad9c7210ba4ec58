//! All that there is to know about a square. It lies on grids, so that the wire and a replay of
//! inputs are exact.

use std::f32::consts::TAU;

use glam::{DVec2, IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{FIELD, TICK_HZ};
use crate::smoothing::{Angle, Sample, Seconds};

/// Steps of the grid in one unit.
pub const GRID: f32 = 64.0;

/// What is smoothed: a centre and a heading.
pub type Pose = (Vec2, Angle);

/// A square's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(u16, u16);

impl Position {
    pub fn nearest(point: Vec2) -> Self {
        let cell = (point.clamp(Vec2::ZERO, FIELD) * GRID).round();
        Self(cell.x as u16, cell.y as u16)
    }

    pub fn centre() -> Self {
        Self::nearest(FIELD / 2.0)
    }

    pub fn units(self) -> Vec2 {
        Vec2::new(self.0.into(), self.1.into()) / GRID
    }

    pub fn is_on_field(self) -> bool {
        self.units().cmple(FIELD).all()
    }
}

/// The change over the last tick, in steps of the grid. It reaches 30,000 units a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Velocity(i16, i16);

impl Velocity {
    pub fn of_one_tick(from: Position, to: Position) -> Self {
        let steps = (to.units() - from.units()) * GRID;
        Self(steps.x as i16, steps.y as i16)
    }

    pub fn units_per_second(self) -> Vec2 {
        IVec2::new(self.0.into(), self.1.into()).as_vec2() / GRID * TICK_HZ as f32
    }
}

/// Clockwise from the right, in steps of a sixth of a degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading(u16);

impl Heading {
    pub const STEPS: u16 = 2048;
    const RADIANS_PER_STEP: f32 = TAU / Self::STEPS as f32;

    pub fn turned(self, steps: i16) -> Self {
        Self(self.0.wrapping_add_signed(steps) % Self::STEPS)
    }

    pub fn steps(self) -> u16 {
        self.0
    }

    pub fn angle(self) -> Angle {
        Angle(f32::from(self.0) * Self::RADIANS_PER_STEP)
    }

    /// Worked out in `f64`, so that every system's sine rounds to the same `f32`.
    pub fn direction(self) -> Vec2 {
        DVec2::from_angle(self.angle().0.into()).as_vec2()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub position: Position,
    pub velocity: Velocity,
    pub heading: Heading,
    /// The change of heading over the last tick.
    pub turn: i8,
    /// A car's momentum along its heading, in steps of the grid a tick.
    pub speed: i16,
    /// Counts jumps. A count survives a lost packet, where an event would not.
    pub teleports: u8,
}

impl Body {
    pub fn at(position: Position) -> Self {
        Self {
            position,
            velocity: Velocity::default(),
            heading: Heading::default(),
            turn: 0,
            speed: 0,
            teleports: 0,
        }
    }

    /// A body that was at `before` one tick ago.
    pub fn arriving(before: Vec2, now: Vec2) -> Self {
        let [before, now] = [before, now].map(Position::nearest);
        Self { velocity: Velocity::of_one_tick(before, now), ..Self::at(now) }
    }

    pub fn pose(&self) -> Pose {
        (self.position.units(), self.heading.angle())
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
    pub fn sample(&self) -> Sample<Pose> {
        let Body { velocity, turn, teleports, .. } = self.body;
        let spin = f32::from(turn) * Heading::RADIANS_PER_STEP * TICK_HZ as f32;
        Sample::new(self.time, self.body.pose())
            .with_velocity((velocity.units_per_second(), spin))
            .with_teleports(teleports)
    }
}
