//! An entity that is missing from snapshots, or has despawned.
//!
//! | Question | Answered in |
//! |---|---|
//! | How often is it sent? | `send_rate.rs` |
//! | What did it do between two samples? | `gap.rs` |
//! | How far behind the others should it play? | `own_delay.rs` |

use super::Known;
use super::gap::Gap;
use super::own_delay::OwnDelay;
use super::send_rate::SendRate;
use crate::smoothing::clock::{Clock, FrameTime};
use crate::smoothing::keyframes::{Approach, Keyframe};
use crate::smoothing::lifetime::Lifetime;
use crate::smoothing::timeline::Frame;
use crate::smoothing::{Drawn, Sample, Seconds, Smoothable, Technique, Timeline};

/// `draw_at` guesses this far at most. No playable round trip is longer.
const MAX_LOOK_AHEAD: Seconds = Seconds(1.0);
/// A despawn up to this many of its intervals after the last sample has caught the entity in flight.
const IN_FLIGHT_INTERVALS: f64 = 1.5;

#[derive(Clone, Debug, Default)]
pub struct Irregular {
    send_rate: SendRate,
    own_delay: OwnDelay,
}

impl<T: Smoothable, K: Technique> Known<T, K> {
    /// Stores a sample that is newer than all the others, and works out how the entity came to it.
    #[cold]
    pub(super) fn push_irregular(&mut self, timeline: &Timeline<K>, sample: Sample<T>) {
        match timeline.sending() {
            Some(sending) => {
                let playback_time = timeline.time();
                let max_guess = timeline.config.max_guess();
                let gap = Gap { sample, sending, playback_time, max_guess };
                gap.fill(&mut self.keyframes, &mut self.irregular.send_rate, &mut self.top_speed);
            }
            None => self.keyframes.push(sample.into()),
        }
        self.note_irregular_keyframe(timeline);
    }

    pub(super) fn rest_until(&mut self, timeline: &Timeline<K>, time: Seconds) {
        self.keyframes.rest_until(time);
        self.note_irregular_keyframe(timeline);
    }

    fn note_irregular_keyframe(&mut self, timeline: &Timeline<K>) {
        self.is_regular = false;
        self.last_heard = self.keyframes.newest().time;
        self.forget_the_past(timeline, self.irregular.send_rate.usual_wait());
    }

    /// The timeline's frame, with this entity's own playback time.
    pub(super) fn own_frame(&self, config: &K, frame: &Frame, lifetime: &Lifetime) -> FrameTime {
        if !K::Clock::KEEPS_TIME {
            return frame.time;
        }
        let Irregular { send_rate, own_delay } = &*self.irregular;
        let despawn = lifetime.despawn();
        let has_stopped =
            send_rate.has_stopped(frame, self.last_heard, despawn, config.max_guess());
        let mut own_frame = FrameTime { may_guess: !has_stopped, ..frame.time };

        if own_delay.has_advanced_to(frame) {
            // It has been drawn in this frame already.
            own_frame.delta_time = Seconds::ZERO;
            own_frame.playback_time = self.last_drawn;
            return own_frame;
        }
        // `extrapolate` never waits for a sample, so it needs no delay.
        let Some(spare_time) = config.spare_time(frame.newest.interval) else { return own_frame };

        // 1. Stay behind by the entity's usual wait, less what a long buffer covers already.
        let needed = (send_rate.usual_wait() - spare_time).max(Seconds::ZERO);
        let mut time = own_delay.time_in(frame, needed, &self.keyframes, has_stopped);

        // 2. If a sample is still expected, halt where the known path ends, and go on from there later.
        let has_despawned = despawn.is_some_and(|despawn| despawn <= frame.heard_until);
        let expects_sample = frame.leaves_out(self.last_heard) && !has_stopped && !has_despawned;
        if expects_sample {
            let end_of_path = self.last_heard + config.max_guess().max(Seconds::ZERO);
            time = time.min(end_of_path);
        }

        // 3. Never run backward, or ahead of the timeline.
        own_frame.playback_time = time.max(self.last_drawn).min(frame.time.playback_time);
        own_frame
    }

    /// Runs the entity's own clock, and returns the frame for its technique to draw.
    #[cold]
    pub(super) fn advance_irregular(
        &mut self,
        config: &K,
        frame: &Frame,
        lifetime: &Lifetime,
    ) -> FrameTime {
        let own_frame = self.own_frame(config, frame, lifetime);
        self.last_drawn = own_frame.playback_time;
        let Irregular { send_rate, own_delay } = &mut *self.irregular;
        own_delay.advance_to(frame, own_frame.playback_time);

        let is_resting = self.keyframes.newest().approach == Approach::Rested;
        let is_in_step = send_rate.is_every_snapshot() && own_delay.is_zero();
        self.is_regular = is_in_step && !is_resting && lifetime.despawn().is_none();

        let Some(despawn) = lifetime.despawn() else { return own_frame };
        let interpolates = config.spare_time(frame.newest.interval).is_some();
        if interpolates && own_frame.playback_time > self.last_heard {
            self.fly_on_to(despawn, frame.newest.interval);
        }
        FrameTime { playback_time: own_frame.playback_time.min(despawn), ..own_frame }
    }

    /// No sample comes for the last of the way to a despawn, so this makes one by dead reckoning.
    fn fly_on_to(&mut self, despawn: Seconds, snapshot_interval: Seconds) {
        let interval = self.irregular.send_rate.usual_interval(snapshot_interval);
        let way_left = despawn - self.last_heard;
        if way_left > Seconds::ZERO && way_left < interval * IN_FLIGHT_INTERVALS {
            let last = *self.keyframes.newest();
            let position = last.drawn().carried_on(last.velocity, way_left).position;
            self.keyframes.push(Keyframe {
                time: despawn,
                position,
                approach: Approach::Moved,
                ..last
            });
            self.last_heard = despawn;
        }
    }

    pub(super) fn draw_at(
        &self,
        timeline: &Timeline<K>,
        time: Seconds,
        lifetime: &Lifetime,
    ) -> Drawn<T> {
        let despawn = lifetime.despawn();
        let time = despawn.map_or(time, |despawn| time.min(despawn));
        let drawn = self.keyframes.lerp_at(time);
        let has_stopped = timeline.frame.is_some_and(|frame| {
            // With no fade to hide an overshoot in, this gives up sooner than `draw` does.
            let silent_until = frame.heard_until.min(time);
            self.irregular
                .send_rate
                .is_unusual(silent_until - self.last_heard, frame.newest.interval)
        });
        if time > self.last_heard && !has_stopped {
            let ahead = (time - self.last_heard).min(MAX_LOOK_AHEAD);
            drawn.carried_on(self.keyframes.newest().velocity, ahead)
        } else {
            drawn
        }
    }
}
