//! An entity's path in a snapshot that was sent on surprise: where it was in each tick since the
//! snapshot before.
//!
//! **Idea.** Work back from the entity's body in the snapshot. Each tick's step is nearly the same
//! as the next one's, so send only by how much it differs: the *second difference*. Those are small
//! numbers, which take one byte. At rest or on a straight they are zeros, which are left off the
//! end. Nothing is rounded, so the client gets the server's very path.

use serde::{Deserialize, Serialize};

use crate::smoothing::{Sample, Seconds};
use crate::world::{Body, Heading, Pose, Position};

/// The most erratic path of this length still fits a datagram. Only at 1 Hz can one be longer, and
/// then its start is left out.
pub const MAX_PATH_TICKS: usize = 60;
/// A point is four numbers: x, y, the heading and the count of teleports.
const CHANNELS: usize = 4;

/// Where an entity was in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathPoint {
    pub position: Position,
    pub heading: Heading,
    pub teleports: u8,
}

impl PathPoint {
    /// The form in which the smoothing library takes it.
    pub fn sample(self, time: Seconds) -> Sample<Pose> {
        let pose = (self.position.units(), self.heading.angle());
        Sample::new(time, pose).with_teleports(self.teleports)
    }

    fn channels(self) -> [u16; CHANNELS] {
        let [x, y] = self.position.steps();
        [x, y, self.heading.steps(), self.teleports.into()]
    }

    fn from_channels([x, y, heading, teleports]: [u16; CHANNELS]) -> Self {
        Self {
            position: Position::from_steps([x, y]),
            heading: Heading::default().turned(heading as i16),
            teleports: teleports as u8,
        }
    }
}

impl From<Sample<Pose>> for PathPoint {
    fn from(sample: Sample<Pose>) -> Self {
        let (position, heading) = sample.position;
        Self {
            position: Position::nearest(position),
            heading: Heading::nearest(heading),
            teleports: sample.teleports,
        }
    }
}

/// A path as it is sent.
#[derive(Serialize, Deserialize)]
pub struct WirePath {
    ticks: u8,
    /// Every x, newest first, then every y, and so on. Zeros at the end are left off.
    second_differences: Vec<i16>,
}

/// One channel, walking back in time. All its arithmetic wraps, so any value can follow any other.
struct Walk {
    value: u16,
    step: i16,
}

impl Walk {
    /// Each channel, at the body's tick.
    fn from_body(body: &Body) -> [Self; CHANNELS] {
        let Body { position, heading, teleports, .. } = *body;
        let values = PathPoint { position, heading, teleports }.channels();
        let [step_x, step_y] = body.velocity.steps();
        let steps = [step_x, step_y, body.turn.into(), 0];
        std::array::from_fn(|channel| Self { value: values[channel], step: steps[channel] })
    }

    /// Goes back a tick, and returns the value there.
    fn go_back(&mut self, second_difference: i16) -> u16 {
        self.step = self.step.wrapping_add(second_difference);
        self.value = self.value.wrapping_sub_signed(self.step);
        self.value
    }

    /// Goes back a tick, to `value`, and returns the second difference that does so.
    fn go_back_to(&mut self, value: u16) -> i16 {
        let step = self.value.wrapping_sub(value) as i16;
        let second_difference = step.wrapping_sub(self.step);
        self.go_back(second_difference);
        second_difference
    }
}

impl WirePath {
    /// `path` is oldest first, and ends one tick before `body`.
    pub fn new(path: &[PathPoint], body: &Body) -> Self {
        let path = &path[path.len().saturating_sub(MAX_PATH_TICKS)..];
        let mut second_differences = Vec::with_capacity(path.len() * CHANNELS);
        for (channel, mut walk) in Walk::from_body(body).into_iter().enumerate() {
            for point in path.iter().rev() {
                second_differences.push(walk.go_back_to(point.channels()[channel]));
            }
        }
        while second_differences.last() == Some(&0) {
            second_differences.pop();
        }
        Self { ticks: path.len() as u8, second_differences }
    }

    /// The points that lead up to `body`, oldest first. `None` if no server would send this.
    pub fn points(&self, body: &Body) -> Option<Vec<PathPoint>> {
        let ticks = usize::from(self.ticks);
        if ticks > MAX_PATH_TICKS || self.second_differences.len() > ticks * CHANNELS {
            return None;
        }
        let mut points = vec![[0; CHANNELS]; ticks];
        let mut second_differences = self.second_differences.iter().copied();
        for (channel, mut walk) in Walk::from_body(body).into_iter().enumerate() {
            for point in points.iter_mut().rev() {
                point[channel] = walk.go_back(second_differences.next().unwrap_or(0));
            }
        }
        Some(points.into_iter().map(PathPoint::from_channels).collect())
    }
}
