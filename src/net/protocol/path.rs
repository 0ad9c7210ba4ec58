//! An entity's path in a snapshot that was sent on surprise: where it was in each tick since the
//! snapshot before.
//!
//! **Idea.** Work back from the entity's body in the snapshot. Each tick's step is nearly the same
//! as the next one's, so send only by how much it differs: the *second difference*. Those are small
//! numbers, which take one byte. At rest or on a straight they are zeros, which are left off the
//! end. Nothing is rounded, so the client gets the server's very path.

use serde::{Deserialize, Serialize};

use crate::world::{Body, Heading, Position};

/// The most erratic path of this length still fits a datagram. Only at 1 Hz can one be longer, and
/// then its start is left out.
pub const MAX_PATH_TICKS: usize = 60;
/// A point is four numbers: x, y, the heading and the count of teleports.
const CHANNELS: usize = 4;

/// A path as it is sent.
#[derive(Serialize, Deserialize)]
pub struct WirePath {
    ticks: u8,
    /// Every x, newest first, then every y, and so on. Zeros at the end are left off.
    second_differences: Vec<i16>,
}

impl WirePath {
    /// `path` is oldest first, and ends one tick before `body`.
    pub fn new(path: &[Body], body: &Body) -> Self {
        let path = &path[path.len().saturating_sub(MAX_PATH_TICKS)..];
        let mut second_differences = Vec::with_capacity(path.len() * CHANNELS);
        for (channel, mut last_step) in last_steps(body).into_iter().enumerate() {
            let mut later = channels(body)[channel];
            for point in path.iter().rev() {
                let value = channels(point)[channel];
                let step = later.wrapping_sub(value) as i16;
                second_differences.push(step.wrapping_sub(last_step));
                last_step = step;
                later = value;
            }
        }
        while second_differences.pop_if(|number| *number == 0).is_some() {}
        Self { ticks: path.len() as u8, second_differences }
    }

    /// The points that lead up to `body`, oldest first. `None` if no server would send this.
    pub fn points(&self, body: &Body) -> Option<Vec<Body>> {
        let ticks = usize::from(self.ticks);
        if ticks > MAX_PATH_TICKS || self.second_differences.len() > ticks * CHANNELS {
            return None;
        }
        let mut points = vec![[0; CHANNELS]; ticks];
        let mut second_differences = self.second_differences.iter();
        for (channel, mut step) in last_steps(body).into_iter().enumerate() {
            let mut value = channels(body)[channel];
            for point in points.iter_mut().rev() {
                step = step.wrapping_add(*second_differences.next().unwrap_or(&0));
                value = value.wrapping_sub_signed(step);
                point[channel] = value;
            }
        }
        Some(points.into_iter().map(from_channels).collect())
    }
}

/// All arithmetic on them wraps, so any value can follow any other.
fn channels(body: &Body) -> [u16; CHANNELS] {
    [body.position.0, body.position.1, body.heading.steps(), body.teleports.into()]
}

fn from_channels([x, y, heading, teleports]: [u16; CHANNELS]) -> Body {
    let heading = Heading::default().turned(heading as i16);
    Body { heading, teleports: teleports as u8, ..Body::at(Position(x, y)) }
}

/// How each channel changed in the body's last tick.
fn last_steps(body: &Body) -> [i16; CHANNELS] {
    [body.velocity.0, body.velocity.1, body.turn.into(), 0]
}
