//! `Remote`: one entity, as the client knows it.
//!
//! An entity that is in every snapshot is *regular*: its samples go straight to the technique.
//! `irregular.rs` looks after the others.

mod gap;
mod irregular;
mod own_delay;
mod send_rate;
mod travel;

use super::clock::{Clock, MAX_CATCH_UP};
use super::clock_reset::{MAX_BACKWARD_JUMP, MAX_FORWARD_JUMP};
use super::keyframes::Keyframes;
use super::lifetime::Lifetime;
use super::rejected::Fault;
use super::{
    AdaptiveConfig, Drawn, KnownPoints, Presence, Rejected, Sample, Seconds, Smoothable, Technique,
    Timeline,
};
use irregular::Irregular;
use travel::TopSpeed;

/// An entity that the server moves. Keep one for each.
///
/// Call [`receive`](Self::receive) for every sample and [`draw`](Self::draw) once a frame. Memory
/// stays bounded, even if it is never drawn.
///
/// It need not be in every snapshot:
///
/// | If it is sent | Then |
/// |---|---|
/// | Less often than the others | It gets a longer delay of its own. See [`time`](Self::time) |
/// | Only while it changes | It comes to rest at its last sample. See [`unchanged`](Self::unchanged) |
/// | Only while it is in view | It waits at its last sample, and jumps once when it returns |
#[derive(Clone, Debug)]
pub struct Remote<T: Smoothable, K: Technique = AdaptiveConfig> {
    /// `None` before the first sample.
    known: Option<Known<T, K>>,
    lifetime: Lifetime,
    rejected: Rejected,
}

#[derive(Clone, Debug)]
struct Known<T: Smoothable, K: Technique> {
    keyframes: Keyframes<T>,
    state: K::State<T>,
    /// The newest keyframe's time.
    last_heard: Seconds,
    /// Its own playback time in the last frame in which it was drawn.
    last_drawn: Seconds,
    top_speed: TopSpeed<T>,
    /// A shortcut past `irregular`. Any unusual news clears it, and a frame sets it again once the
    /// entity is back in step.
    is_regular: bool,
    /// Boxed, so that a frame of regular entities reads less memory.
    irregular: Box<Irregular>,
}

impl<T: Smoothable, K: Technique> Default for Remote<T, K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Smoothable, K: Technique> Remote<T, K> {
    /// An entity that waits for its first sample.
    pub fn new() -> Self {
        Self { known: None, lifetime: Lifetime::default(), rejected: Rejected::default() }
    }

    /// Takes a sample, in whatever order it came, after the timeline has observed its snapshot.
    /// Repeats, values that are not finite, and times that the timeline has rejected are ignored.
    #[inline]
    pub fn receive(&mut self, timeline: &Timeline<K>, sample: Sample<T>) {
        if !sample.is_finite() {
            return self.rejected.count(Fault::NotFinite);
        }
        if sample.time > max_believable(timeline, sample.time) {
            return self.rejected.count(Fault::TooFarAhead);
        }
        match &mut self.known {
            Some(known) if sample.time > known.last_heard => known.push(timeline, sample),
            _ => self.receive_first_or_reordered(timeline, sample),
        }
    }

    #[cold]
    fn receive_first_or_reordered(&mut self, timeline: &Timeline<K>, sample: Sample<T>) {
        let max_time = max_believable(timeline, sample.time);
        match &mut self.known {
            // The first sample may be of any age, since the entity may long have been at rest.
            None => self.known = Some(Known::new(timeline, sample)),
            Some(known) if known.last_heard > max_time => {
                // The server's clock has been set back.
                *known = Known::new(timeline, sample);
                self.lifetime = Lifetime::default();
            }
            Some(known) if sample.time <= known.last_heard - MAX_BACKWARD_JUMP => {
                return self.rejected.count(Fault::TooFarBehind);
            }
            Some(known) => known.keyframes.insert(sample),
        }
        self.lifetime.note_sample(sample.time);
    }

    /// Says that at `time` the entity was still as in its last sample. Call it for each snapshot that
    /// leaves the entity out for that reason. The entity then stops and starts exactly.
    ///
    /// Without it, `adaptive` and `extrapolate` run past a stop, and come back within a second.
    pub fn unchanged(&mut self, timeline: &Timeline<K>, time: Seconds) {
        if !time.is_plausible() {
            self.rejected.count(Fault::NotFinite);
        } else if time > max_believable(timeline, time) {
            self.rejected.count(Fault::TooFarAhead);
        } else if let Some(known) = &mut self.known {
            known.rest_until(timeline, time);
        }
    }

    /// Says that the entity ceased to exist at `time`, on the server's clock. Go on drawing it until
    /// its [`presence`](Self::presence) is `Gone`. If it comes back later, give it a new `Remote`.
    pub fn despawn(&mut self, time: Seconds) {
        if !time.is_plausible() {
            return self.rejected.count(Fault::NotFinite);
        }
        self.lifetime.note_despawn(time);
        if let Some(known) = &mut self.known {
            known.is_regular = false;
        }
    }

