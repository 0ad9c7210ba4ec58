//! `Replicas`: the client's half of the library, for everyone but the player's own character.

use super::timeline::Sending;
use super::{
    AnyConfig, ConfigError, Drawn, Presence, Rejected, Remote, Seconds, Smoothable, Technique,
    Timeline, Update, View,
};

/// Every entity that a server tells of. Keep one for each connection.
///
/// Call [`receive`](Self::receive) for every [`Update`], and [`frame`](Self::frame) once a frame.
/// Entities appear, leave and return at the time that is drawn, whatever is lost or reordered.
/// The [module's page](super) has an example.
#[derive(Clone, Debug)]
pub struct Replicas<Id, T: Smoothable> {
    timeline: Timeline<AnyConfig>,
    /// Sorted by id, as an update's are, so that one walk pairs them.
    entities: Vec<(Id, Box<Remote<T, AnyConfig>>)>,
    /// What the last frame gave.
    drawn: Vec<(Id, Drawn<T>)>,
}

impl<Id: Clone + Ord, T: Smoothable> Default for Replicas<Id, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Id: Clone + Ord, T: Smoothable> Replicas<Id, T> {
    /// It draws with `adaptive`. The server's tick and rate come with the updates.
    pub fn new() -> Self {
        Self { timeline: Timeline::default(), entities: Vec::new(), drawn: Vec::new() }
    }

    /// Draws with another technique, or other settings, from the next frame on.
    ///
    /// # Errors
    ///
    /// If the config is impossible. The old one then stays.
    pub fn set_technique(&mut self, config: impl Technique) -> Result<(), ConfigError> {
        self.timeline.config = config.into().check()?;
        Ok(())
    }

    /// Takes an update, in whatever order it came. `arrival` is on the client's clock, and may be
    /// the time of the frame that first sees it.
    pub fn receive(&mut self, update: &Update<Id, T>, arrival: Seconds) {
        if !self.timeline.accepts(update.time, arrival, Some(update.pacing), Sending::Complete) {
            return;
        }
        // An update that has been overtaken may hold an entity that has left since.
        if update.time >= self.timeline.newest().time {
            self.add_newcomers(update);
        }
        let mut paths = update.paths.iter().peekable();
        for (id, entity) in &mut self.entities {
            if let Some(&time) = update.despawns.get(id) {
                entity.despawn(time);
            }
            while paths.next_if(|&(listed, _)| listed < id).is_some() {}
            if let Some((_, path)) = paths.next_if(|&(listed, _)| listed == id) {
                for &sample in path {
                    if let Err(fault) = entity.store(&self.timeline, sample) {
                        self.timeline.rejected.count(fault);
                    }
                }
            } else {
                // Every update that told of its despawn may have been lost.
                entity.despawn(update.time);
            }
            if let Some(track) = entity.current_track(&self.timeline)
                && let Some(&period) = update.periods.get(id)
            {
                // No surprise is sent for it, so it must not be guessed as the others are.
                let pacing = self.timeline.newest().pacing;
                track.send_rate.expect(pacing.wait_for(period) + pacing.trusted_time());
            }
        }
    }

    fn add_newcomers(&mut self, update: &Update<Id, T>) {
        let mut index = 0;
        for id in update.paths.keys() {
            index += self.entities[index..].iter().take_while(|(known, _)| known < id).count();
            if self.entities.get(index).is_none_or(|(known, _)| known != id) {
                self.entities.insert(index, (id.clone(), Box::default()));
            }
        }
        // Any room is made here, so that no frame allocates.
        self.drawn.reserve(self.entities.len().saturating_sub(self.drawn.len()));
    }

    /// Starts the frame at `now` on the client's clock, and gives each entity that exists at the
    /// time that is drawn, in order of id. Call it after that frame's updates.
    pub fn frame(&mut self, now: Seconds) -> &[(Id, Drawn<T>)] {
        self.timeline.advance(now);
        self.draw(|_, _, to| to)
    }

    /// Like [`frame`](Self::frame), but nothing is drawn inside the `level`. So `adaptive` may guess,
    /// and plays with less delay.
    ///
    /// `level(id, from, to)` moves an entity from a known place toward another, and returns where it
    /// stops. In open space that is `|_, _, to| to`.
    pub fn frame_within(
        &mut self,
        now: Seconds,
        level: impl FnMut(&Id, T, T) -> T,
    ) -> &[(Id, Drawn<T>)] {
        self.timeline.advance_in(now, true);
        self.draw(level)
    }

    fn draw(&mut self, mut level: impl FnMut(&Id, T, T) -> T) -> &[(Id, Drawn<T>)] {
        self.drawn.clear();
        let Some(frame) = &self.timeline.frame else { return &[] };
        self.entities.retain_mut(|(id, entity)| {
            let Some(track) = entity.current_track(&self.timeline) else {
                return entity.presence(&self.timeline) != Presence::Gone;
            };
            let drawn = track.draw(frame, |from, to| level(id, from, to));
            let presence = track.keyframes.presence_at(track.last_time);
            if presence == Presence::Present {
                self.drawn.push((id.clone(), drawn));
            }
            presence != Presence::Gone
        });
        &self.drawn
    }

    /// What the last frame gave.
    pub fn drawn(&self) -> &[(Id, Drawn<T>)] {
        &self.drawn
    }

    /// The moments that the last frame showed. Send it with a shot, for
    /// [`Sender::rewind`](super::Sender::rewind).
    pub fn view(&self) -> View<Id> {
        let time = self.timeline.time().unwrap_or_default();
        let times = self.drawn.iter().map(|(id, drawn)| (id.clone(), drawn.time));
        let own_times = times.filter(|&(_, own)| (own - time).abs() > Seconds::ROUNDING);
        View { time, own_times: own_times.collect() }
    }

    /// One entity, for [`draw_at`](Remote::draw_at), its own [`time`](Remote::time) or its
    /// [`known_points`](Remote::known_points).
    pub fn get(&self, id: &Id) -> Option<&Remote<T, AnyConfig>> {
        let index = self.entities.binary_search_by(|(other, _)| other.cmp(id)).ok()?;
        let (_, entity) = &self.entities[index];
        Some(entity)
    }

    /// The connection's clock: the [`time`](Timeline::time) that is drawn, the
    /// [`server_time`](Timeline::server_time) and the [`server_rate`](Timeline::server_rate).
    pub fn timeline(&self) -> &Timeline<AnyConfig> {
        &self.timeline
    }

    /// The updates, samples and times that it has ignored as faulty. Look here first if nothing moves.
    pub fn rejected(&self) -> Rejected {
        self.timeline.rejected()
    }
}
