//! Lag compensation: the server's memory of where an entity was.

use super::track::Track;
use super::{Drawn, Sample, Seconds, Smoothable};

/// How a [`Rewind`] behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RewindConfig {
    /// The farthest back that a client can ask for. The default, 1 s, covers nearly every playable
    /// link. Any longer, and victims are hit well after they have reached cover.
    pub longest: Seconds,
}

impl Default for RewindConfig {
    fn default() -> Self {
        Self { longest: Seconds(1.0) }
    }
}

/// One entity's recent past, of up to 500 ticks. A server keeps one for each thing that can be hit.
///
/// A shooter aims at what it draws, which is the past. It sends that [`Drawn::time`] with the shot,
/// and the server judges the shot against the entity as it was then.
///
/// ```
/// use lerplab::smoothing::{Rewind, Sample, Seconds};
///
/// let mut runner = Rewind::default();
/// for tick in 0..=12 {
///     runner.record(Sample::new(Seconds(0.25) * f64::from(tick), tick as f32));
/// }
/// let place = |time| runner.at(Seconds(time)).unwrap().position;
/// assert_eq!(place(2.625), 10.5);
/// // Whatever a client claims, it gets nothing older than a second, and nothing from the future.
/// assert_eq!([place(0.0), place(99.0), place(f64::NAN)], [8.0, 12.0, 12.0]);
/// ```
#[derive(Clone, Debug)]
pub struct Rewind<T: Smoothable> {
    /// It may be changed at any time.
    pub config: RewindConfig,
    track: Option<Track<T>>,
}

impl<T: Smoothable> Default for Rewind<T> {
    fn default() -> Self {
        Self { config: RewindConfig::default(), track: None }
    }
}

impl<T: Smoothable> Rewind<T> {
    /// Call after every tick. A sample that is not finite is ignored.
    pub fn record(&mut self, sample: Sample<T>) {
        match &mut self.track {
            _ if !sample.is_finite() => {}
            // The server's own clock is trusted, so one that steps back has been set.
            Some(track) if sample.time >= track.newest().time => {
                track.insert(sample);
                track.forget_before(sample.time - self.config.longest);
            }
            _ => self.track = Some(Track::new(sample)),
        }
    }

    /// The entity at `time`, or as near to it as is allowed. `None` before the first record.
    pub fn at(&self, time: Seconds) -> Option<Drawn<T>> {
        let track = self.track.as_ref()?;
        let now = track.newest().time;
        let time = time.min(now).max(now - self.config.longest);
        Some(match track.around(time) {
            (from, Some(to)) => from.toward(to, time),
            (nearest, None) => nearest.held(),
        })
    }
}
