//! What the server and the client both know: the level, the entities, and how a player moves.

use lerplab::smoothing::glam::Vec3;
use lerplab::smoothing::{Rule, Seconds, View};
use serde::{Deserialize, Serialize};

pub const TICK: Seconds = Seconds(1.0 / 30.0);

/// In metres a second.
const RUNNING_SPEED: f32 = 7.0;
const JUMP_SPEED: f32 = 7.5;
/// In metres a second, each second.
const GRAVITY: f32 = 20.0;
/// The level is a square yard with a square tower in its middle. These are from the centre to their
/// walls, in metres.
const YARD: f32 = 12.0;
const TOWER: f32 = 3.0;

/// In metres. The floor is at a height `y` of 0.
pub type Place = Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Id {
    Runner(u8),
    Drone,
    Rocket(u32),
}

/// The level, as the library asks for it: moves from a free place toward another, sliding along
/// whatever is in the way.
pub fn sweep(from: Place, to: Place) -> Place {
    let x = slide(from.x, to.x, from.z);
    let z = slide(from.z, to.z, x);
    Vec3::new(x, to.y.max(0.0), z)
}

/// Moves along one axis, while at `across` on the other.
fn slide(from: f32, to: f32, across: f32) -> f32 {
    if across.abs() >= TOWER {
        to.clamp(-YARD, YARD)
    } else if from < 0.0 {
        to.clamp(-YARD, -TOWER)
    } else {
        to.clamp(TOWER, YARD)
    }
}

/// How many metres a place is inside a wall. It is negative for a free one.
pub fn depth_in_wall(place: Place) -> f32 {
    let from_centre = place.x.abs().max(place.z.abs());
    (from_centre - YARD).max(TOWER - from_centre)
}

/// What a player does in one tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Input {
    /// The way to run, in radians.
    pub heading: f32,
    pub jumps: bool,
    pub shot: Option<Shot>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub aim: Place,
    /// What the shooter's screen showed.
    pub view: View<Id>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Body {
    pub place: Place,
    /// In metres a second.
    pub upward_speed: f32,
}

impl Body {
    pub const AT_SPAWN: Self = Self { place: Vec3::new(8.0, 0.0, 0.0), upward_speed: 0.0 };
}

/// The movement rule of every player.
#[derive(Clone, Debug)]
pub struct Running;

impl Rule for Running {
    type State = Body;
    type Input = Input;
    type Pose = Place;

    fn step(&self, body: &mut Body, input: &Input) {
        let is_on_floor = body.place.y == 0.0 && body.upward_speed <= 0.0;
        if is_on_floor {
            body.upward_speed = if input.jumps { JUMP_SPEED } else { 0.0 };
        }
        body.upward_speed -= GRAVITY * TICK.as_f32();

        let direction = Vec3::new(input.heading.cos(), 0.0, input.heading.sin());
        let velocity = direction * RUNNING_SPEED + Vec3::Y * body.upward_speed;
        body.place = sweep(body.place, body.place + velocity * TICK.as_f32());
    }

    fn pose(body: &Body) -> Place {
        body.place
    }
}

/// Stands in for a player's hands: it turns about once a second, and jumps every other.
pub struct Hands {
    random: fastrand::Rng,
    heading: f32,
}

impl Hands {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), heading: 0.0 }
    }

    pub fn next_input(&mut self) -> Input {
        if self.random.f64() < TICK.0 {
            self.heading = self.random.f32() * std::f32::consts::TAU;
        }
        Input { heading: self.heading, jumps: self.random.f64() < TICK.0 / 2.0, shot: None }
    }
}
