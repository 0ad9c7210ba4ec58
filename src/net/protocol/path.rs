//! An entity's path in a snapshot that was sent on surprise: where it was in each tick since it was
//! last sent.
//!
//! **Idea.** Work back from the entity's body in the snapshot. Each tick's step is nearly the same
//! as the next one's, so send only by how much it differs: the *second difference*. Those are small
//! numbers, which take one byte. At rest or on a straight they are zeros, which are left off the
//! end. Nothing is rounded, so the client gets the server's very path.

use crate::world::{Body, Heading, Position};

/// The most erratic path of this length still fits a datagram. Only at 1 Hz can one be longer, and
/// then its start is left out.
pub const MAX_PATH_TICKS: usize = 60;
/// A point is four numbers: x, y, the heading and the count of teleports.
const CHANNELS: usize = 4;
/// A list of numbers has one of this many lengths.
const LENGTHS: u8 = 4;

/// A path as it is sent.
pub struct WirePath {
    pub shape: Shape,
    /// The second differences of x, going back in time, then those of y, and so on. That of each
    /// channel's last step comes after all the rest. It is zero unless the body has jumped, since its
    /// velocity is that step.
    pub numbers: Vec<i16>,
}

/// A path's count of ticks, and how much of its list of numbers is sent: none, x and y, those and
/// the heading, or all.
#[derive(Clone, Copy)]
pub struct Shape(pub u8);

impl Shape {
    fn ticks(self) -> usize {
        (self.0 / LENGTHS).into()
    }

    pub fn numbers(self) -> usize {
        let per_channel = self.ticks().saturating_sub(1);
        match self.0 % LENGTHS {
            0 => 0,
            1 => per_channel * 2,
            2 => per_channel * 3,
            _ => self.ticks() * CHANNELS,
        }
    }

    /// Where a channel's second difference is in the list, for the step so many `ticks_back`.
    fn index(self, channel: usize, ticks_back: usize) -> usize {
        let per_channel = self.ticks() - 1;
        match ticks_back {
            0 => per_channel * CHANNELS + channel,
            _ => per_channel * channel + ticks_back - 1,
        }
    }
}

impl WirePath {
    /// `path` is oldest first, and ends one tick before `body`.
    pub fn new(path: &[Body], body: &Body) -> Self {
        let path = &path[path.len().saturating_sub(MAX_PATH_TICKS)..];
        let mut shape = Shape(path.len() as u8 * LENGTHS);
        let mut numbers = vec![0; path.len() * CHANNELS];
        for (channel, mut last_step) in last_steps(body).into_iter().enumerate() {
            let mut later = channels(body)[channel];
            for (ticks_back, point) in path.iter().rev().enumerate() {
                let value = channels(point)[channel];
                let step = later.wrapping_sub(value) as i16;
                numbers[shape.index(channel, ticks_back)] = step.wrapping_sub(last_step);
                last_step = step;
                later = value;
            }
        }
        // Take the shortest length that leaves off only zeros.
        while numbers[shape.numbers()..].iter().any(|&number| number != 0) {
            shape.0 += 1;
        }
        numbers.truncate(shape.numbers());
        Self { shape, numbers }
    }

    /// The points that lead up to `body`, oldest first.
    pub fn points(&self, body: &Body) -> Vec<Body> {
        let mut points = vec![[0; CHANNELS]; self.shape.ticks()];
        for (channel, mut step) in last_steps(body).into_iter().enumerate() {
            let mut value = channels(body)[channel];
            for (ticks_back, point) in points.iter_mut().rev().enumerate() {
                let second_difference = self.numbers.get(self.shape.index(channel, ticks_back));
                step = step.wrapping_add(*second_difference.unwrap_or(&0));
                value = value.wrapping_sub_signed(step);
                point[channel] = value;
            }
        }
        points.into_iter().map(from_channels).collect()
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
