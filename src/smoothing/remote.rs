//! `Remote`: one entity's samples, and its technique's interpolation state.

use super::clock::MAX_CATCH_UP;
use super::clock_reset::{MAX_BACKWARD_JUMP, MAX_FORWARD_JUMP};
use super::keyframes::Keyframes;
use super::{AdaptiveConfig, Drawn, KnownPoints, Sample, Seconds, Smoothable, Technique, Timeline};

/// An entity that the server moves. Keep one for each.
///
/// Call [`receive`](Self::receive) for every sample and [`draw`](Self::draw) once a frame. Memory
/// stays bounded, even if it is never drawn.
#[derive(Clone, Debug)]
pub struct Remote<T: Smoothable, K: Technique = AdaptiveConfig> {
    /// `None` before the first sample.
    known: Option<Known<T, K>>,
}

#[derive(Clone, Debug)]
struct Known<T: Smoothable, K: Technique> {
    keyframes: Keyframes<T>,
    state: K::State<T>,
    /// The playback time of the last frame in which the entity was drawn.
    last_drawn: Seconds,
}

impl<T: Smoothable, K: Technique> Default for Remote<T, K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Smoothable, K: Technique> Remote<T, K> {
    /// An entity that waits for its first sample.
    pub fn new() -> Self {
        Self { known: None }
    }

    /// Takes a sample, in whatever order it came, after the timeline has observed its snapshot.
    /// Repeats, values that are not finite, and times that the timeline has rejected are ignored.
    #[inline]
    pub fn receive(&mut self, timeline: &Timeline<K>, sample: Sample<T>) {
        let max_time = timeline.newest_server_time().unwrap_or(sample.time) + MAX_FORWARD_JUMP;
        if !sample.is_finite() || sample.time > max_time {
            return;
        }
        match &mut self.known {
            Some(known) if known.keyframes.newest().time <= max_time => {
                known.insert(sample, timeline.time());
            }
            // This is the first sample, or the first since the server's clock was set back. It may
            // be of any age, since the entity may long have been at rest.
            _ => self.known = Some(Known::new(sample)),
        }
    }

    /// Where to draw it in the timeline's frame, or `None` before its first sample.
    #[inline]
    pub fn draw(&mut self, timeline: &Timeline<K>) -> Option<Drawn<T>> {
        let known = self.known.as_mut()?;
        let Some(frame) = &timeline.frame else {
            return Some(known.keyframes.newest().drawn());
        };
        known.last_drawn = frame.playback_time;
        // The config's type is the technique, so this is the `draw` in that technique's file.
        Some(timeline.config.draw(&mut known.state, &known.keyframes, frame))
    }

    /// The two positions that the last [`draw`](Self::draw) was worked out from, for a debug
    /// overlay. `None` before its first sample.
    pub fn known_points(&self) -> Option<KnownPoints<T>> {
        let known = self.known.as_ref()?;
        Some(K::known_points(&known.state, &known.keyframes, known.last_drawn))
    }
}

impl<T: Smoothable, K: Technique> Known<T, K> {
    fn new(first: Sample<T>) -> Self {
        Self {
            keyframes: Keyframes::new(first),
            state: K::new_state(&first.into()),
            last_drawn: Seconds::LONG_AGO,
        }
    }

    #[inline]
    fn insert(&mut self, sample: Sample<T>, playback_time: Option<Seconds>) {
        let is_too_old = sample.time <= self.keyframes.newest().time - MAX_BACKWARD_JUMP;
        if is_too_old {
            return;
        }
        self.keyframes.insert(sample);

        // The next frame goes on from the last. An entity that has long been hidden starts afresh.
        let oldest_needed = match playback_time {
            Some(time) => self.last_drawn.max(time - MAX_CATCH_UP),
            None => self.last_drawn,
        };
        self.keyframes.forget_before(oldest_needed);
    }
}
