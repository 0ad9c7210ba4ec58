//! Lag compensation: the server's memory of where an entity was.
//!
//! **Idea.** A shooter aims at what it draws, which is the past. So the server keeps each entity's
//! recent positions, and judges a shot against the moment that the shooter was drawing.
//!
//! **Formula.** P = (1 − t) P1 + t P2, between the two ticks around that moment.
//!
//! **Price.** A victim can be hit after it has reached cover on its own screen.

use super::keyframes::{Keyframes, Segment};
use super::{Drawn, Sample, Seconds, Smoothable};

/// How a [`Rewind`] behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RewindConfig {
    /// The farthest back that a client can ask for. The default, 1 s, covers nearly every playable
    /// link. Any longer, and victims are hit well after they have reached cover.
    pub longest: Seconds,
}

impl RewindConfig {
    /// Sets [`longest`](Self::longest).
    #[must_use]
    pub const fn with_longest(self, longest: Seconds) -> Self {
        Self { longest }
    }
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
/// let position = |time| runner.at(Seconds(time)).unwrap().position;
/// assert_eq!(position(2.625), 10.5);
/// // Whatever a client claims, it gets nothing older than a second, and nothing from the future.
/// assert_eq!([position(0.0), position(99.0), position(f64::NAN)], [8.0, 12.0, 12.0]);
/// ```
#[derive(Clone, Debug)]
pub struct Rewind<T: Smoothable> {
    /// It may be changed at any time.
    pub config: RewindConfig,
    history: Option<Keyframes<T>>,
}

impl<T: Smoothable> Default for Rewind<T> {
    fn default() -> Self {
        Self { config: RewindConfig::default(), history: None }
    }
}

impl<T: Smoothable> Rewind<T> {
    /// Call after every tick. A sample that is not finite is ignored.
    pub fn record(&mut self, sample: Sample<T>) {
        if !sample.is_finite() {
            return;
        }
        match &mut self.history {
            Some(history) if sample.time >= history.newest().time => {
                history.insert(sample);
                history.forget_before(sample.time - self.config.longest);
            }
            // This is the first sample, or the server's own clock has been set back.
            _ => self.history = Some(Keyframes::new(sample)),
        }
    }

    /// The entity at `time`, or as near to it as is allowed. `None` before the first record.
    pub fn at(&self, time: Seconds) -> Option<Drawn<T>> {
        let history = self.history.as_ref()?;
        let now = history.newest().time;
        let allowed_time = time.min(now).max(now - self.config.longest);
        Some(match history.around(allowed_time) {
            (&p1, Some(&p2)) => Segment { p1, p2 }.lerp_at(allowed_time),
            (nearest, None) => nearest.drawn(),
        })
    }
}
