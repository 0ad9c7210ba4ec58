//! The object for each entity.

use super::clock::JUMP_BEYOND;
use super::doubt::{MOST_LEAP, MOST_RELAPSE};
use super::track::Track;
use super::{AdaptiveConfig, Drawn, Sample, Seconds, Smoothable, Technique, Timeline};

/// An entity that the server moves. Keep one for each.
///
/// Call [`receive`](Self::receive) for every sample and [`draw`](Self::draw) once a frame. Memory
/// stays bounded, even if it is never drawn.
#[derive(Clone, Debug)]
pub struct Remote<T: Smoothable, K: Technique = AdaptiveConfig> {
    known: Option<(Track<T>, K::Memory<T>)>,
    /// The server time of its last frame.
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
        Self { known: None, last_drawn: Seconds(f64::MIN) }
    }

    /// Takes a sample, in whatever order it came, after the timeline has observed its snapshot.
    /// Repeats, values that are not finite, and times that the timeline doubts are ignored.
    #[inline]
    pub fn receive(&mut self, timeline: &Timeline<K>, sample: Sample<T>) {
        let latest = timeline.newest().unwrap_or(sample.time) + MOST_LEAP;
        if !sample.is_finite() || sample.time > latest {
            return;
        }
        match &mut self.known {
            Some((track, _)) if track.newest().time <= latest => {
                // The first sample may be of any age, for an entity that has long been at rest.
                if sample.time > track.newest().time - MOST_RELAPSE {
                    track.insert(sample);
                    let playing = timeline.time().unwrap_or(self.last_drawn);
                    track.forget_before(self.last_drawn.max(playing - JUMP_BEYOND));
                }
            }
            // Either nothing is known, or the server's clock has been set back since.
            _ => {
                let known = Some((Track::new(sample), K::remember(&sample.into())));
                *self = Self { known, ..Self::new() };
            }
        }
    }

    /// Where to draw it in the timeline's frame, or `None` before its first sample.
    #[inline]
    pub fn draw(&mut self, timeline: &Timeline<K>) -> Option<Drawn<T>> {
        let (track, memory) = self.known.as_mut()?;
        let Some(frame) = &timeline.frame else { return Some(track.newest().held()) };
        self.last_drawn = frame.time;
        Some(timeline.config.draw(memory, track, frame))
    }
}
