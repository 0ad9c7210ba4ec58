//! One entity's recent samples, sorted by server time: the jitter buffer.

use std::collections::VecDeque;

use super::delta::Parts;
use super::segment::Segment;
use super::{Drawn, KnownPoints, Sample, Seconds, Smoothable};

/// A bound on memory that holds whatever the timestamps say.
const MAX_KEYFRAMES: usize = 512;
/// Enough for an ordinary link, so that the buffer seldom has to grow.
const INITIAL_CAPACITY: usize = 8;

/// A sample as it is stored: always with a velocity.
#[derive(Clone, Copy, Debug)]
pub struct Keyframe<T: Smoothable> {
    pub time: Seconds,
    pub position: T,
    pub velocity: T::Delta,
    /// Whether the velocity was worked out from the keyframe before, because none was sent.
    pub has_estimated_velocity: bool,
    pub teleports: u8,
    pub approach: Approach,
}

/// How an entity came to a keyframe from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Approach {
    Moved,
    /// It stayed where it was. Such a keyframe is a copy of the one before, and no sample.
    Rested,
    /// Nobody knows, since it has just appeared or was long out of view.
    Jumped,
}

impl<T: Smoothable> From<Sample<T>> for Keyframe<T> {
    fn from(sample: Sample<T>) -> Self {
        Self {
            time: sample.time,
            position: sample.position,
            velocity: sample.velocity.unwrap_or_default(),
            has_estimated_velocity: sample.velocity.is_none(),
            teleports: sample.teleports,
            approach: Approach::Moved,
        }
    }
}

impl<T: Smoothable> Keyframe<T> {
    /// The entity drawn exactly at this keyframe.
    #[inline]
    pub fn drawn(&self) -> Drawn<T> {
        Drawn {
            position: self.position,
            time: self.time,
            blend: None,
            guessing: false,
            teleports: self.teleports,
        }
    }
}

impl<T: Smoothable> KnownPoints<T> {
    pub(super) fn between(p1: &Keyframe<T>, p2: &Keyframe<T>) -> Self {
        Self { p1: Some(p1.position), ..Self::at(p2) }
    }

    pub(super) fn at(p2: &Keyframe<T>) -> Self {
        Self { p1: None, p2: p2.position, p2_time: p2.time }
    }
}

/// How many samples have followed the first. A technique compares these with the counts of its last
/// frame, to see what is new. They wrap around.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArrivalCounts {
    /// Samples that were the newest when they arrived.
    pub in_order: u32,
    /// Samples that a newer one had overtaken.
    pub reordered: u32,
}

/// Keyframes, oldest first. Never empty.
#[derive(Clone, Debug)]
pub struct Keyframes<T: Smoothable> {
    sorted: VecDeque<Keyframe<T>>,
    pub arrivals: ArrivalCounts,
}

impl<T: Smoothable> Keyframes<T> {
    pub fn new(first: Sample<T>) -> Self {
        let mut sorted = VecDeque::with_capacity(INITIAL_CAPACITY);
        sorted.push_back(Keyframe { approach: Approach::Jumped, ..first.into() });
        Self { sorted, arrivals: ArrivalCounts::default() }
    }

    /// Stores a finite sample, in whatever order it came. A duplicate is ignored.
    #[inline]
    pub fn insert(&mut self, sample: Sample<T>) {
        if sample.time > self.newest().time {
            self.push(sample.into());
        } else {
            self.insert_reordered(sample);
        }
    }

    /// Stores a keyframe that is newer than all the others.
    #[inline]
    pub fn push(&mut self, keyframe: Keyframe<T>) {
        self.make_room();
        self.sorted.push_back(keyframe);
        self.arrivals.in_order = self.arrivals.in_order.wrapping_add(1);
        if keyframe.has_estimated_velocity {
            self.estimate_newest_velocities();
        }
    }

    /// Works out whichever velocities of the last segment were not sent.
    pub fn estimate_newest_velocities(&mut self) {
        self.estimate_velocity(self.sorted.len() - 1);
    }

    /// Notes that the entity stayed at its newest keyframe until `time`, if that is later.
    pub fn rest_until(&mut self, time: Seconds) {
        let newest = self.newest();
        if time > newest.time {
            let copy = Sample::new(time, newest.position).with_teleports(newest.teleports);
            self.push(Keyframe { approach: Approach::Rested, ..copy.into() });
        }
    }