    /// Where to draw it in the timeline's frame, or `None` before its first sample. A second call in
    /// the same frame gives the same answer.
    ///
    /// Before its first sample's time it stands at that sample, and after its despawn where it ended.
    /// [`presence`](Self::presence) says whether to show it.
    #[inline]
    pub fn draw(&mut self, timeline: &Timeline<K>) -> Option<Drawn<T>> {
        let known = self.known.as_mut()?;
        let Some(frame) = &timeline.frame else {
            return Some(known.keyframes.newest().drawn());
        };
        let is_up_to_date = known.last_heard >= frame.up_to_date_from;
        let is_regular = known.is_regular && is_up_to_date;
        // `snap` and `lerp` keep no time. They follow the newest sample, so gaps mean nothing to them.
        let own_frame = if is_regular || !K::Clock::KEEPS_TIME {
            known.last_drawn = frame.time.playback_time;
            frame.time
        } else {
            known.advance_irregular(&timeline.config, frame, &self.lifetime)
        };
        // The config's type is the technique, so this is the `draw` in that technique's file.
        Some(timeline.config.draw(&mut known.state, &known.keyframes, &own_frame))
    }

    /// Where it is at any `time` on the server's clock: on a straight line between its samples, and
    /// along its velocity for up to a second after them. `None` before its first sample.
    ///
    /// Use it with [`Prediction::time`](super::Prediction::time), for a platform that the player's
    /// own character stands on. Nothing fades here, so a platform that is sent on change needs
    /// [`unchanged`](Self::unchanged), or it jumps back after a stop.
    pub fn draw_at(&self, timeline: &Timeline<K>, time: Seconds) -> Option<Drawn<T>> {
        Some(self.known.as_ref()?.draw_at(timeline, time, &self.lifetime))
    }

    /// The server time that this entity has reached in the timeline's frame. It is the timeline's
    /// [`time`](Timeline::time), or earlier if the entity is sent less often than the others.
    pub fn time(&self, timeline: &Timeline<K>) -> Option<Seconds> {
        let Some(known) = &self.known else { return timeline.time() };
        let frame = timeline.frame.as_ref()?;
        Some(known.own_frame(&timeline.config, frame, &self.lifetime).playback_time)
    }

    /// Whether it exists at that time. It begins at its first sample, and ends at its
    /// [`despawn`](Self::despawn).
    pub fn presence(&self, timeline: &Timeline<K>) -> Presence {
        self.time(timeline).map_or(Presence::NotYet, |time| self.lifetime.presence_at(time))
    }

    /// The two positions that the last [`draw`](Self::draw) was worked out from, for a debug
    /// overlay. `None` before its first sample.
    pub fn known_points(&self) -> Option<KnownPoints<T>> {
        let known = self.known.as_ref()?;
        Some(K::known_points(&known.state, &known.keyframes, known.last_drawn))
    }

    /// The samples that it has ignored as faulty.
    pub fn rejected(&self) -> Rejected {
        self.rejected
    }
}

/// The latest time that news of an entity can have. Before the first snapshot, any `time` will do.
#[inline]
fn max_believable<K: Technique>(timeline: &Timeline<K>, time: Seconds) -> Seconds {
    timeline.newest_server_time().unwrap_or(time) + MAX_FORWARD_JUMP
}

impl<T: Smoothable, K: Technique> Known<T, K> {
    fn new(timeline: &Timeline<K>, first: Sample<T>) -> Self {
        let mut state = K::new_state(&first.into());
        K::on_sample(&mut state, first, timeline.pacing());
        Self {
            keyframes: Keyframes::new(first),
            state,
            last_heard: first.time,
            last_drawn: Seconds::LONG_AGO,
            top_speed: TopSpeed::new(&first),
            is_regular: false,
            irregular: Box::default(),
        }
    }

    /// Stores a sample that is newer than all the others.
    #[inline]
    fn push(&mut self, timeline: &Timeline<K>, sample: Sample<T>) {
        // `snap` and `lerp` would take each sample of an update's path for a snapshot of its own.
        if !K::Clock::KEEPS_TIME && timeline.is_within_path(sample.time) {
            return;
        }
        K::on_sample(&mut self.state, sample, timeline.pacing());

        let is_regular = self.is_regular && timeline.is_one_interval(sample.time - self.last_heard);
        if K::Clock::KEEPS_TIME && !is_regular {
            return self.push_irregular(timeline, sample);
        }
        self.keyframes.push(sample.into());
        self.last_heard = sample.time;
        if sample.velocity.is_none() {
            self.top_speed.note(self.keyframes.newest().velocity);
        }
        self.forget_the_past(timeline, Seconds::ZERO);
    }

    #[inline]
    fn forget_the_past(&mut self, timeline: &Timeline<K>, own_delay: Seconds) {
        // The next frame goes on from the last. An entity that has long been hidden starts afresh.
        let oldest_needed = match timeline.time() {
            Some(time) => self.last_drawn.max(time - own_delay - MAX_CATCH_UP),
            None => self.last_drawn,
        };
        self.keyframes.forget_before(oldest_needed);
    }
}
