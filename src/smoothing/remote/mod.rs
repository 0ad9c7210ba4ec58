//! `Remote`: one entity, as the client knows it. This file checks what comes in, and `track.rs`
//! plays it.

mod gap;
mod send_rate;
mod track;

use std::marker::PhantomData;

use super::delta::Parts;
use super::rejected::Fault;
use super::timeline::{MAX_BACKWARD_JUMP, MAX_FORWARD_JUMP};
use super::{
    AdaptiveConfig, Drawn, KnownPoints, Presence, Rejected, Sample, Seconds, Smoothable, Technique,
    Timeline,
};
use send_rate::MAX_ORDINARY_INTERVALS;
use track::Track;

/// `draw_at` guesses this far at most. No playable round trip is longer.
const MAX_LOOK_AHEAD: Seconds = Seconds(1.0);

/// An entity that the server moves. Keep one for each.
///
/// It is a part of [`Replicas`](super::Replicas), for a game with messages of its own. Call
/// [`receive`](Self::receive) for every sample and [`draw`](Self::draw) once a frame. Memory stays
/// bounded, even if it is never drawn.
///
/// It need not be in every snapshot:
///
/// | If it is sent | Then |
/// |---|---|
/// | Less often than the others, or with older stamps | It gets a longer delay of its own. See [`time`](Self::time) |
/// | Only while it changes | It comes to rest at its last sample. See [`unchanged`](Self::unchanged) |
/// | Only while it is in view | It waits at its last sample, and jumps once when it returns |
#[derive(Clone, Debug)]
pub struct Remote<T: Smoothable, K: Technique = AdaptiveConfig> {
    /// `None` before the first sample.
    track: Option<Track<T>>,
    /// A despawn that has overtaken the first sample.
    early_despawn: Option<Seconds>,
    rejected: Rejected,
    technique: PhantomData<K>,
}

impl<T: Smoothable, K: Technique> Default for Remote<T, K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Smoothable, K: Technique> Remote<T, K> {
    /// An entity that waits for its first sample.
    pub fn new() -> Self {
        Self {
            track: None,
            early_despawn: None,
            rejected: Rejected::default(),
            technique: PhantomData,
        }
    }

    /// Takes a sample, in whatever order it came, after the timeline has observed its snapshot.
    /// Repeats, values that are not finite, and times that the timeline has rejected are ignored.
    #[inline(always)]
    pub fn receive(&mut self, timeline: &Timeline<K>, sample: Sample<T>) {
        if let Err(fault) = self.store(timeline, sample) {
            self.rejected.count(fault);
        }
    }

    /// Like `receive`, for a caller that keeps its own count of faults.
    #[inline(always)]
    pub(super) fn store(&mut self, timeline: &Timeline<K>, sample: Sample<T>) -> Result<(), Fault> {
        if !sample.is_finite() {
            return Err(Fault::NotFinite);
        }
        let snapshot = timeline.newest();
        if sample.time > snapshot.time + MAX_FORWARD_JUMP {
            return Err(Fault::TooFarAhead);
        }
        match self.current_track(timeline) {
            Some(track) if sample.time > track.newest_time() => {
                track.push(sample, snapshot, timeline.frame.as_ref());
            }
            Some(track) if sample.time > track.newest_time() - MAX_BACKWARD_JUMP => {
                track.insert(sample, snapshot)?;
            }
            Some(_) => return Err(Fault::TooFarBehind),
            // The first sample may be of any age, since the entity may long have been at rest.
            None => {
                let track = self.track.insert(Track::new(sample, snapshot));
                if let Some(despawn) = self.early_despawn {
                    track.keyframes.despawn(despawn);
                }
            }
        }
        Ok(())
    }

    /// Says that at `time` the entity was still as in its last sample. Call it for each snapshot that
    /// leaves the entity out for that reason. The entity then stops and starts exactly.
    pub fn unchanged(&mut self, timeline: &Timeline<K>, time: Seconds) {
        if !time.is_plausible() {
            self.rejected.count(Fault::NotFinite);
        } else if time > timeline.newest().time + MAX_FORWARD_JUMP {
            self.rejected.count(Fault::TooFarAhead);
        } else if let Some(track) = self.current_track(timeline) {
            track.rest_until(time);
            track.note_news(timeline.newest(), timeline.frame.as_ref());
        }
    }