    fn insert_reordered(&mut self, sample: Sample<T>) {
        self.make_room();
        let mut index = self.count_up_to(sample.time);
        if index > 0 && self.sorted[index - 1].time == sample.time {
            let is_duplicate = self.sorted[index - 1].approach != Approach::Rested;
            if is_duplicate {
                return;
            }
            index -= 1;
            self.sorted.remove(index);
        }
        self.sorted.insert(index, sample.into());
        self.arrivals.reordered = self.arrivals.reordered.wrapping_add(1);
        self.estimate_velocity(index);

        // A rest that follows took place where this sample is.
        let mut next = index + 1;
        while let Some(keyframe) = self.sorted.get_mut(next)
            && keyframe.approach == Approach::Rested
        {
            keyframe.position = sample.position;
            keyframe.teleports = sample.teleports;
            next += 1;
        }
        // The next sample now has a nearer one to come from.
        if let Some(keyframe) = self.sorted.get_mut(next) {
            keyframe.approach = Approach::Moved;
            self.estimate_velocity(next);
        }
    }

    #[inline]
    fn make_room(&mut self) {
        if self.sorted.len() >= MAX_KEYFRAMES {
            self.sorted.pop_front();
        }
    }

    /// Drops what is not needed to draw `time` or later. Two keyframes before `time` are kept,
    /// because a reordered sample may need the older one to estimate its velocity.
    #[inline]
    pub fn forget_before(&mut self, time: Seconds) {
        while self.sorted.get(2).is_some_and(|third| third.time < time) {
            self.sorted.pop_front();
        }
    }

    #[inline]
    pub fn newest(&self) -> &Keyframe<T> {
        &self.sorted[self.sorted.len() - 1]
    }

    /// The keyframes on both sides of `time`, or the nearest alone if `time` is off either end.
    #[inline]
    pub fn around(&self, time: Seconds) -> (&Keyframe<T>, Option<&Keyframe<T>>) {
        match self.count_up_to(time) {
            0 => (&self.sorted[0], None),
            count => (&self.sorted[count - 1], self.sorted.get(count)),
        }
    }

    /// The last keyframe up to `time`, or the oldest if there is none.
    pub fn at_or_before(&self, time: Seconds) -> &Keyframe<T> {
        let (before, _) = self.around(time);
        before
    }

    /// The entity at `time`, on a straight line, or at the nearest keyframe if `time` is off an end.
    pub fn lerp_at(&self, time: Seconds) -> Drawn<T> {
        match self.around(time) {
            (&p1, Some(&p2)) => Segment { p1, p2 }.lerp_at(time),
            (nearest, None) => nearest.drawn(),
        }
    }

    /// Whether the entity stops at this keyframe, and is known to stay.
    #[inline]
    pub fn rests_after(&self, keyframe: &Keyframe<T>) -> bool {
        keyframe.velocity == T::Delta::default() && self.is_rest_next(keyframe.time)
    }

    #[cold]
    fn is_rest_next(&self, time: Seconds) -> bool {
        let (_, next) = self.around(time);
        next.is_some_and(|next| next.approach == Approach::Rested)
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.sorted.len()
    }

    /// How many keyframes are at or before `time`.
    #[inline]
    fn count_up_to(&self, time: Seconds) -> usize {
        // Playback is nearly always within a few keyframes of the newest, so the search starts there.
        let last = self.sorted.iter().rposition(|keyframe| keyframe.time <= time);
        last.map_or(0, |index| index + 1)
    }

    /// Gives a keyframe that came without a velocity the mean velocity since the one before.
    fn estimate_velocity(&mut self, index: usize) {
        if index == 0 {
            return;
        }
        let segment = Segment { p1: self.sorted[index - 1], p2: self.sorted[index] };
        if segment.is_jump() || segment.is_rest() {
            return;
        }
        let Segment { p1, p2 } = segment;
        let per_second = (Seconds(1.0) / (p2.time - p1.time)) as f32;
        let mean_velocity = p1.position.delta_to(p2.position).scaled(per_second);
        if p2.has_estimated_velocity {
            self.sorted[index].velocity = mean_velocity;
        }
        // Where a movement begins, there is no keyframe before to estimate from.
        if p1.has_estimated_velocity && p1.approach != Approach::Moved {
            self.sorted[index - 1].velocity = mean_velocity;
        }
    }
}
