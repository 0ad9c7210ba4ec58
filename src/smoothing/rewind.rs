//! Lag compensation: the server's memory of where an entity was.
//!
//! **Idea.** A shooter aims at what it draws, which is the past. So the server keeps each entity's
//! recent positions, and judges a shot against the moment that the shooter was drawing.
//!
//! **Formula.** P = (1 − t) P1 + t P2, between the two ticks around that moment.
//!
//! **Price.** A victim can be hit after it has reached cover on its own screen.

use super::builders::builders;
use super::keyframes::{Approach, Keyframes};
use super::rejected::Fault;
use super::{Drawn, Presence, Rejected, Sample, Seconds, Smoothable};

/// The moments that one frame of a client showed. [`Replicas::view`](super::Replicas::view) gives
/// it, a shot carries it, and [`Sender::rewind`](super::Sender::rewind) takes it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct View<Id> {
    /// The server time at which most entities were drawn.
    pub time: Seconds,
    /// The entities that were drawn at another, such as those that are seldom sent, in order of id.
    pub own_times: Vec<(Id, Seconds)>,
}

impl<Id: Ord> View<Id> {
    /// The server time at which an entity was drawn.
    pub fn time_of(&self, id: &Id) -> Seconds {
        let found = self.own_times.binary_search_by_key(&id, |(own, _)| own);
        found.map_or(self.time, |index| self.own_times[index].1)
    }
}

/// How a [`Rewind`] behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RewindConfig {
    /// The farthest back that a client can ask for. The default, 1 s, covers nearly every playable
    /// link. Any longer, and victims are hit well after they have reached cover.
    pub longest: Seconds,
}

builders!(RewindConfig { with_longest(longest: Seconds) });

impl Default for RewindConfig {
    fn default() -> Self {
        Self { longest: Seconds(1.0) }
    }
}

/// One entity's recent past, of up to 500 ticks. A [`Sender`](super::Sender) keeps one for each
/// entity, and so does a server with messages of its own.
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
/// let position = |time| runner.seen_at(Seconds(time)).unwrap().position;
/// assert_eq!(position(2.625), 10.5);
/// // Whatever a client claims, it gets nothing older than a second, and nothing from the future.
/// assert_eq!([position(0.0), position(99.0)], [8.0, 12.0]);
/// // Before its first record there was nothing to hit.
/// assert_eq!(runner.seen_at(Seconds(-0.1)), None);
/// // `at` always gives the nearest record, even for a time that is no number.
/// assert_eq!(runner.at(Seconds(f64::NAN)).unwrap().position, 12.0);
/// ```
#[derive(Clone, Debug)]
pub struct Rewind<T: Smoothable> {
    /// It may be changed at any time. An impossible one is counted as rejected, and
    /// gives way to the default.
    pub config: RewindConfig,
    history: Option<Keyframes<T>>,
    rejected: Rejected,
}

impl<T: Smoothable> Default for Rewind<T> {
    fn default() -> Self {
        Self::new(RewindConfig::default())
    }
}

impl<T: Smoothable> Rewind<T> {
    /// An entity with no past yet.
    pub fn new(config: RewindConfig) -> Self {
        Self { config, history: None, rejected: Rejected::default() }
    }

    /// Call after every tick. A sample that is not finite is ignored.
    pub fn record(&mut self, sample: Sample<T>) {
        self.rejected.check(&[self.config.longest], &mut self.config);
        if !sample.is_finite() {
            self.rejected.count(Fault::NotFinite);
            return;
        }
        match &mut self.history {
            Some(history) if sample.time > history.newest().time => {
                history.push(sample, Approach::Moved);
                history.forget_before(sample.time - self.config.longest);
            }
            Some(history) if sample.time == history.newest().time => {}
            // This is the first sample, or the server's own clock has been set back.
            _ => self.history = Some(Keyframes::new(sample)),
        }
    }

    /// Says that the entity ceased to exist at `time`. Shooters still see it for a moment, so keep
    /// it for [`longest`](RewindConfig::longest) more. A later record begins a new life.
    pub fn despawn(&mut self, time: Seconds) {
        if let Some(history) = &mut self.history {
            history.despawn(time);
        }
    }

    /// The entity as a shooter saw it who drew `time`, or as near to that as is allowed. `None` if it
    /// did not exist then, so that the shot misses.
    pub fn seen_at(&self, time: Seconds) -> Option<Drawn<T>> {
        let history = self.history.as_ref()?;
        let is_present = history.presence_at(time) == Presence::Present;
        if is_present { self.at(time) } else { None }
    }

    /// Like [`seen_at`](Self::seen_at), but outside the entity's life it gives the nearest record.
    /// `None` only while nothing has been recorded.
    pub fn at(&self, time: Seconds) -> Option<Drawn<T>> {
        let history = self.history.as_ref()?;
        let now = history.newest().time;
        let allowed_time = time.min(now).max(now - self.config.longest);
        Some(history.lerp_at(allowed_time))
    }

    /// The samples and configs that it has ignored as faulty.
    pub fn rejected(&self) -> Rejected {
        self.rejected
    }
}