    /// Says that the entity ceased to exist at `time`, on the server's clock. Go on drawing it until
    /// its [`presence`](Self::presence) is `Gone`. A later sample brings it back.
    pub fn despawn(&mut self, time: Seconds) {
        match &mut self.track {
            _ if !time.is_plausible() => self.rejected.count(Fault::NotFinite),
            Some(track) => track.keyframes.despawn(time),
            None => self.early_despawn = Some(time.min(self.early_despawn.unwrap_or(time))),
        }
    }

    /// Where to draw it in the timeline's frame, or `None` before its first sample. A second call in
    /// the same frame gives the same answer.
    ///
    /// Before its first sample's time it stands at that sample, and after its despawn where it ended.
    /// [`presence`](Self::presence) says whether to show it.
    #[inline(always)]
    pub fn draw(&mut self, timeline: &Timeline<K>) -> Option<Drawn<T>> {
        let track = self.current_track(timeline)?;
        Some(match &timeline.frame {
            Some(frame) => track.draw(frame, |_, to| to),
            None => track.keyframes.newest().drawn(),
        })
    }

    /// Where it is at any `time` on the server's clock: on a straight line between its samples, and
    /// along its velocity for up to a second after them. `None` before its first sample.
    ///
    /// Use it with [`Prediction::time`](super::Prediction::time), for a platform that the player's
    /// own character stands on. Nothing fades here, so a platform that is sent on change needs
    /// [`unchanged`](Self::unchanged), or it jumps back after a stop.
    pub fn draw_at(&self, timeline: &Timeline<K>, time: Seconds) -> Option<Drawn<T>> {
        let track = self.track.as_ref()?;
        let drawn = track.keyframes.lerp_at(time);
        // With no fade to hide an overshoot in, this gives up sooner than `draw` does.
        let has_stopped = timeline.frame.as_ref().is_some_and(|frame| {
            let interval = frame.newest.pacing.max_gap() + track.send_rate.usual_wait;
            track.unheard_for(frame) > interval * MAX_ORDINARY_INTERVALS
        });
        if time <= track.newest_time() || has_stopped || track.keyframes.ends_in_despawn() {
            return Some(drawn);
        }
        let ahead = (time - track.newest_time()).min(MAX_LOOK_AHEAD);
        Some(drawn.guessed_on(track.guesser.velocity().scaled(ahead.as_f32()), ahead))
    }

    /// The server time that this entity has reached in the timeline's frame. It is the timeline's
    /// [`time`](Timeline::time), or earlier if the entity is sent less often than the others.
    pub fn time(&self, timeline: &Timeline<K>) -> Option<Seconds> {
        let frame = timeline.frame.as_ref()?;
        match &self.track {
            Some(track) if track.epoch == frame.newest.epoch => Some(track.play(frame).1),
            _ => Some(frame.playback_time),
        }
    }

    /// Whether it exists at that time. It begins at its first sample, and ends at its
    /// [`despawn`](Self::despawn).
    pub fn presence(&self, timeline: &Timeline<K>) -> Presence {
        let Some(time) = self.time(timeline) else { return Presence::NotYet };
        match &self.track {
            Some(track) if track.epoch == timeline.newest().epoch => {
                track.keyframes.presence_at(time)
            }
            Some(track) if track.keyframes.ends_in_despawn() => Presence::Gone,
            Some(_) => Presence::Present,
            None if self.early_despawn.is_some_and(|despawn| despawn <= time) => Presence::Gone,
            None => Presence::NotYet,
        }
    }

    /// The two positions that the last [`draw`](Self::draw) was worked out from, for a debug
    /// overlay. `None` before its first sample.
    pub fn known_points(&self) -> Option<KnownPoints<T>> {
        let track = self.track.as_ref()?;
        Some(track.state.known_points(&track.keyframes, track.playhead.time))
    }

    /// The samples that it has ignored as faulty.
    pub fn rejected(&self) -> Rejected {
        self.rejected
    }

    /// Its track, on the timeline's clock.
    pub(super) fn current_track(&mut self, timeline: &Timeline<K>) -> Option<&mut Track<T>> {
        let track = self.track.as_mut()?;
        if track.epoch != timeline.newest().epoch {
            track.restart(timeline.newest());
        }
        Some(track)
    }
}
