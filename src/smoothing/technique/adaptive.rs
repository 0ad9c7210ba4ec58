//! `adaptive`: follow the true path, guess briefly, fade the error.

use glam::Vec4;

use super::{Arrival, Drawn, Frame, Keyframe, Method, Seconds, Smoothable, Track};
use crate::smoothing::clock::{AdaptiveDelay, JUMP_BEYOND};
use crate::smoothing::delta::Parts;
use crate::smoothing::fade::Fade;

/// One turn explains a leg if it misses the end by no more than this share of the way.
const TURN_TOLERANCE: f32 = 0.02;

/// Plays as soon as the link allows, with nothing to tune.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AdaptiveConfig {
    /// The share of snapshots, from 0 to 1, that playback waits for. The default is 0.95: waiting
    /// for the rest would cost more delay than guessing across them costs error.
    pub coverage: f64,
    /// How far past the newest sample it guesses before it halts. The default, 0.132 s, bridges
    /// two lost snapshots at 20 Hz, and passes a stop by less than a runner's stride.
    pub longest_guess: Seconds,
    /// An error shrinks by a factor of e in this time. The default, 0.1 s, is about the shortest
    /// that the eye reads as movement and not as a jump.
    pub fade: Seconds,
}

impl Default for AdaptiveConfig {
    fn default() -> Self {
        Self { coverage: 0.95, longest_guess: Seconds(0.132), fade: Seconds(0.1) }
    }
}

#[derive(Clone, Debug)]
pub struct Follower<T: Smoothable> {
    /// The last frame's place on the path, as the path was known then.
    on_path: Drawn<T>,
    samples_seen: u32,
    error: <T::Delta as Parts>::Each<Fade>,
}

impl Method for AdaptiveConfig {
    type Clock = AdaptiveDelay;
    type Memory<T: Smoothable> = Follower<T>;

    fn play(&self, clock: &mut AdaptiveDelay, now: Seconds, newest: Arrival) -> Seconds {
        clock.advance(now, newest, self)
    }

    fn remember<T: Smoothable>(first: &Keyframe<T>) -> Follower<T> {
        Follower { on_path: first.held(), samples_seen: 0, error: Default::default() }
    }

    fn draw<T: Smoothable>(
        &self,
        last: &mut Follower<T>,
        track: &Track<T>,
        frame: &Frame,
    ) -> Drawn<T> {
        let on_path = self.on_path(track, frame.time);
        let before = std::mem::replace(&mut last.on_path, on_path);
        let samples = track.in_order.wrapping_add(track.overtaken);
        let has_news = std::mem::replace(&mut last.samples_seen, samples) != samples;
        let elapsed = on_path.time - before.time;
        if on_path.teleports != before.teleports || elapsed > JUMP_BEYOND {
            last.error = Default::default();
            return on_path;
        }
        // New samples may show that the last frame was wrong. Carry on from where it was drawn.
        let surprise = match has_news {
            true => self.on_path(track, before.time).position.delta_to(before.position),
            false => Default::default(),
        };
        let inputs = [surprise, track.around(frame.time).0.velocity];
        let error = Parts::with_states(
            &mut last.error,
            inputs,
            &mut |error: &mut Fade, [surprise, velocity]| {
                let speed = velocity.length();
                error.shrink(
                    elapsed,
                    self.fade,
                    if speed > 0.0 { speed * 0.125 } else { f32::INFINITY },
                );
                error.add(surprise, self.fade * 10.0)
            },
        );
        Drawn { position: on_path.position.moved_by(error), ..on_path }
    }
}

impl AdaptiveConfig {
    /// The best estimate of where the entity stood at `time`.
    fn on_path<T: Smoothable>(&self, track: &Track<T>, time: Seconds) -> Drawn<T> {
        let (from, to) = track.around(time);
        let along = (time - from.time).max(Seconds::ZERO);
        let Some(to) = to else {
            let ahead = along.min(self.longest_guess);
            let position = from.position.moved_by(from.velocity.scaled(ahead.0 as f32));
            let guessing = ahead > Seconds::ZERO;
            return Drawn { position, time: from.time + ahead, guessing, ..from.held() };
        };
        let straight = from.toward(to, time);
        if from.teleports != to.teleports || to.is_estimated {
            return straight;
        }
        let inputs = [from.position.delta_to(to.position), from.velocity, to.velocity];
        let (span, along) = ((to.time - from.time).0 as f32, along.0 as f32);
        let travel = Parts::by_part(inputs, |parts| between(parts, span, along));
        Drawn { position: from.position.moved_by(travel), ..straight }
    }
}

/// A straight line cuts corners and smears starts and stops. With both velocities known, a single
/// change from one to the other can be placed exactly.
fn between([chord, from, to]: [Vec4; 3], span: f32, along: f32) -> Vec4 {
    let (straight, change) = (chord * (along / span), from - to);
    // A reversal looks the same with or without a pause in it, and placing it could overshoot.
    if from.dot(to) < -TURN_TOLERANCE * from.length_squared() || change == Vec4::ZERO {
        return straight;
    }
    // Solve from × turn + to × (span − turn) = chord.
    let unexplained = chord - to * span;
    let turn = (unexplained.dot(change) / change.length_squared()).min(span).max(0.0);
    let miss = unexplained - change * turn;
    if miss.length() > TURN_TOLERANCE * change.length() * span {
        return straight;
    }
    from * along.min(turn) + to * (along - turn).max(0.0) + miss * (along / span)
}
