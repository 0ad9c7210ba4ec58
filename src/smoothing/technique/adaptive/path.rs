//! The stretch of path that an entity is on. It is planned once, and drawn for several frames.
//!
//! A value such as (position, heading) has *parts* with different units. Each part has a shape and
//! an error of its own, worked out on a `Vec4` whatever its real size.

use glam::Vec4;

use super::curve::{AccelerationHistory, Curve};
use super::guess::{DragEstimator, Guess};
use super::{AdaptiveConfig, FADES_UNTIL_GONE};
use crate::smoothing::delta::PerPart;
use crate::smoothing::error_offset::ErrorOffset;
use crate::smoothing::keyframes::{Keyframe, Keyframes};
use crate::smoothing::segment::Segment;
use crate::smoothing::spline::SplineInput;
use crate::smoothing::{Drawn, KnownPoints, Seconds, Smoothable};

#[derive(Clone, Debug)]
pub struct PlannedPath<T: Smoothable> {
    start: Keyframe<T>,
    /// The time of the keyframe that it leads to. A guess has none.
    end_time: Option<Seconds>,
    /// While the entity waits for a jump, the time that it is drawn at stops this far along.
    halts_after: Option<Seconds>,
    parts: PerPart<T::Delta, Part>,
    /// Segments before this time have been learnt from, and must not count twice.
    learnt_until: Seconds,
}

#[derive(Clone, Copy, Debug, Default)]
struct Part {
    shape: PathShape,
    error: ErrorOffset,
    /// Learnt from past segments, for the next curve.
    acceleration: AccelerationHistory,
    /// Learnt from past segments, for the next guess.
    drag: DragEstimator,
}

#[derive(Clone, Copy, Debug, Default)]
enum PathShape {
    /// The entity rests, or waits for its first keyframe's time or for a jump.
    #[default]
    Still,
    Curve(Curve),
    Guess(Guess),
}

impl PathShape {
    /// The displacement from the path's start.
    #[inline]
    fn offset_at(&self, since_start: Seconds) -> Vec4 {
        match self {
            Self::Still => Vec4::ZERO,
            Self::Curve(curve) => curve.offset_at(since_start.0 as f32),
            Self::Guess(guess) => guess.offset_at(since_start.0 as f32),
        }
    }
}

impl<T: Smoothable> PlannedPath<T> {
    /// A path that has already ended, so that the first frame plans a real one.
    pub fn new(first: &Keyframe<T>) -> Self {
        Self {
            start: *first,
            end_time: Some(Seconds::LONG_AGO),
            halts_after: None,
            parts: PerPart::default(),
            learnt_until: Seconds::LONG_AGO,
        }
    }

    #[inline]
    pub fn is_guess(&self) -> bool {
        self.end_time.is_none()
    }

    #[inline]
    pub fn has_ended(&self, time: Seconds) -> bool {
        self.end_time.is_some_and(|end_time| time >= end_time)
    }

    #[inline]
    pub fn teleports(&self) -> u8 {
        self.start.teleports
    }

    /// Chooses the path that passes through `time`.
    pub fn plan(
        &mut self,
        keyframes: &Keyframes<T>,
        time: Seconds,
        may_guess: bool,
        config: &AdaptiveConfig,
    ) {
        let (&start, end) = keyframes.around(time);
        let was_guessing_from_start = self.is_guess() && self.start.time == start.time;
        let guessed =
            if was_guessing_from_start { self.since_start(time, config) } else { Seconds::ZERO };
        self.start = start;
        self.halts_after = None;

        match end.map(|&end| Segment { p1: start, p2: end }) {
            Some(segment) if segment.is_jump() => {
                self.wait_until(segment.p2.time);
                self.halts_after = Some(guessed);
            }
            Some(segment) if segment.is_rest() => self.wait_until(segment.p2.time),
            Some(segment) => self.plan_curve(&segment, config),
            None if time < start.time => self.wait_until(start.time),
            None => self.plan_guess(may_guess),
        }
    }

