//! What an entity did between two samples, when the snapshots in between did not say.
//!
//! **Idea.** Compare the gap with the *travel time*: how long the entity needs, at its speed, to get
//! from the one sample to the other.
//!
//! | The gap is | So the entity | And is drawn |
//! |---|---|---|
//! | Usual for it, or short | Moved | All the way |
//! | Much longer than the travel time | Rested | At rest, and then on its way just in time |
//! | Long, and it went far | Was out of view | At rest, and then in one jump |
//!
//! **Price.** It is a guess, and it comes too late to prevent an overshoot. `Remote::unchanged`
//! has neither fault.

use glam::Vec4;

use super::send_rate::SendRate;
use crate::smoothing::clock::{MAX_CATCH_UP, is_silence};
use crate::smoothing::delta::PerPart;
use crate::smoothing::keyframes::{Approach, Keyframe, Keyframes};
use crate::smoothing::segment::Segment;
use crate::smoothing::timeline::Sending;
use crate::smoothing::{Sample, Seconds, Smoothable};

/// The first sample after a rest is up to one interval's travel away, or more if some were lost.
const MAX_WAKING_INTERVALS: f64 = 3.5;
/// Keyframes that are closer than this would give a velocity made of rounding errors.
const MIN_SEGMENT: Seconds = Seconds(0.001);

/// A sample that is newer than all the others, and what is needed to judge the time before it.
pub struct Gap<T: Smoothable> {
    pub sample: Sample<T>,
    pub sending: Sending,
    pub playback_time: Option<Seconds>,
    pub max_guess: Seconds,
}

impl<T: Smoothable> Gap<T> {
    /// Stores the sample, and any rest before it.
    pub fn fill(
        &self,
        keyframes: &mut Keyframes<T>,
        send_rate: &mut SendRate,
        top_speed: &mut TopSpeed<T>,
    ) {
        let last = *keyframes.newest();
        let gap = self.sample.time - last.time;
        let travel_time = top_speed.travel_time(&Segment { p1: last, p2: self.sample.into() });
        let approach = self.judge(last.time, travel_time, send_rate);

        let has_rested = approach == Approach::Rested || last.approach == Approach::Rested;
        if has_rested && approach != Approach::Jumped {
            let wake_time = self.wake_time(travel_time, send_rate);
            if wake_time > last.time + MIN_SEGMENT {
                keyframes.rest_until(wake_time);
            }
        }
        let mut keyframe = Keyframe::from(self.sample);
        if approach == Approach::Jumped {
            keyframe.approach = Approach::Jumped;
        }
        keyframes.push(keyframe);
        keyframes.estimate_newest_velocities();

        if approach == Approach::Moved || self.sample.velocity.is_some() {
            top_speed.note(keyframes.newest().velocity);
        }
        if approach == Approach::Moved {
            send_rate.note_wait(self.wait_since(last.time));
        } else if travel_time != Some(Seconds::ZERO) {
            send_rate.note_odd_gap(gap);
        }
    }

    fn judge(
        &self,
        last_heard: Seconds,
        travel_time: Option<Seconds>,
        send_rate: &SendRate,
    ) -> Approach {
        let interval = self.sending.interval;
        let gap = self.sample.time - last_heard;
        let was_left_out = self.wait_since(last_heard) > Seconds::ZERO;
        let was_silent = !self.sending.always_sends && is_silence(gap, interval);
        let is_only_loss = !was_left_out && !was_silent;
        if is_only_loss {
            return Approach::Moved;
        }
        // A resting entity may be sent now and then. That says nothing about its rate when it moves.
        if travel_time == Some(Seconds::ZERO) {
            return Approach::Rested;
        }
        if gap <= send_rate.max_ordinary_gap(interval) {
            return Approach::Moved;
        }

        let max_waking_time = send_rate.usual_interval(interval) * MAX_WAKING_INTERVALS;
        let has_run_dry = self.playback_time.is_some_and(|time| time > last_heard);
        let is_drawn_at_rest = has_run_dry && gap > send_rate.patience(interval, self.max_guess);
        match travel_time {
            Some(travel_time) if travel_time < max_waking_time.min(gap / 2.0) => Approach::Rested,
            _ if !is_drawn_at_rest => Approach::Moved,
            // It has never been seen to move, so this is most likely its first step.
            None if self.sample.velocity.is_none() => Approach::Rested,
            // After a short outage of the whole link, everything catches up together.
            _ if !was_left_out && gap < MAX_CATCH_UP => Approach::Moved,
            _ => Approach::Jumped,
        }
    }

    /// How long the snapshots that arrived left the entity out.
    fn wait_since(&self, last_heard: Seconds) -> Seconds {
        let Sending { interval, previous_time, .. } = self.sending;
        // The game may have observed newer snapshots before it hands over this sample.
        let wait = previous_time.min(self.sample.time - interval) - last_heard;
        if wait > interval / 2.0 { wait } else { Seconds::ZERO }
    }

    /// When the entity set off toward this sample.
    fn wake_time(&self, travel_time: Option<Seconds>, send_rate: &SendRate) -> Seconds {
        let interval = send_rate.usual_interval(self.sending.interval);
        let time_on_way = match travel_time {
            Some(travel_time) if self.sample.velocity.is_some() => travel_time,
            // It may have been slower than its top speed.
            Some(travel_time) => travel_time.max(interval),
            None => interval,
        };
        self.sample.time - time_on_way.max(MIN_SEGMENT)
    }
}

/// The fastest that each part of an entity has been seen to move. It stands in for a velocity that
/// is not sent.
#[derive(Clone, Debug)]
pub struct TopSpeed<T: Smoothable> {
    squared: PerPart<T::Delta, f32>,
}

impl<T: Smoothable> TopSpeed<T> {
    pub fn new(first: &Sample<T>) -> Self {
        let mut top_speed = Self { squared: PerPart::default() };
        top_speed.note(first.velocity.unwrap_or_default());
        top_speed
    }

    #[inline]
    pub fn note(&mut self, velocity: T::Delta) {
        self.squared
            .for_each([velocity], |top, [velocity]| *top = top.max(velocity.length_squared()));
    }

    /// How long its slowest part needs for a segment, at the speed that P2 gives or else at its top
    /// speed. `None` if it has moved, and no speed is known.
    fn travel_time(&mut self, segment: &Segment<T>) -> Option<Seconds> {
        // Rounding can give a rotation a tiny delta to itself, so "no movement" is not always zero.
        let no_movement = segment.p1.position.delta_to(segment.p1.position);
        if segment.displacement() == no_movement {
            return Some(Seconds::ZERO);
        }
        let mut seconds: f32 = 0.0;
        self.squared.for_each(
            [segment.displacement(), segment.p2.velocity],
            |top, [displacement, velocity]| {
                let speed = if velocity == Vec4::ZERO { top.sqrt() } else { velocity.length() };
                if speed > 0.0 {
                    seconds = seconds.max(displacement.length() / speed);
                }
            },
        );
        (seconds > 0.0).then_some(Seconds(seconds.into()))
    }
}
