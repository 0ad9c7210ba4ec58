//! What an entity did between two samples, when the snapshots in between did not say.
//!
//! **Idea.** Compare the gap with the *travel time*: how long the entity needs, at its speed, to get
//! from the one sample to the other.
//!
//! | The gap is | So the entity | And is drawn |
//! |---|---|---|
//! | Much longer than the travel time | `Rested` | At rest, and then on its way just in time |
//! | So long that it has been drawn at rest, yet it went far | `Jumped` | At rest, and then in one jump |
//! | Anything else, or usual for this entity | `Moved` | All the way |
//!
//! **Price.** It is a guess, and it comes too late to prevent an overshoot. `Remote::unchanged`
//! has neither fault.

use super::send_rate::SendRate;
use super::travel::{TopSpeed, Travel};
use crate::smoothing::clock::{MAX_CATCH_UP, is_silence};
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
        let travel = top_speed.travel(&Segment { p1: last, p2: self.sample.into() });
        let approach = self.judge(last.time, travel, send_rate);

        // 1. A rest, guessed here or reported by `Remote::unchanged`, lasts until the entity set off.
        let was_resting = approach == Approach::Rested || last.approach == Approach::Rested;
        let wake_time = self.wake_time(travel, send_rate);
        if was_resting && approach != Approach::Jumped && wake_time > last.time + MIN_SEGMENT {
            keyframes.rest_until(wake_time);
        }

        // 2. From there it moves to the sample, unless it jumps.
        let mut keyframe = Keyframe::from(self.sample);
        if approach == Approach::Jumped {
            keyframe.approach = Approach::Jumped;
        }
        keyframes.push(keyframe);
        keyframes.estimate_newest_velocities();

        // 3. Learn from it. A speed that was estimated from a guessed rest would only be that guess.
        if approach == Approach::Moved || self.sample.velocity.is_some() {
            top_speed.note(keyframes.newest().velocity);
        }
        let is_sure_rest = approach == Approach::Rested
            && (travel == Travel::Nowhere || self.sample.velocity.is_some());
        if approach == Approach::Moved {
            send_rate.note_wait(self.wait_since(last.time));
        } else if !is_sure_rest {
            send_rate.note_odd_gap(gap);
        }
    }

    fn judge(&self, last_heard: Seconds, travel: Travel, send_rate: &SendRate) -> Approach {
        let interval = self.sending.interval;
        let gap = self.sample.time - last_heard;
        let was_left_out = self.wait_since(last_heard) > Seconds::ZERO;
        let was_silent = !self.sending.always_sends && is_silence(gap, interval);

        let is_only_loss = !was_left_out && !was_silent;
        if is_only_loss {
            return Approach::Moved;
        }
        if self.has_rested(gap, travel, send_rate) {
            return Approach::Rested;
        }
        // After a short outage of the whole link, everything catches up together.
        let is_short_outage = !was_left_out && gap < MAX_CATCH_UP;
        if self.is_drawn_at_rest(gap, send_rate) && !is_short_outage {
            Approach::Jumped
        } else {
            Approach::Moved
        }
    }

    fn has_rested(&self, gap: Seconds, travel: Travel, send_rate: &SendRate) -> bool {
        let interval = self.sending.interval;
        let is_speed_sent = self.sample.velocity.is_some();
        match travel {
            Travel::Nowhere => true,
            Travel::Takes(travel_time) => {
                let max_waking_time = send_rate.usual_interval(interval) * MAX_WAKING_INTERVALS;
                let is_near = travel_time < max_waking_time.min(gap / 2.0);
                // A top speed is weak evidence. Without a sent one, a second such gap shows a low rate.
                let is_new_rate = !is_speed_sent && send_rate.repeats_odd_gap(gap);
                is_near && send_rate.is_unusual(gap, interval) && !is_new_rate
            }
            // An entity that has long stood still is most likely taking its first step.
            Travel::Unknown => !is_speed_sent && self.is_drawn_at_rest(gap, send_rate),
        }
    }

    /// Whether the client has given up waiting for this sample.
    fn is_drawn_at_rest(&self, gap: Seconds, send_rate: &SendRate) -> bool {
        let last_heard = self.sample.time - gap;
        let has_run_dry = self.playback_time.is_some_and(|time| time > last_heard);
        has_run_dry && gap > send_rate.patience(self.sending.interval, self.max_guess)
    }

    /// How long the snapshots that arrived left the entity out.
    fn wait_since(&self, last_heard: Seconds) -> Seconds {
        let Sending { interval, previous_time, .. } = self.sending;
        // The game may have observed newer snapshots before it hands over this sample.
        let wait = previous_time.min(self.sample.time - interval) - last_heard;
        if wait > interval / 2.0 { wait } else { Seconds::ZERO }
    }

    /// When the entity set off toward this sample.
    fn wake_time(&self, travel: Travel, send_rate: &SendRate) -> Seconds {
        let interval = send_rate.usual_interval(self.sending.interval);
        let time_on_way = match travel {
            Travel::Nowhere => Seconds::ZERO,
            Travel::Takes(travel_time) => travel_time,
            Travel::Unknown => interval,
        };
        // With no speed sent, it may have been slower than its top speed.
        let min_time_on_way = if self.sample.velocity.is_some() { MIN_SEGMENT } else { interval };
        self.sample.time - time_on_way.max(min_time_on_way)
    }
}
