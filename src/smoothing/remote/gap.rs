//! What an entity did between two samples, when the snapshots in between did not say.
//!
//! An `Update` always says, so this is only for a game with messages of its own.
//!
//! **Idea.** Compare the gap with the *travel time*: how long the entity needs, at its speed, to get
//! from the one sample to the other.
//!
//! | The gap is | So the entity | And is drawn |
//! |---|---|---|
//! | Much longer than the travel time | `Rested` | At rest, and then on its way just in time |
//! | So long that it has been taken to have stopped, yet it went far | `Jumped` | At rest, and then in one jump |
//! | Anything else, or usual for this entity | `Moved` | All the way |
//!
//! **Price.** It can be wrong. `Remote::unchanged` and `Remote::despawn` say which it is.

use super::send_rate::MAX_ORDINARY_INTERVALS;
use super::track::Track;
use crate::smoothing::keyframes::Approach;
use crate::smoothing::pacing::MAX_WAIT;
use crate::smoothing::timeline::Frame;
use crate::smoothing::{Sample, Seconds, Smoothable};

/// The first sample after a rest is up to one interval's travel away, or more if some were lost.
const MAX_WAKING_INTERVALS: f64 = 3.5;

impl<T: Smoothable> Track<T> {
    /// Says how the entity came to a sample that is newer than all the others, and stores any rest
    /// before it. `frame` is the last one.
    #[cold]
    pub(super) fn fill_gap(&mut self, sample: &Sample<T>, frame: &Frame) -> Approach {
        let gap = sample.time - self.newest_time();
        let interval = frame.newest.pacing.interval + self.send_rate.usual_wait;
        let travel_time = self.guesser.travel_time(&self.guesser.newest, sample);
        let has_not_moved = travel_time == Some(Seconds::ZERO);
        let is_speed_sent = sample.velocity.is_some();

        let has_rested = match travel_time {
            Some(travel_time) => {
                let is_near = travel_time < (interval * MAX_WAKING_INTERVALS).min(gap / 2.0);
                let is_unusual = gap > interval * MAX_ORDINARY_INTERVALS;
                // A top speed is weak evidence. Without a sent one, a second such gap shows a low rate.
                let repeats = gap <= self.send_rate.odd_gap * MAX_ORDINARY_INTERVALS;
                has_not_moved || (is_near && is_unusual && (is_speed_sent || !repeats))
            }
            // An entity that has long stood still is most likely taking its first step.
            None => !is_speed_sent && self.has_stopped(frame),
        };
        // The first gap is the best guess at an entity's rate. A short outage is caught up with.
        let is_absence = self.has_stopped(frame) && self.left_out_for(frame) > Seconds::ZERO;
        let has_jumped = gap > MAX_WAIT || (is_absence && !self.keyframes.is_single());
        let approach = if has_rested {
            Approach::Rested
        } else if has_jumped {
            Approach::Jumped
        } else {
            Approach::Moved
        };

        let is_sure_rest = has_rested && (has_not_moved || is_speed_sent);
        if approach != Approach::Moved && !is_sure_rest && gap <= MAX_WAIT {
            self.send_rate.odd_gap = gap;
        }

        // A rest, found here or reported by `Remote::unchanged`, lasts until the entity set off.
        if has_rested || (approach == Approach::Moved && self.keyframes.ends_in_rest()) {
            // With no speed sent, it may have been slower than its top speed.
            let min_time_on_way = if is_speed_sent { Seconds::ROUNDING } else { interval };
            let time_on_way = travel_time.unwrap_or(interval).max(min_time_on_way);
            self.rest_until(sample.time - time_on_way);
        }
        approach
    }
}
