//! `Sender`: the server's half of the library. It decides when to send, makes the updates, and
//! remembers the past for shots.
//!
//! | Question | Answered in |
//! |---|---|
//! | What does an update hold of one entity? | `tracked.rs` |
//! | When is one sent steadily? | `is_due`, below |
//! | When is one sent on surprise? | `surprise/mod.rs` |

mod surprise;
mod tracked;

use std::collections::BTreeMap;

use super::rejected::Fault;
use super::{
    ConfigError, Drawn, InputQueue, InputQueueConfig, Pacing, Rejected, RewindConfig, Sample,
    Seconds, Smoothable, Update, View,
};
use surprise::{EVENT_ERROR, Schedule};
use tracked::Tracked;

/// At a lower rate, the silence between two updates would outlast any game's time-out.
const MIN_RATE_HZ: f64 = 0.5;
/// No server ticks faster, so this is as good as no limit.
const MAX_RATE_HZ: f64 = 10_000.0;
/// That of the first update on surprise, in intervals. It is near the later ones, so that clients
/// need not drift far.
const FIRST_DELAY: f64 = 0.75;

/// Turns a server's entities into [`Update`]s. Clients that see the same entities at the same rate
/// can share one.
///
/// In every tick, [`record`](Self::record) each entity and then call [`end_tick`](Self::end_tick).
/// The [module's page](super) has an example.
#[derive(Clone, Debug)]
pub struct Sender<Id, T: Smoothable> {
    /// How far back a shot may reach. It reaches further for an entity that is seldom sent, by twice
    /// that entity's own delay.
    pub rewind: RewindConfig,
    /// One over the mean rate.
    mean_interval: Seconds,
    /// That of the last update.
    pacing: Pacing,
    entities: BTreeMap<Id, Tracked<T>>,
    last_tick: Option<Seconds>,
    /// In steady sending, when the next update is due.
    next_due: Seconds,
    /// On surprise, what decides.
    schedule: Schedule,
    rejected: Rejected,
}

impl<Id: Clone + Ord, T: Smoothable> Sender<Id, T> {
    /// It sends `rate_hz` updates a second, as evenly as ticks of this length allow.
    ///
    /// # Errors
    ///
    /// If the rate is below 0.5, or above that of the ticks.
    pub fn steady(tick: Seconds, rate_hz: f64) -> Result<Self, ConfigError> {
        let sender = Self::on_surprise(tick, rate_hz)?;
        // Updates leave on ticks, so a client must be ready for the longer of two gaps.
        let ticks = ((sender.mean_interval - tick / 100.0) / tick).ceil();
        Ok(Self { pacing: Pacing::steady(tick * ticks).with_tick(tick), ..sender })
    }

    /// It sends as soon as a client's guess goes wrong, and seldom while it is right. On average that
    /// is at most `mean_rate_hz` updates a second, and at least half as many. Each has samples only
    /// of the entities whose guess is going wrong, or whose news is old.
    ///
    /// Its clients guess, so give them the level: see [`frame_within`](super::Replicas::frame_within).
    ///
    /// # Errors
    ///
    /// If the rate is below 0.5, or above that of the ticks.
    pub fn on_surprise(tick: Seconds, mean_rate_hz: f64) -> Result<Self, ConfigError> {
        let tick_hz = Seconds(1.0) / tick;
        let is_tick_possible = (MIN_RATE_HZ..=MAX_RATE_HZ).contains(&tick_hz);
        ConfigError::unless(is_tick_possible, "the tick must be from 0.0001 to 2 seconds")?;
        // The margin allows for a tick that has been rounded.
        let is_rate_possible = (MIN_RATE_HZ..=tick_hz * 1.01).contains(&mean_rate_hz);
        ConfigError::unless(is_rate_possible, "the rate must be from 0.5 Hz to one update a tick")?;
        let mut sender = Self::new(mean_rate_hz);
        sender.pacing.tick = Some(tick);
        Ok(sender)
    }

    /// Like [`on_surprise`](Self::on_surprise), for a server whose ticks vary in length. Its paths
    /// are not packed. An impossible rate is counted as [`rejected`](Self::rejected), and the nearest
    /// possible one is used.
    pub fn new(mean_rate_hz: f64) -> Self {
        let rate_hz =
            if mean_rate_hz > MIN_RATE_HZ { mean_rate_hz.min(MAX_RATE_HZ) } else { MIN_RATE_HZ };
        let mut rejected = Rejected::default();
        if rate_hz != mean_rate_hz {
            rejected.count(Fault::ImpossibleConfig);
        }
        let interval = Seconds(rate_hz.recip());
        Self {
            rewind: RewindConfig::default(),
            mean_interval: interval,
            pacing: Pacing::new(interval, interval * FIRST_DELAY),
            entities: BTreeMap::new(),
            last_tick: None,
            next_due: Seconds::LONG_AGO,
            schedule: Schedule::default(),
            rejected,
        }
    }

