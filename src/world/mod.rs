//! The field, the ticks and the one movement rule, shared by the server and the client.

mod bots;

use std::fmt;
use std::time::Duration;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::smoothing::{Sample, Seconds};

pub use bots::bot_body;

/// Width and height in units. y grows downward.
pub const FIELD: Vec2 = Vec2::new(960.0, 540.0);
pub const SQUARE_WIDTH: f32 = 32.0;
/// Units a second, in every direction.
pub const SPEED: f32 = 240.0;
pub const TICK_HZ: u64 = 60;
pub const TICK: Seconds = Seconds(1.0 / TICK_HZ as f64);
const SHOVE: Vec2 = Vec2::new(100.0, 0.0);

/// The nearest point at which a whole square is on the field.
pub fn onto_field(centre: Vec2) -> Vec2 {
    let margin = Vec2::splat(SQUARE_WIDTH / 2.0);
    centre.clamp(margin, FIELD - margin)
}

/// The instant `count / hz` seconds after the start. Whole-number arithmetic, so it never drifts.
pub fn nth_instant(count: u64, hz: u64) -> Duration {
    Duration::new(count / hz, (count % hz * 1_000_000_000 / hz) as u32)
}

/// A step of the simulation. 64 bits never wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    pub fn time(self) -> Duration {
        nth_instant(self.0, TICK_HZ)
    }

    /// The last tick at or before `time`.
    pub fn at(time: Duration) -> Self {
        // `time` rounds a tick's instant down, by less than a nanosecond.
        let nanos = (u64::from(time.subsec_nanos()) + 1) * TICK_HZ - 1;
        Self(time.as_secs() * TICK_HZ + nanos / 1_000_000_000)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn since(self, earlier: Self) -> i64 {
        self.0.wrapping_sub(earlier.0) as i64
    }
}

/// A square's centre on a grid of 1/64 unit, so that the wire and a replay of inputs are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(u16, u16);

impl Position {
    const GRID: f32 = 64.0;

    pub fn nearest(point: Vec2) -> Self {
        let cell = (onto_field(point) * Self::GRID).round();
        Self(cell.x as u16, cell.y as u16)
    }

    pub fn centre() -> Self {
        Self::nearest(FIELD / 2.0)
    }

    pub fn units(self) -> Vec2 {
        Vec2::new(self.0.into(), self.1.into()) / Self::GRID
    }

    pub fn is_on_field(self) -> bool {
        onto_field(self.units()) == self.units()
    }
}

/// A velocity in steps of 2 units a second, so that an axis fits a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Velocity(i8, i8);

impl Velocity {
    const STEP: f32 = 2.0;

    pub fn of_one_tick(from: Position, to: Position) -> Self {
        let steps = ((to.units() - from.units()) * TICK_HZ as f32 / Self::STEP).round();
        Self(steps.x as i8, steps.y as i8)
    }

    pub fn units_per_second(self) -> Vec2 {
        Vec2::new(self.0.into(), self.1.into()) * Self::STEP
    }
}

/// The arrow keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrows(u8);

impl Arrows {
    pub const NONE: Self = Self(0);
    pub const UP: Self = Self(1);
    pub const DOWN: Self = Self(2);
    pub const LEFT: Self = Self(4);
    pub const RIGHT: Self = Self(8);

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, arrow: Self) -> bool {
        self.0 & arrow.0 != 0
    }

    /// A unit vector, or zero.
    pub fn direction(self) -> Vec2 {
        let axis = |less, more| f32::from(self.has(more)) - f32::from(self.has(less));
        Vec2::new(axis(Self::LEFT, Self::RIGHT), axis(Self::UP, Self::DOWN)).normalize_or_zero()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Jump back to the start.
    Reset,
    /// Have the server push the square. It stands for any force that a client cannot foresee.
    Shove,
}

/// One tick of a player's will.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub arrows: Arrows,
    pub action: Option<Action>,
}

impl Input {
    pub fn is_idle(self) -> bool {
        self.action.is_none() && self.arrows.direction() == Vec2::ZERO
    }
}

impl From<Arrows> for Input {
    fn from(arrows: Arrows) -> Self {
        Self { arrows, action: None }
    }
}

/// All that there is to know about a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub position: Position,
    pub velocity: Velocity,
    /// Counts jumps. A count survives a lost packet, where an event would not.
    pub teleports: u8,
}

impl Body {
    pub fn at(position: Position) -> Self {
        Self { position, velocity: Velocity::default(), teleports: 0 }
    }

    pub fn is_at_rest(&self) -> bool {
        self.velocity == Velocity::default()
    }

    pub fn sample(&self, time: Seconds) -> Sample<Vec2> {
        let sample = Sample::new(time, self.position.units()).with_teleports(self.teleports);
        sample.with_velocity(self.velocity.units_per_second())
    }

    /// The movement rule: one input, one tick.
    pub fn step(&mut self, input: Input, home: Position) {
        if input.action == Some(Action::Reset) {
            self.position = home;
            self.teleports = self.teleports.wrapping_add(1);
        }
        let from = self.position;
        let travel = input.arrows.direction() * SPEED / TICK_HZ as f32;
        self.position = Position::nearest(from.units() + travel);
        self.velocity = Velocity::of_one_tick(from, self.position);
    }

    /// Kept out of `step`, so that only the server knows of it.
    pub fn shove(&mut self) {
        self.position = Position::nearest(self.position.units() + SHOVE);
    }
}

/// A player or a bot. Each kind is numbered from 1, and players sort first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EntityId(pub u16);

impl EntityId {
    pub const LAST_PLAYER: Self = Self(0x7fff);

    pub const fn bot(number: u16) -> Self {
        Self(Self::LAST_PLAYER.0 + number)
    }

    pub fn is_bot(self) -> bool {
        self > Self::LAST_PLAYER
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_bot() {
            write!(f, "bot{}", self.0 - Self::LAST_PLAYER.0)
        } else {
            write!(f, "player{}", self.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(ticks: u32, arrows: Arrows) -> Body {
        let mut body = Body::at(Position::centre());
        (0..ticks).for_each(|_| body.step(arrows.into(), Position::centre()));
        body
    }

    #[test]
    fn a_second_covers_240_units_straight_or_diagonally() {
        assert_eq!(after(60, Arrows::RIGHT).position.units(), Vec2::new(720.0, 270.0));
        let diagonal = after(60, Arrows::UP.with(Arrows::LEFT)).position.units();
        assert!((diagonal.distance(FIELD / 2.0) - 240.0).abs() < 0.05);
    }

    #[test]
    fn a_wall_stops_the_square_and_a_shove() {
        let mut body = after(600, Arrows::RIGHT);
        assert_eq!(body.velocity, Velocity::default());
        body.shove();
        assert_eq!(body.position.units(), Vec2::new(944.0, 270.0));
    }

    #[test]
    fn ticks_and_their_instants_agree_even_after_years() {
        for tick in (0..200).chain(1 << 33..(1 << 33) + 200).map(Tick) {
            assert_eq!(Tick::at(tick.time()), tick);
            assert_eq!(Tick::at(tick.next().time() - Duration::from_nanos(1)), tick);
        }
    }
}
