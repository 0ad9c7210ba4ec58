//! The stretch of path that an entity is on, in `hermite` and `adaptive`. `buffered` chooses the
//! segment. Its curve is planned once, and drawn for several frames.

use super::Moment;
use super::buffered::choose_segment;
use super::curve::{AccelerationHistory, Curve};
use super::spline::SplineInput;
use crate::smoothing::delta::PerPart;
use crate::smoothing::keyframes::{Approach, Keyframes};
use crate::smoothing::segment::Segment;
use crate::smoothing::{Drawn, Seconds, Smoothable};

#[derive(Clone, Debug)]
pub struct Path<T: Smoothable> {
    /// If not, every curve is a spline.
    finds_corners: bool,
    /// `None` while no sample lies ahead.
    segment: Option<Segment<T>>,
    /// Whether the segment is drawn by the parts' curves, and not as `buffered` would.
    has_curves: bool,
    parts: PerPart<T::Delta, Part>,
    /// Segments before this time have been learnt from, and must not count twice.
    learnt_until: Seconds,
    /// The keyframes' count of reordered samples, as it was in the last frame.
    reordered: u32,
}

/// A value such as (position, heading) has *parts* with different units. Each has its own curve.
#[derive(Clone, Copy, Debug, Default)]
struct Part {
    curve: Curve,
    history: AccelerationHistory,
}

impl<T: Smoothable> Path<T> {
    pub fn new(finds_corners: bool) -> Self {
        Self {
            finds_corners,
            segment: None,
            has_curves: true,
            parts: PerPart::default(),
            learnt_until: Seconds::LONG_AGO,
            reordered: 0,
        }
    }

    /// Returns whether the path may have changed since the last frame. A guess may at any time, and
    /// a curve when a reordered sample falls in its middle.
    pub fn forget_if_outdated(&mut self, keyframes: &Keyframes<T>) -> bool {
        if self.reordered != keyframes.reordered {
            self.reordered = keyframes.reordered;
            self.segment = None;
        }
        self.segment.is_none()
    }

    /// Where the entity belongs at `time`.
    #[inline(always)]
    pub fn at(&mut self, time: Seconds, moment: &Moment<T>) -> Drawn<T> {
        let Moment { keyframes, guesser, frame, longest_guess, .. } = *moment;
        if choose_segment(&mut self.segment, keyframes, time) {
            self.plan(moment);
        }
        match &self.segment {
            Some(segment) if self.has_curves => {
                let since_p1 = (time - segment.p1.time).as_f32();
                segment
                    .drawn_at(time, self.parts.map([], |part, []| part.curve.offset_at(since_p1)))
            }
            Some(segment) => segment.lerp_at(time),
            None => {
                let nearest = keyframes.at_or_before(time).drawn();
                let ahead = (time - nearest.time).min(longest_guess);
                if ahead <= Seconds::ZERO {
                    return nearest;
                }
                nearest
                    .guessed_on(guesser.offset_at(ahead, frame.newest.pacing.trusted_time()), ahead)
            }
        }
    }

    fn plan(&mut self, moment: &Moment<T>) {
        let Some(segment) = &self.segment else { return };
        // A corner needs the acceleration, which only a curve just before can have shown. On
        // surprise there is none, and a guess at the corner is better than a line that cuts it.
        let finds_corners =
            self.finds_corners && (self.has_curves || moment.frame.newest.pacing.on_surprise);
        self.has_curves = segment.may_bend(moment.frame.tick());
        if self.has_curves {
            let is_new = segment.p1.time >= self.learnt_until;
            self.learnt_until = self.learnt_until.max(segment.p2.time);
            SplineInput::for_each_part(segment, moment, &mut self.parts, |part, input| {
                part.curve = Curve::new(input, &part.history, finds_corners);
                if is_new {
                    part.history.learn(input);
                }
            });
        } else if segment.approach == Approach::Teleported
            && segment.duration() < moment.interval * 1.5
            && let Some(velocity) = segment.p1.velocity
            && let Some(before) = moment.keyframes.segment_before(segment)
        {
            self.parts.for_each([velocity, before.mean_velocity()], |part, [velocity, mean]| {
                part.curve = Curve::up_to_teleport(velocity, mean);
                self.has_curves |= part.curve.offset_at(1.0) != glam::Vec4::ZERO;
            });
        }
    }
}
