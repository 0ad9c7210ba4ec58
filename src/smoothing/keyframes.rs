//! One entity's recent samples and despawns, sorted by server time: the jitter buffer.

use std::collections::VecDeque;
use std::ops::RangeBounds;

use super::segment::Segment;
use super::{Drawn, Presence, Sample, Seconds, Smoothable};

/// A bound on memory that holds whatever the stamps say.
const MAX_KEYFRAMES: usize = 512;
/// A curve needs its first keyframe and the two before, which show how the entity was moving.
const PAST_KEYFRAMES_KEPT: usize = 3;

#[derive(Clone, Copy, Debug)]
struct Keyframe<T: Smoothable> {
    sample: Sample<T>,
    approach: Approach,
}

/// How an entity came to a keyframe from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Approach {
    Moved,
    /// It stayed where it was. Such a keyframe is a copy of the one before, and was never sent.
    Rested,
    /// Its count of teleports changed on the way.
    Teleported,
    /// Nobody knows, since it had despawned or was long out of view.
    Jumped,
}

/// Keyframes, oldest first. Never empty.
#[derive(Clone, Debug)]
pub struct Keyframes<T: Smoothable> {
    sorted: VecDeque<Keyframe<T>>,
    /// The time of its earliest sample.
    spawn: Seconds,
    /// From each of these times, the entity does not exist until its next keyframe.
    despawns: Vec<Seconds>,
    /// Counts the samples that a newer one had overtaken. It wraps around.
    pub reordered: u32,
}

impl<T: Smoothable> Keyframes<T> {
    pub fn new(first: Sample<T>) -> Self {
        let sorted = VecDeque::from([Keyframe { sample: first, approach: Approach::Moved }]);
        Self { sorted, spawn: first.time, despawns: Vec::new(), reordered: 0 }
    }

    /// Stores a sample that is newer than all the others.
    #[inline]
    pub fn push(&mut self, sample: Sample<T>, approach: Approach) {
        if self.sorted.len() >= MAX_KEYFRAMES {
            self.sorted.pop_front();
        }
        self.sorted.push_back(Keyframe { sample, approach });
    }

    /// Stores a sample that a newer one has overtaken. A duplicate is ignored.
    pub fn insert(&mut self, sample: Sample<T>) {
        let mut index = self.count_up_to(sample.time);
        if index > 0 && self.sorted[index - 1].sample.time == sample.time {
            let is_duplicate = self.sorted[index - 1].approach != Approach::Rested;
            if is_duplicate {
                return;
            }
            index -= 1;
            self.sorted.remove(index);
        }
        self.sorted.insert(index, Keyframe { sample, approach: Approach::Moved });
        self.spawn = self.spawn.min(sample.time);
        self.reordered = self.reordered.wrapping_add(1);

        // A rest that follows took place where this sample is.
        for later in self.sorted.range_mut(index + 1..) {
            if later.approach != Approach::Rested {
                break;
            }
            later.sample = sample.resting_until(later.sample.time);
        }
        if self.sorted.len() > MAX_KEYFRAMES {
            self.sorted.pop_front();
        }
    }

    /// The earliest despawn of each life counts, so a game may report it again and again.
    pub fn despawn(&mut self, time: Seconds) {
        let last_seen = self.at_or_before(time).time;
        if last_seen <= time && !self.has_despawn(last_seen..=time) {
            self.despawns.truncate(MAX_KEYFRAMES);
            self.despawns.push(time);
        }
    }

    /// Drops what is not needed to draw `time` or later.
    #[inline]
    pub fn forget_before(&mut self, time: Seconds) {
        while self.sorted.get(PAST_KEYFRAMES_KEPT).is_some_and(|next| next.sample.time < time) {
            self.sorted.pop_front();
        }
        let oldest_time = self.sorted[0].sample.time;
        self.despawns.retain(|&despawn| despawn >= oldest_time);
    }

    pub fn newest(&self) -> &Sample<T> {
        &self.sorted[self.sorted.len() - 1].sample
    }

    pub fn is_single(&self) -> bool {
        self.sorted.len() == 1
    }

    /// Whether the last news of the entity is that it rests.
    pub fn ends_in_rest(&self) -> bool {
        self.sorted[self.sorted.len() - 1].approach == Approach::Rested
    }

    /// Whether the last news of the entity is that it has despawned.
    pub fn ends_in_despawn(&self) -> bool {
        self.has_despawn(self.newest().time..)
    }

    /// The last sample up to `time`, or the oldest if there is none.
    pub fn at_or_before(&self, time: Seconds) -> &Sample<T> {
        &self.sorted[self.count_up_to(time).saturating_sub(1)].sample
    }

    /// The keyframes on both sides of `time`. `None` if it is off either end.
    #[inline]
    pub fn segment_at(&self, time: Seconds) -> Option<Segment<T>> {
        self.segment_to(self.count_up_to(time))
    }

    /// The segment that ends where this one starts, unless the entity jumped there.
    pub fn segment_before(&self, segment: &Segment<T>) -> Option<Segment<T>> {
        let index = self.count_up_to(segment.p1.time).checked_sub(1)?;
        self.segment_to(index).filter(|before| !before.is_jump())
    }

    fn segment_to(&self, index: usize) -> Option<Segment<T>> {
        let p1 = self.sorted.get(index.checked_sub(1)?)?.sample;
        let Keyframe { sample: p2, mut approach } = *self.sorted.get(index)?;
        if self.has_despawn(p1.time..p2.time) {
            approach = Approach::Jumped;
        } else if p1.teleports != p2.teleports {
            approach = Approach::Teleported;
        }
        Some(Segment { p1, p2, approach })
    }

    /// The entity at `time`, on a straight line, or at the nearest keyframe if `time` is off an end.
    pub fn lerp_at(&self, time: Seconds) -> Drawn<T> {
        match self.segment_at(time) {
            Some(segment) => segment.lerp_at(time),
            None => self.at_or_before(time).drawn(),
        }
    }

    /// Whether the entity exists at `time`. If it is to return, it is `NotYet` and not `Gone`.
    #[inline]
    pub fn presence_at(&self, time: Seconds) -> Presence {
        let has_begun = time >= self.spawn;
        let is_absent =
            !self.despawns.is_empty() && self.has_despawn(self.at_or_before(time).time..=time);
        if has_begun && !is_absent {
            Presence::Present
        } else if time >= self.newest().time {
            Presence::Gone
        } else {
            Presence::NotYet
        }
    }

    pub fn has_despawn(&self, times: impl RangeBounds<Seconds>) -> bool {
        self.despawns.iter().any(|despawn| times.contains(despawn))
    }

    /// How many keyframes are at or before `time`.
    #[inline]
    fn count_up_to(&self, time: Seconds) -> usize {
        // Playback is nearly always within a few keyframes of the newest, so the search starts there.
        let last = self.sorted.iter().rposition(|keyframe| keyframe.sample.time <= time);
        last.map_or(0, |index| index + 1)
    }
}
