//! `hermite`: `buffered`, with curves in place of straight lines.
//!
//! **Idea.** A snapshot can carry a velocity as well as a position. Draw the curve that leaves P1
//! at its velocity V1 and reaches P2 at its velocity V2.
//!
//! **Formula.** The cubic Hermite spline, where T is the time from P1 to P2:
//!
//! ```text
//! P = (2t³ − 3t² + 1) P1 + (t³ − 2t² + t) T V1 + (3t² − 2t³) P2 + (t³ − t²) T V2
//! ```
//!
//! `Cubic::hermite` in `spline.rs` works it out, allowing for how a game measures velocity, and
//! `path.rs` draws it.
//!
//! **Price.** It has the delay of `buffered`, and the velocities cost bytes. It follows a bend
//! well, but rounds off a sharp corner and eases into a sudden stop.

use super::{DEFAULT_TICK, Playback};
use crate::smoothing::builders::builders;
use crate::smoothing::timeline::Link;
use crate::smoothing::{BufferedConfig, Pacing, Seconds};

/// Draws an entity on the curve that leaves one sample and meets the next at their velocities. It
/// follows a bend that a straight line would cut, and rounds off a sharp corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HermiteConfig {
    /// As in [`BufferedConfig`].
    pub buffer: Seconds,
    /// A sample's velocity is its change over this long. The default, 1/60 s, is the commonest
    /// physics step. Make it 0 for a velocity that is exact at the sample's instant. An
    /// [`Update`](crate::smoothing::Update) brings the server's own, which is used instead.
    pub tick: Seconds,
}

builders!(HermiteConfig {
    with_buffer(buffer: Seconds),
    with_tick(tick: Seconds),
});

impl HermiteConfig {
    pub(super) fn playback(&self, link: &Link, pacing: Pacing) -> Playback {
        Playback {
            tick: self.tick,
            ..BufferedConfig { buffer: self.buffer }.playback(link, pacing)
        }
    }
}

impl Default for HermiteConfig {
    fn default() -> Self {
        Self { buffer: Seconds::AUTO, tick: DEFAULT_TICK }
    }
}
