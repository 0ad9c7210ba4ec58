//! Sending on surprise: the server sends when the client's guess goes wrong.
//!
//! **Idea.** With steady snapshots a client must play a whole interval behind, or it would miss a
//! corner that falls between two. Yet most snapshots say only what it could have guessed. So the
//! server makes the client's guess too, stays silent while that is good, and spends its packets on
//! the corners. The client can then guess most of the time, and play far less behind. This is the
//! dead reckoning of IEEE 1278, with a threshold that sets itself.
//!
//! Each update carries the position of every tick since the last, so the client draws the true
//! path wherever it is not guessing.
//!
//! | Question | Answered in |
//! |---|---|
//! | What does the client guess? | `guess.rs` |
//! | How wrong is that? | `tracked.rs` |
//! | When is an update sent? | `schedule.rs` |
//! | How is the mean rate kept? | `budget.rs` |
//! | How far behind does the client play? | `delay.rs` |
//! | How does the client draw it? | `technique/adaptive/follower.rs` |
//!
//! **Price.** The paths cost bytes, and a lost update is the very one that mattered. All entities
//! share each update, so with many erratic ones there is always a surprise, and little is gained.

mod budget;
mod delay;
mod guess;
mod pacing;
mod persistence;
mod schedule;
mod tracked;

use std::collections::BTreeMap;

use super::rejected::Fault;
use super::{Rejected, Sample, Seconds, Smoothable};
use schedule::Schedule;
use tracked::{EVENT_ERROR, Tracked};

pub(super) use guess::Guesser;
pub use pacing::Pacing;

/// At a lower rate, the silence between two updates would outlast any game's time-out.
const MIN_RATE_HZ: f64 = 0.5;
/// No server ticks faster, so this is as good as no limit.
const MAX_RATE_HZ: f64 = 10_000.0;

/// Decides when a server sends its entities: as soon as a client's guess goes wrong, and seldom
/// while it is right. Clients that see the same entities at the same rate can share one.
///
/// In every tick, [`record`](Self::record) each entity and then call [`end_tick`](Self::end_tick).
/// It has no unit of length and nothing to tune.
///
/// ```
/// use lerplab::smoothing::{AdaptiveConfig, Remote, Sample, Seconds, Sender, Timeline};
///
/// let mut sender = Sender::new(20.0);
/// let mut timeline = Timeline::new(AdaptiveConfig::default());
/// let mut runner = Remote::new();
/// let mut updates = 0;
///
/// for tick in 0..600 {
///     // The server. Its runner goes at 6 metres a second, and turns round every two seconds.
///     let now = Seconds(f64::from(tick) / 60.0);
///     let x = 6.0 * (now.0 % 4.0 - 2.0).abs();
///     sender.record("runner", Sample::new(now, x));
///
///     // The client, on a link with no latency.
///     if let Some(update) = sender.end_tick(now) {
///         updates += 1;
///         timeline.observe_update(update.time, now, update.pacing);
///         for &sample in &update.paths["runner"] {
///             runner.receive(&timeline, sample);
///         }
///     }
///     timeline.advance(now);
///
///     // Steady snapshots would leave it 50 ms behind, which is 30 cm.
///     let drawn = runner.draw(&timeline).unwrap();
///     assert!(tick < 180 || (drawn.position - x).abs() < 0.15);
/// }
/// assert!(updates < 120, "steady snapshots would be 200");
/// ```
#[derive(Clone, Debug)]
pub struct Sender<Id, T: Smoothable> {
    interval: Seconds,
    entities: BTreeMap<Id, Tracked<T>>,
    /// Those that have left since the last update. They stay in `entities` until the next.
    despawns: BTreeMap<Id, Seconds>,
    /// `None` before the first tick.
    schedule: Option<Schedule>,
    rejected: Rejected,
}