    fn plan_curve(&mut self, segment: &Segment<T>, config: &AdaptiveConfig) {
        self.end_time = Some(segment.p2.time);
        let is_new_segment = self.start.time >= self.learnt_until;
        self.learnt_until = self.learnt_until.max(segment.p2.time);

        let input = SplineInput::between(segment, config.tick);
        input.for_each_part(&mut self.parts, |part, input| {
            part.shape = PathShape::Curve(Curve::new(input, &part.acceleration));
            if is_new_segment {
                part.acceleration.learn(input);
                part.drag.learn(input);
            }
        });
    }

    fn plan_guess(&mut self, may_guess: bool) {
        self.end_time = None;
        if !may_guess {
            // The entity has probably stopped, so the guess is that it stays.
            self.start.velocity = T::Delta::default();
        }
        self.parts.for_each([self.start.velocity], |part, [velocity]| {
            part.shape = PathShape::Guess(Guess::new(velocity, &part.drag));
        });
    }

    fn wait_until(&mut self, time: Seconds) {
        self.end_time = Some(time);
        self.start.velocity = T::Delta::default();
        self.parts.for_each([], |part, []| part.shape = PathShape::Still);
    }

    /// The position on the path itself, without the error.
    pub fn position_at(&mut self, time: Seconds, config: &AdaptiveConfig) -> T {
        let since_start = self.since_start(time, config);
        let offset = self.parts.map([], |part, []| part.shape.offset_at(since_start));
        self.start.position.moved_by(offset)
    }

    pub fn clear_error(&mut self) {
        self.parts.for_each([], |part, []| part.error = ErrorOffset::default());
    }

    /// Fades the old error for `elapsed`, and then adds this frame's.
    #[inline]
    pub fn fade_and_add_error(
        &mut self,
        elapsed: Seconds,
        new_error: T::Delta,
        config: &AdaptiveConfig,
    ) {
        self.parts.for_each([self.start.velocity, new_error], |part, [velocity, new_error]| {
            let max_speed = part.drag.max_correction_speed(velocity);
            part.error.fade_exponentially(elapsed, config.fade, max_speed);
            part.error.add(new_error, config.fade * FADES_UNTIL_GONE);
        });
    }

    #[inline]
    pub fn draw(&mut self, time: Seconds, may_guess: bool, config: &AdaptiveConfig) -> Drawn<T> {
        let since_start = self.since_start(time, config);
        let offset =
            self.parts.map([], |part, []| part.shape.offset_at(since_start) + part.error.offset());
        Drawn {
            position: self.start.position.moved_by(offset),
            time: self.start.time + since_start,
            blend: self.duration().map(|duration| (since_start / duration) as f32),
            guessing: self.is_guess() && may_guess && since_start > Seconds::ZERO,
            teleports: self.start.teleports,
        }
    }

    pub fn known_points(&self, keyframes: &Keyframes<T>) -> KnownPoints<T> {
        match self.end_time {
            Some(end_time) if end_time > self.start.time => {
                KnownPoints::between(&self.start, keyframes.at_or_before(end_time))
            }
            _ => KnownPoints::at(&self.start),
        }
    }

    /// The time from its start to its end, if it lies between two keyframes.
    #[inline]
    fn duration(&self) -> Option<Seconds> {
        let duration = self.end_time? - self.start.time;
        (duration > Seconds::ZERO).then_some(duration)
    }

    /// How far along the path `time` is. A guess halts at its limit.
    #[inline]
    fn since_start(&self, time: Seconds, config: &AdaptiveConfig) -> Seconds {
        let mut since_start = time - self.start.time;
        if self.is_guess() {
            since_start = since_start.min(config.longest_guess);
        } else if let Some(halts_after) = self.halts_after {
            since_start = since_start.min(halts_after);
        }
        since_start.max(Seconds::ZERO)
    }
}
