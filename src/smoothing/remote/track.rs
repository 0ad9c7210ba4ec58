//! One entity that has had a sample: what is known of it, and how far it has been played.
//!
//! **Formula.** own time = playback time − own delay, but never past the end of its known path.
//!
//! For an entity that is in every snapshot, that is simply the playback time. Any other follows the
//! same rule: it waits where its samples end, and then catches up.

use std::mem::{Discriminant, discriminant};

use super::send_rate::SendRate;
use crate::smoothing::guess::Guesser;
use crate::smoothing::keyframes::{Approach, Keyframes};
use crate::smoothing::playhead::{MAX_CATCH_UP, Playhead};
use crate::smoothing::rejected::Fault;
use crate::smoothing::technique::{Moment, State};
use crate::smoothing::timeline::{Frame, MAX_BACKWARD_JUMP, Sending, Snapshot};
use crate::smoothing::{AnyConfig, Drawn, Sample, Seconds, Smoothable};

#[derive(Clone, Debug)]
pub struct Track<T: Smoothable> {
    pub keyframes: Keyframes<T>,
    /// It has learnt from every keyframe that came in order.
    pub guesser: Guesser<T>,
    pub send_rate: SendRate,
    /// Those of the snapshot that brought the newest keyframe.
    pub epoch: u32,
    time_covered: Seconds,
    pub playhead: Playhead,
    /// What `Remote::time` gave in the last frame in which it was drawn.
    pub last_time: Seconds,
    /// That frame's number, and its technique.
    last_frame: u64,
    last_technique: Option<Discriminant<AnyConfig>>,
    pub state: State<T>,
}

impl<T: Smoothable> Track<T> {
    pub fn new(first: Sample<T>, snapshot: &Snapshot) -> Self {
        Self {
            keyframes: Keyframes::new(first),
            guesser: Guesser::new(first),
            send_rate: SendRate::default(),
            epoch: snapshot.epoch,
            time_covered: snapshot.time_covered,
            playhead: Playhead::at(Seconds::LONG_AGO),
            last_time: Seconds::LONG_AGO,
            last_frame: 0,
            last_technique: None,
            state: State::Snap,
        }
    }

    /// Once a clock has been set the old stamps mean nothing. The entity is then taken to have long
    /// stood at its newest sample.
    #[cold]
    pub fn restart(&mut self, snapshot: &Snapshot) {
        let has_despawned = self.keyframes.ends_in_despawn();
        let long_ago = snapshot.time - MAX_BACKWARD_JUMP;
        *self = Self::new(self.guesser.newest.resting_until(long_ago), snapshot);
        if has_despawned {
            self.keyframes.despawn(long_ago);
        } else {
            self.rest_until(snapshot.time - MAX_CATCH_UP);
        }
    }

    pub fn newest_time(&self) -> Seconds {
        self.guesser.newest.time
    }

    /// Stores a sample that is newer than all the others. `frame` is the last one.
    #[inline(always)]
    pub fn push(&mut self, sample: Sample<T>, snapshot: &Snapshot, frame: Option<&Frame>) {
        let is_first_of_snapshot = snapshot.time_covered != self.time_covered;
        let mut approach = Approach::Moved;
        if self.keyframes.has_despawn(self.newest_time()..sample.time) {
            approach = Approach::Jumped;
        } else if is_first_of_snapshot && let Some(frame) = frame {
            let was_left_out = self.unheard_for(frame) > Seconds::ZERO;
            if snapshot.sending != Sending::Complete
                && (was_left_out || self.keyframes.ends_in_rest())
            {
                approach = self.fill_gap(&sample, frame);
            }
            // Only snapshots that arrived show that the server left it out. If a third of the wait
            // was loss, it says nothing of the entity's rate.
            let wait = self.wait_for_news(frame);
            let known_wait = self.left_out_for(frame) + snapshot.time - sample.time;
            if approach == Approach::Moved && wait < known_wait * 1.5 + snapshot.pacing.interval {
                self.send_rate.note_wait(wait);
            }
        }

        if approach == Approach::Jumped {
            self.keyframes.push(sample, Approach::Jumped);
            self.guesser.start_at(sample);
            // The technique starts afresh, so that `lerp` does not glide there.
            self.last_technique = None;
        } else {
            self.guesser.learns_habits =
                frame.is_none_or(|frame| frame.playback.longest_guess > Seconds::ZERO);
            let sample = self.guesser.learn(sample, &snapshot.pacing);
            self.keyframes.push(sample, Approach::Moved);
        }
        self.note_news(snapshot, frame);
    }