    /// Call once for each entity in every tick, with the tick's time in the sample. An entity that
    /// is not recorded in a tick has left. A second sample of the same time is ignored, and so is
    /// one that is not finite.
    ///
    /// A velocity is optional. It makes curves and guesses better.
    pub fn record(&mut self, id: Id, sample: Sample<T>) {
        self.record_seldom(id, sample, 1);
    }

    /// Like [`record`](Self::record), for an entity that needs sending only in one update of every
    /// `period`, such as a far one. Clients draw it evenly, with a longer delay of its own. It is left
    /// out for 3 s at most, and a longer period begins 1.5 s after it is first given.
    pub fn record_seldom(&mut self, id: Id, sample: Sample<T>, period: u16) {
        self.rejected.check(&[self.rewind.longest], &mut self.rewind);
        let entity = self.entities.entry(id).or_insert_with(Tracked::new);
        entity.note_presence(period, self.rewind, &self.pacing);
        if let Err(fault) = entity.record(sample, &self.pacing) {
            self.rejected.count(fault);
        }
    }

    /// Call after the records of the tick at `now`. Returns an update, if it is time to send one.
    pub fn end_tick(&mut self, now: Seconds) -> Option<Update<Id, T>> {
        if !now.is_plausible() {
            self.rejected.count(Fault::NotFinite);
            return None;
        }
        let elapsed = now - self.last_tick.replace(now).unwrap_or(Seconds::LONG_AGO);
        let is_paused = elapsed == Seconds::ZERO;
        if is_paused {
            return None;
        }
        self.entities.retain(|_, entity| entity.end_tick(now));
        if !self.is_due(now, elapsed) {
            return None;
        }

        let mut update = Update::new(now, self.pacing);
        for (id, entity) in &mut self.entities {
            if let Some(path) = entity.take_path(now, &self.pacing) {
                if entity.period > 1 && !path.is_empty() {
                    update.periods.insert(id.clone(), entity.period);
                }
                update.paths.insert(id.clone(), path);
            }
            if let Some(time) = entity.recent_despawn(now) {
                update.despawns.insert(id.clone(), time);
            }
        }
        Some(update)
    }

    /// Whether to send in the tick at `now`, which is `elapsed` after the one before.
    fn is_due(&mut self, now: Seconds, elapsed: Seconds) -> bool {
        if self.pacing.on_surprise {
            // All entities share each update, so the one that is most wrong decides when it leaves.
            let mut error: f64 = 0.0;
            let mut surprise: f64 = 0.0;
            for entity in self.entities.values() {
                if entity.has_event {
                    surprise = surprise.max(EVENT_ERROR);
                } else if let Some(monitor) = entity.active_monitor() {
                    error = error.max(monitor.error());
                    surprise = surprise.max(monitor.surprise);
                }
            }
            return self.schedule.on_tick(elapsed, error, surprise, &mut self.pacing);
        }
        let overdue = now - self.next_due;
        // It is not in the first tick, or after the server's clock has been set.
        let is_on_schedule = overdue.abs() < self.mean_interval * 1.5;
        // The margin is half a tick, so that the nearest tick sends.
        let is_due = !is_on_schedule || overdue + elapsed / 2.0 > Seconds::ROUNDING;
        if is_due {
            self.next_due = if is_on_schedule { self.next_due } else { now } + self.mean_interval;
        }
        is_due
    }

    /// The entities as a shooter saw them, each at the time that it was drawn at, or as near to that
    /// as is allowed. One that did not exist then is left out.
    pub fn rewind<'a>(&'a self, view: &'a View<Id>) -> impl Iterator<Item = (Id, Drawn<T>)> + 'a {
        self.entities.iter().filter_map(|(id, entity)| {
            Some((id.clone(), entity.history.seen_at(view.time_of(id))?))
        })
    }

    /// A queue for one client's inputs, set to this sender's tick.
    pub fn input_queue<I>(&self) -> InputQueue<I> {
        let config = InputQueueConfig::default();
        InputQueue::new(config.with_tick(self.pacing.tick.unwrap_or(config.tick)))
    }

    /// The samples, times and settings that it has ignored as faulty.
    pub fn rejected(&self) -> Rejected {
        self.rejected
    }
}
