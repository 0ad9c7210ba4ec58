//! `adaptive`, the part for each entity: follow the true path, guess briefly, fade the error.

use super::adaptive_clock::LONGEST_GUESS;
use super::playback::JUMP_BEYOND;
use super::{Drawn, Fade, Seconds, Snapshot, Track};

/// While an entity moves, an error fades at no more than this share of its speed.
const FADE_SHARE: f32 = 0.125;
/// One turn explains a leg if it misses the end by no more than this share of the way.
const TURN_TOLERANCE: f32 = 0.02;

/// Draws an entity at the time that an [`AdaptiveClock`](super::AdaptiveClock) gives.
#[derive(Clone, Debug)]
pub struct Adaptive {
    /// The last frame's place on the path, as the path was known then.
    on_path: Drawn,
    error: Fade,
}

impl Adaptive {
    /// Starts on the entity's first snapshot.
    pub fn new(first: Snapshot) -> Self {
        Self { on_path: first.held(), error: Fade::default() }
    }

    /// Call once a frame, after filing that frame's snapshots in `track`.
    pub fn draw(&mut self, track: &Track, time: Seconds) -> Drawn {
        let before = self.on_path;
        self.on_path = on_path(track, time);
        let elapsed = self.on_path.time - before.time;
        if self.on_path.teleports != before.teleports || elapsed > JUMP_BEYOND {
            self.error = Fade::default();
            return self.on_path;
        }
        let speed = track.around(time).0.velocity.length();
        self.error.shrink(elapsed, if speed > 0.0 { speed * FADE_SHARE } else { f32::INFINITY });

        // New snapshots may show that the last frame was wrong. Carry on from where it was drawn.
        self.error.offset += before.position - on_path(track, before.time).position;
        Drawn { position: self.on_path.position + self.error.offset, ..self.on_path }
    }
}

/// The best estimate of where the entity stood at `time`.
fn on_path(track: &Track, time: Seconds) -> Drawn {
    match track.around(time) {
        (from, Some(to)) => between(from, to, time),
        (nearest, None) => {
            nearest.reckoned((time - nearest.time).max(Seconds::ZERO).min(LONGEST_GUESS))
        }
    }
}

/// A straight line cuts corners and smears starts and stops. With both velocities known, a single
/// change from one to the other can be placed exactly.
fn between(from: &Snapshot, to: &Snapshot, time: Seconds) -> Drawn {
    let straight = from.toward(to, time);
    let change = from.velocity - to.velocity;
    // A reversal looks the same with or without a pause in it, and placing it could overshoot.
    let reverses = from.velocity.dot(to.velocity) < 0.0;
    if from.teleports != to.teleports || reverses || change.length_squared() == 0.0 {
        return straight;
    }
    // Solve from.velocity × turn + to.velocity × (span − turn) = to.position − from.position.
    let span = (to.time - from.time).0 as f32;
    let unexplained = to.position - from.position - to.velocity * span;
    let turn = (unexplained.dot(change) / change.length_squared()).min(span).max(0.0);
    let miss = unexplained - change * turn;
    if miss.length() > TURN_TOLERANCE * change.length() * span {
        return straight;
    }
    let along = (time - from.time).0 as f32;
    let travel = from.velocity * along.min(turn) + to.velocity * (along - turn).max(0.0);
    Drawn { position: from.position + travel + miss * (along / span), ..straight }
}
