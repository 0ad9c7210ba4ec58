//! `adaptive`: follow the true path, guess briefly, fade the error.
//!
//! Its clock is in `clock/adaptive.rs`. Between two samples it draws a [`Route`], and past the
//! newest a [`Guess`].

mod guess;
mod route;

use glam::Vec4;

use super::{Arrival, Drawn, Frame, Keyframe, Method, Seconds, Smoothable, Track};
use crate::smoothing::HermiteConfig;
use crate::smoothing::clock::{AdaptiveDelay, JUMP_BEYOND};
use crate::smoothing::curve::LegTiming;
use crate::smoothing::delta::Parts;
use crate::smoothing::fade::Fade;
use guess::{Guess, Persistence};
use route::{Route, Trends};

/// An error is gone altogether after this many of its time constants.
const FADES: f64 = 10.0;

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
    /// As in [`HermiteConfig`], and 1/60 s by default.
    pub tick: Seconds,
}

impl Default for AdaptiveConfig {
    fn default() -> Self {
        let tick = HermiteConfig::default().tick;
        Self { coverage: 0.95, longest_guess: Seconds(0.132), fade: Seconds(0.1), tick }
    }
}

/// The way onward from one keyframe. It is worked out once, and drawn for several frames.
#[derive(Clone, Debug)]
pub struct Follower<T: Smoothable> {
    from: Keyframe<T>,
    /// The time of the keyframe that it leads to, unless it is a guess.
    until: Option<Seconds>,
    parts: <T::Delta as Parts>::Each<Part>,
    learnt_until: Seconds,
    last_frame: Seconds,
    /// The track's two counts, as of the last frame.
    samples_seen: (u32, u32),
}

#[derive(Clone, Copy, Debug, Default)]
struct Part {
    way: Way,
    error: Fade,
    trends: Trends,
    persistence: Persistence,
}

#[derive(Clone, Copy, Debug, Default)]
enum Way {
    #[default]
    Hold,
    Route(Route),
    Guess(Guess),
}

impl Method for AdaptiveConfig {
    type Clock = AdaptiveDelay;
    type Memory<T: Smoothable> = Follower<T>;

    fn play(&self, clock: &mut AdaptiveDelay, now: Seconds, newest: Arrival) -> Seconds {
        clock.advance(now, newest, self)
    }

    fn remember<T: Smoothable>(first: &Keyframe<T>) -> Follower<T> {
        let (parts, samples_seen, never) = (Default::default(), (0, 0), Seconds(f64::MIN));
        Follower {
            from: *first,
            until: Some(never),
            parts,
            learnt_until: never,
            last_frame: never,
            samples_seen,
        }
    }

    #[inline]
    fn draw<T: Smoothable>(
        &self,
        way: &mut Follower<T>,
        track: &Track<T>,
        &Frame { time, .. }: &Frame,
    ) -> Drawn<T> {
        let (last_frame, teleports) =
            (std::mem::replace(&mut way.last_frame, time), way.from.teleports);
        let (in_order, overtaken) =
            std::mem::replace(&mut way.samples_seen, (track.in_order, track.overtaken));
        let is_outdated =
            overtaken != track.overtaken || way.until.is_none() && in_order != track.in_order;
        let goes_on = (Seconds::ZERO..JUMP_BEYOND).contains(&(time - last_frame));

        // New samples may show that the last frame was wrong. Carry on from where it was drawn.
        let mut surprise = T::Delta::default();
        if is_outdated && goes_on {
            let drawn = way.place(self, last_frame);
            way.plan(self, track, last_frame);
            surprise = way.place(self, last_frame).delta_to(drawn);
        }
        if !goes_on || way.until.is_some_and(|until| time >= until) {
            way.plan(self, track, time);
        }

        let (along, has_jumped) =
            (way.along(self, time), !goes_on || way.from.teleports != teleports);
        let travel = Parts::with_states(
            &mut way.parts,
            [surprise, way.from.velocity],
            &mut |part: &mut Part, [surprise, velocity]| {
                if has_jumped {
                    part.error = Fade::default();
                    return part.way.at(along);
                }
                part.error.shrink(
                    time - last_frame,
                    self.fade,
                    part.persistence.unnoticed_speed(velocity),
                );
                part.way.at(along) + part.error.add(surprise, self.fade * FADES)
            },
        );
        let span =
            way.until.map(|until| until - way.from.time).filter(|&span| span > Seconds::ZERO);
        Drawn {
            position: way.from.position.moved_by(travel),
            time: way.from.time + along,
            blend: span.map(|span| (along / span) as f32),
            guessing: way.until.is_none() && along > Seconds::ZERO,
            teleports: way.from.teleports,
        }
    }
}

impl<T: Smoothable> Follower<T> {
    fn plan(&mut self, config: &AdaptiveConfig, track: &Track<T>, time: Seconds) {
        let (from, to) = track.around(time);
        let is_early = time < from.time;
        (self.from, self.until) =
            (*from, if is_early { Some(from.time) } else { to.map(|to| to.time) });
        let Some(to) = to.filter(|to| to.teleports == from.teleports) else {
            let is_guess = self.until.is_none();
            Parts::with_states(
                &mut self.parts,
                [from.velocity],
                &mut |part: &mut Part, [velocity]| {
                    part.way = if is_guess {
                        Way::Guess(part.persistence.guess(velocity))
                    } else {
                        Way::Hold
                    };
                    Vec4::ZERO
                },
            );
            return;
        };
        let ((timing, deltas), is_new) =
            (LegTiming::of(from, to, config.tick), from.time >= self.learnt_until);
        self.learnt_until = self.learnt_until.max(to.time);
        Parts::with_states(&mut self.parts, deltas, &mut |part: &mut Part, deltas| {
            let leg = timing.leg(deltas);
            part.way = Way::Route(Route::new(&leg, &part.trends));
            if is_new {
                part.trends.learn(&leg);
                part.persistence.learn(&leg);
            }
            Vec4::ZERO
        });
    }

    #[inline]
    fn along(&self, config: &AdaptiveConfig, time: Seconds) -> Seconds {
        let along = time - self.from.time;
        if self.until.is_some() { along } else { along.min(config.longest_guess) }
            .max(Seconds::ZERO)
    }

    fn place(&mut self, config: &AdaptiveConfig, time: Seconds) -> T {
        let along = self.along(config, time);
        let travel =
            Parts::with_states(&mut self.parts, [], &mut |part: &mut Part, []| part.way.at(along));
        self.from.position.moved_by(travel)
    }
}

impl Way {
    #[inline]
    fn at(&self, Seconds(along): Seconds) -> Vec4 {
        match self {
            Self::Hold => Vec4::ZERO,
            Self::Route(route) => route.at(along as f32),
            Self::Guess(guess) => guess.at(along as f32),
        }
    }
}