    /// Stores a sample that a newer one has overtaken, unless the entity could not have got there and
    /// back in time. Its stamp is then from a clock that has just been set back.
    pub fn insert(&mut self, sample: Sample<T>, snapshot: &Snapshot) -> Result<(), Fault> {
        if let Some(segment) = self.keyframes.segment_at(sample.time)
            && segment.approach == Approach::Moved
        {
            let on_line = Sample::new(sample.time, segment.lerp_at(sample.time).position);
            let time_to_spare = (sample.time - segment.p1.time).min(segment.p2.time - sample.time);
            if self.guesser.travel_time(&sample, &on_line) > Some(time_to_spare * 2.0) {
                return Err(Fault::TooFarBehind);
            }
        }
        let mut from_before =
            Guesser::new(*self.keyframes.at_or_before(sample.time - Seconds::ROUNDING));
        self.keyframes.insert(from_before.learn(sample, &snapshot.pacing));
        if self.keyframes.ends_in_rest() {
            // The rest may have moved to where this sample is.
            self.guesser.start_at(*self.keyframes.newest());
        }
        Ok(())
    }

    /// Notes that the entity stayed at its newest keyframe until `time`, if that is later.
    pub fn rest_until(&mut self, time: Seconds) {
        if time > self.newest_time() + Seconds::ROUNDING
            && !self.keyframes.has_despawn(self.newest_time()..time)
        {
            let copy = self.guesser.newest.resting_until(time);
            self.keyframes.push(copy, Approach::Rested);
            self.guesser.start_at(copy);
        }
    }

    /// Call when a snapshot has brought a new keyframe.
    #[inline(always)]
    pub fn note_news(&mut self, snapshot: &Snapshot, frame: Option<&Frame>) {
        if let State::Lerp(lerp) = &mut self.state {
            let newest = self.guesser.newest.drawn();
            if snapshot.time_covered == self.time_covered {
                lerp.head_for(newest);
            } else {
                lerp.on_snapshot(newest, snapshot.arrival);
            }
        }
        self.time_covered = snapshot.time_covered;

        // The next frame goes on from the last. An entity that has long been hidden starts afresh.
        if let Some(frame) = frame {
            let oldest_playable = frame.playback_time - self.send_rate.usual_wait - MAX_CATCH_UP;
            self.keyframes.forget_before(self.playhead.time.max(oldest_playable));
        }
    }

    /// How far the snapshots have gone past its newest sample. On surprise that is no wait: an entity
    /// is left out because its guess is good.
    fn wait_for_news(&self, frame: &Frame) -> Seconds {
        if frame.newest.pacing.on_surprise {
            Seconds::ZERO
        } else {
            frame.newest.time - self.newest_time()
        }
    }

    /// For how long the snapshots that arrived have left it out. One that was lost may have held it.
    pub fn left_out_for(&self, frame: &Frame) -> Seconds {
        frame.newest.time_covered - self.time_covered
    }

    /// The same, with any silence since.
    pub fn unheard_for(&self, frame: &Frame) -> Seconds {
        self.left_out_for(frame) + frame.silence
    }

    /// Whether it has probably stopped. Where every entity is listed, a stop is never left unsaid.
    pub fn has_stopped(&self, frame: &Frame) -> bool {
        frame.newest.sending != Sending::Complete && self.is_long_overdue(frame)
    }

    fn is_long_overdue(&self, frame: &Frame) -> bool {
        self.unheard_for(frame) > self.send_rate.patience(frame.newest.pacing.interval)
    }

