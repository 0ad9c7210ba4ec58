//! One entity's recent samples.

use std::collections::VecDeque;

use super::delta::Parts;
use super::sample::Keyframe;
use super::{Sample, Seconds, Smoothable};

/// A bound on memory that holds whatever the time stamps say.
const MOST_KEYFRAMES: usize = 512;
/// Enough for an ordinary link, so that a track seldom has to grow.
const USUAL_KEYFRAMES: usize = 8;

/// Keyframes in the server's order. Never empty.
#[derive(Clone, Debug)]
pub struct Track<T: Smoothable> {
    keyframes: VecDeque<Keyframe<T>>,
    /// How many samples came as the newest so far, and how many had been overtaken. From these a
    /// technique sees what has changed since its last frame.
    pub in_order: u32,
    pub overtaken: u32,
}

impl<T: Smoothable> Track<T> {
    pub fn new(first: Sample<T>) -> Self {
        let mut keyframes = VecDeque::with_capacity(USUAL_KEYFRAMES);
        keyframes.push_back(first.into());
        Self { keyframes, in_order: 0, overtaken: 0 }
    }

    /// Files a finite sample, in whatever order it came. A repeat is ignored.
    #[inline]
    pub fn insert(&mut self, sample: Sample<T>) {
        let place = if sample.time > self.newest().time {
            self.keyframes.push_back(sample.into());
            self.in_order = self.in_order.wrapping_add(1);
            self.keyframes.len() - 1
        } else {
            let place = self.count_until(sample.time);
            if place > 0 && self.keyframes[place - 1].time == sample.time {
                return;
            }
            self.keyframes.insert(place, sample.into());
            self.overtaken = self.overtaken.wrapping_add(1);
            self.estimate_velocity(place + 1);
            place
        };
        if sample.velocity.is_none() {
            self.estimate_velocity(place);
        }
        if self.keyframes.len() > MOST_KEYFRAMES {
            self.keyframes.pop_front();
        }
    }

    /// Drops what is not needed to draw `time` or later. A curve looks one keyframe further back.
    #[inline]
    pub fn forget_before(&mut self, time: Seconds) {
        while self.keyframes.get(2).is_some_and(|third| third.time < time) {
            self.keyframes.pop_front();
        }
    }

    #[inline]
    pub fn newest(&self) -> &Keyframe<T> {
        &self.keyframes[self.keyframes.len() - 1]
    }

    /// The keyframes on both sides of `time`, or the nearest alone if `time` is off either end.
    #[inline]
    pub fn around(&self, time: Seconds) -> (&Keyframe<T>, Option<&Keyframe<T>>) {
        match self.count_until(time) {
            0 => (&self.keyframes[0], None),
            count => (&self.keyframes[count - 1], self.keyframes.get(count)),
        }
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.keyframes.len()
    }

    /// Searches from the back, since playback is nearly always within a few keyframes of it.
    #[inline]
    fn count_until(&self, time: Seconds) -> usize {
        self.keyframes.iter().rposition(|keyframe| keyframe.time <= time).map_or(0, |at| at + 1)
    }

    fn estimate_velocity(&mut self, place: usize) {
        let Some(&before) = self.keyframes.get(place.wrapping_sub(1)) else { return };
        let keyframe = &mut self.keyframes[place];
        if keyframe.is_estimated && keyframe.teleports == before.teleports {
            let per_second = (Seconds(1.0) / (keyframe.time - before.time)) as f32;
            keyframe.velocity = before.position.delta_to(keyframe.position).scaled(per_second);
        }
    }
}