/// What to send to the clients. It stands alone, so it may be lost, repeated or reordered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Update<Id, T: Smoothable> {
    /// The tick's instant, on the server's clock.
    pub time: Seconds,
    /// For [`Timeline::observe_update`](super::Timeline::observe_update).
    pub pacing: Pacing,
    /// Each entity's samples since the last update, oldest first. One that is not here has left.
    /// A path is empty if none of its samples was finite.
    pub paths: BTreeMap<Id, Vec<Sample<T>>>,
    /// The entities whose paths end in this update, and the time for
    /// [`Remote::despawn`](super::Remote::despawn).
    pub despawns: BTreeMap<Id, Seconds>,
}

impl<Id: Clone + Ord, T: Smoothable> Sender<Id, T> {
    /// It sends at most this many updates a second on average, and at least half as many. A rate
    /// below 0.5 counts as 0.5.
    pub fn new(mean_rate_hz: f64) -> Self {
        let rate_hz = if mean_rate_hz > MIN_RATE_HZ { mean_rate_hz } else { MIN_RATE_HZ };
        Self {
            interval: Seconds(rate_hz.min(MAX_RATE_HZ).recip()),
            entities: BTreeMap::new(),
            despawns: BTreeMap::new(),
            schedule: None,
            rejected: Rejected::default(),
        }
    }

    /// Call once for each entity in every tick, with the tick's time in the sample. An entity that
    /// is not recorded in a tick has left. A second sample of the same time is ignored, and so is
    /// one that is not finite.
    ///
    /// A velocity is optional. It gives the client a better guess at a spawn and after a loss.
    pub fn record(&mut self, id: Id, sample: Sample<T>) {
        if self.despawns.remove(&id).is_some() {
            // It is back before its despawn was sent, so its path starts afresh.
            self.entities.remove(&id);
        }
        if let Some(entity) = self.entities.get_mut(&id) {
            entity.is_present = true;
        }
        if !sample.is_finite() {
            return self.rejected.count(Fault::NotFinite);
        }
        self.entities
            .entry(id)
            .and_modify(|entity| entity.record(sample))
            .or_insert_with(|| Tracked::new(sample));
    }

    /// Call after the records of the tick at `now`. Returns an update, if it is time to send one.
    pub fn end_tick(&mut self, now: Seconds) -> Option<Update<Id, T>> {
        if !now.is_plausible() {
            self.rejected.count(Fault::NotFinite);
            return None;
        }
        let is_paused = self.schedule.as_ref().map(Schedule::last_tick) == Some(now);
        if is_paused {
            return None;
        }
        self.note_despawns(now);
        let error = self.worst_error();

        let pacing = match &mut self.schedule {
            Some(schedule) if now > schedule.last_tick() => schedule.on_tick(now, error)?,
            // This is the first tick, or the server's clock has been set back.
            schedule => schedule.insert(Schedule::new(self.interval, now)).first_pacing(),
        };
        Some(self.take_update(now, pacing))
    }

    /// The samples and times that it has ignored as faulty.
    pub fn rejected(&self) -> Rejected {
        self.rejected
    }

    fn note_despawns(&mut self, now: Seconds) {
        for (id, entity) in &mut self.entities {
            if !entity.is_present {
                self.despawns.entry(id.clone()).or_insert(now);
            }
            entity.is_present = false;
        }
    }

    /// All entities share each update, so the one that is most wrong decides.
    fn worst_error(&self) -> f64 {
        let of_despawns = if self.despawns.is_empty() { 0.0 } else { EVENT_ERROR };
        self.entities.values().map(|entity| entity.error(self.interval)).fold(of_despawns, f64::max)
    }

    fn take_update(&mut self, time: Seconds, pacing: Pacing) -> Update<Id, T> {
        let mut paths = BTreeMap::new();
        for (id, entity) in &mut self.entities {
            paths.insert(id.clone(), entity.take_path());
        }
        let despawns = std::mem::take(&mut self.despawns);
        self.entities.retain(|id, _| !despawns.contains_key(id));
        Update { time, pacing, paths, despawns }
    }
}
