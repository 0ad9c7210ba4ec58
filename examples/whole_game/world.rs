//! What the server and the client both know: the entities, and the player's movement rule.

use lerplab::smoothing::glam::{Quat, Vec3};
use lerplab::smoothing::{Rule, Seconds};
use serde::{Deserialize, Serialize};

pub const TICK: Seconds = Seconds(1.0 / 60.0);

/// In metres a second.
const FERRY_SPEED: f32 = 4.0;
const WALKING_SPEED: f32 = 2.0;
const KART_SPEED: f32 = 6.0;
const ROCKET_SPEED: f32 = 36.0;
const TRACK_RADIUS: f32 = 30.0;

/// A rocket is launched this often, and bursts after its flight.
const ROCKET_PERIOD: Seconds = Seconds(4.0);
const ROCKET_FLIGHT: Seconds = Seconds(1.08);

/// A position in metres, and a rotation.
pub type Pose = (Vec3, Quat);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Id {
    NearKart,
    FarKart,
    /// It stops for two seconds in every five.
    Bus,
    /// It is in a tunnel for five seconds in every twelve.
    TunnelKart,
    Ferry,
    Rocket(u32),
}

/// Every entity that exists at a server time.
pub fn entities_at(time: Seconds) -> Vec<Id> {
    let mut entities = vec![Id::NearKart, Id::FarKart, Id::Bus, Id::TunnelKart, Id::Ferry];
    let number = (time / ROCKET_PERIOD) as u32;
    if time < burst_time(number) {
        entities.push(Id::Rocket(number));
    }
    entities
}

pub fn launch_time(rocket: u32) -> Seconds {
    ROCKET_PERIOD * f64::from(rocket)
}

pub fn burst_time(rocket: u32) -> Seconds {
    launch_time(rocket) + ROCKET_FLIGHT
}

pub fn is_in_tunnel(time: Seconds) -> bool {
    time.0 % 12.0 > 7.0
}

/// Where an entity truly is. It stands in for a game's physics, so the client must not call it.
pub fn true_pose(id: Id, time: Seconds) -> Pose {
    let seconds = time.as_f32();
    match id {
        Id::NearKart | Id::FarKart | Id::TunnelKart => on_track(KART_SPEED * seconds),
        Id::Bus => {
            let seconds_driven = (seconds / 5.0).floor() * 3.0 + (seconds % 5.0).min(3.0);
            on_track(KART_SPEED * seconds_driven)
        }
        Id::Ferry => (Vec3::X * FERRY_SPEED * seconds, Quat::IDENTITY),
        Id::Rocket(number) => {
            let metres = ROCKET_SPEED * (time - launch_time(number)).as_f32();
            (Vec3::new(0.0, 0.6, 0.8) * metres, Quat::IDENTITY)
        }
    }
}

/// The track is a circle.
fn on_track(metres: f32) -> Pose {
    let rotation = Quat::from_rotation_y(metres / TRACK_RADIUS);
    (rotation * Vec3::X * TRACK_RADIUS, rotation)
}

/// What the player does in one tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Input {
    /// From -1 to 1, across the ferry's deck.
    pub walk: f32,
    pub shot: Option<Shot>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub target: Id,
    pub aim: [f32; 3],
    /// The server time at which the shooter drew the target, in seconds.
    pub drawn_time: f64,
}

/// The player's movement: the ferry carries them, and they walk on it.
#[derive(Clone, Debug)]
pub struct Passenger;

impl Passenger {
    pub fn ride(position: &mut Vec3) {
        position.x += FERRY_SPEED * TICK.as_f32();
    }

    pub fn walk(position: &mut Vec3, input: &Input) {
        position.z += input.walk.clamp(-1.0, 1.0) * WALKING_SPEED * TICK.as_f32();
    }
}

impl Rule for Passenger {
    type State = Vec3;
    type Input = Input;
    type Pose = Vec3;

    fn step(&self, position: &mut Vec3, input: &Input) {
        Self::ride(position);
        Self::walk(position, input);
    }

    fn pose(position: &Vec3) -> Vec3 {
        *position
    }
}
