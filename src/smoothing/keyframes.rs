//! One entity's recent samples, sorted by server time: the jitter buffer.

use std::collections::VecDeque;

use super::delta::Parts;
use super::smoothable::Interpolate;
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
}

impl<T: Smoothable> From<Sample<T>> for Keyframe<T> {
    fn from(sample: Sample<T>) -> Self {
        Self {
            time: sample.time,
            position: sample.position,
            velocity: sample.velocity.unwrap_or_default(),
            has_estimated_velocity: sample.velocity.is_none(),
            teleports: sample.teleports,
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

/// Two keyframes to interpolate between.
#[derive(Clone, Copy, Debug)]
pub struct Segment<T: Smoothable> {
    pub p1: Keyframe<T>,
    pub p2: Keyframe<T>,
}

impl<T: Smoothable> Segment<T> {
    #[inline]
    pub fn contains(&self, time: Seconds) -> bool {
        (self.p1.time..self.p2.time).contains(&time)
    }

    #[inline]
    pub fn is_teleport(&self) -> bool {
        self.p1.teleports != self.p2.teleports
    }

    /// The entity drawn at `time`, on the straight line from P1 to P2.
    #[inline]
    pub fn lerp_at(&self, time: Seconds) -> Drawn<T> {
        let Self { p1, p2 } = self;
        if self.is_teleport() {
            // The entity was never in between, so it waits at P1.
            return Drawn { time, ..p1.drawn() };
        }
        let t = ((time - p1.time) / (p2.time - p1.time)) as f32;
        // (1 − t) P1 + t P2. Here t never reaches 1, so it is the start that must be exact.
        let position = p1.position.moved_toward(p2.position, t);
        Drawn { position, time, blend: Some(t), ..p1.drawn() }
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
        sorted.push_back(first.into());
        Self { sorted, arrivals: ArrivalCounts::default() }
    }

    /// Stores a finite sample, in whatever order it came. A duplicate is ignored.
    #[inline]
    pub fn insert(&mut self, sample: Sample<T>) {
        if sample.time > self.newest().time {
            self.sorted.push_back(sample.into());
            self.arrivals.in_order = self.arrivals.in_order.wrapping_add(1);
            if sample.velocity.is_none() {
                self.estimate_velocity(self.sorted.len() - 1);
            }
        } else {
            self.insert_reordered(sample);
        }
        if self.sorted.len() > MAX_KEYFRAMES {
            self.sorted.pop_front();
        }
    }

    fn insert_reordered(&mut self, sample: Sample<T>) {
        let index = self.count_up_to(sample.time);
        let is_duplicate = index > 0 && self.sorted[index - 1].time == sample.time;
        if is_duplicate {
            return;
        }
        self.sorted.insert(index, sample.into());
        self.arrivals.reordered = self.arrivals.reordered.wrapping_add(1);
        self.estimate_velocity(index);
        // The next keyframe now has a nearer one to estimate from.
        self.estimate_velocity(index + 1);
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

    /// Gives a keyframe that came without a velocity its mean velocity since the one before.
    fn estimate_velocity(&mut self, index: usize) {
        if index == 0 {
            return;
        }
        let before = self.sorted[index - 1];
        let keyframe = &mut self.sorted[index];
        if keyframe.has_estimated_velocity && keyframe.teleports == before.teleports {
            let per_second = (Seconds(1.0) / (keyframe.time - before.time)) as f32;
            keyframe.velocity = before.position.delta_to(keyframe.position).scaled(per_second);
        }
    }
}