    /// Whether it has only one sample, and seems to be seldom sent and on the move. It then waits
    /// unseen for the next, so as to set off evenly.
    fn awaits_launch(&self, frame: &Frame) -> bool {
        self.keyframes.is_single()
            && self.playhead.time <= self.newest_time()
            && (self.left_out_for(frame) > Seconds::ZERO
                || frame.playback.longest_guess == Seconds::ZERO)
            && self.guesser.velocity() != T::Delta::default()
            && !self.is_long_overdue(frame)
            && !self.keyframes.ends_in_despawn()
    }

    /// Its playhead in this frame, and the time that it has reached.
    #[inline(always)]
    pub fn play(&self, frame: &Frame) -> (Playhead, Seconds) {
        if self.last_frame == frame.number {
            return (self.playhead, self.last_time);
        }
        // An entity that is in every snapshot follows the timeline. This spares it the work below.
        let is_in_step = self.send_rate.usual_wait == Seconds::ZERO
            && self.wait_for_news(frame) <= Seconds::ZERO
            && self.playhead.time == frame.played_from;
        if is_in_step {
            return (Playhead::at(frame.playback_time), frame.playback_time);
        }
        self.play_out_of_step(frame)
    }

    fn play_out_of_step(&self, frame: &Frame) -> (Playhead, Seconds) {
        let Some(spare_time) = frame.playback.spare_time else {
            return (Playhead::at(frame.playback_time), frame.playback_time);
        };
        let own_delay = (self.send_rate.usual_wait - spare_time).max(Seconds::ZERO);
        let target = frame.playback_time - own_delay;
        if self.awaits_launch(frame) {
            let before_launch = target.min(self.newest_time() - Seconds::ROUNDING);
            return (Playhead::at(Seconds::LONG_AGO), before_launch.max(self.last_time));
        }
        let limit = (self.newest_time() + frame.playback.longest_guess).min(frame.playback_time);

        let mut playhead = self.playhead;
        let was_drawn = self.last_frame + 1 == frame.number;
        if was_drawn {
            playhead.advance(frame.playback_time - frame.played_from, target, limit);
        } else {
            playhead.skip_to(target.min(limit));
        }
        let mut time = playhead.time;
        if time < target {
            // While it stands still or does not exist, it can catch up at once, unseen.
            match self.keyframes.segment_at(time) {
                Some(segment)
                    if matches!(segment.approach, Approach::Rested | Approach::Jumped) =>
                {
                    playhead.skip_to(segment.p2.time.min(target));
                    time = playhead.time;
                }
                // Its events and its despawn must not wait for a sample that will never come.
                None if self.has_stopped(frame) || self.keyframes.ends_in_despawn() => {
                    time = target
                }
                _ => {}
            }
        }
        (playhead, time.max(self.last_time))
    }

    /// `level` moves from a known place toward another, and stops at what is solid.
    #[inline(always)]
    pub fn draw(&mut self, frame: &Frame, mut level: impl FnMut(T, T) -> T) -> Drawn<T> {
        // A second call in one frame must not move the entity again.
        let delta_time =
            if self.last_frame == frame.number { Seconds::ZERO } else { frame.delta_time };
        (self.playhead, self.last_time) = self.play(frame);
        self.last_frame = frame.number;
        let technique = Some(discriminant(&frame.technique));
        if technique != self.last_technique {
            self.last_technique = technique;
            self.state = State::new(&self.keyframes, frame);
        }

        let is_past_newest = self.newest_time() < self.playhead.time;
        let may_guess = is_past_newest && !self.has_stopped(frame);
        let moment = Moment {
            keyframes: &self.keyframes,
            guesser: &self.guesser,
            frame,
            interval: frame.newest.pacing.interval + self.send_rate.usual_wait,
            time: self.playhead.time,
            delta_time,
            longest_guess: if may_guess { frame.playback.longest_guess } else { Seconds::ZERO },
        };
        let mut drawn = self
            .state
            .draw(&moment, |drawn| Drawn { position: level(drawn.known, drawn.position), ..drawn });
        let is_at_rest = self.guesser.velocity() == T::Delta::default();
        if frame.newest.pacing.on_surprise && is_past_newest && is_at_rest {
            // Each update that leaves it out says that it still rests, so its time runs on.
            drawn.time = self.playhead.time;
        }
        drawn
    }
}
