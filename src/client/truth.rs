//! Red: where the server has a square, as nearly now as a client can know.

use super::Look;
use crate::smoothing::{BufferedConfig, Recent, Remote, Seconds, Timeline};
use crate::world::{EntityId, Pose, Stamped, TICK};

const WINDOW: Seconds = Seconds(2.0);
/// Red waits as long as nearly every frame has had to, and a little longer. A rare hiccup of the
/// machine should not delay it for seconds.
const COVERAGE: f64 = 0.97;
const HEADROOM: f64 = 1.15;

pub struct Red {
    id: EntityId,
    remote: Remote<Pose, BufferedConfig>,
    pub newest: Stamped,
    pub drawn: Look,
}

/// Plays the truth messages by their tick stamps. Drawing the newest one would beat against the
/// display, and red would seem to stutter.
pub struct Truth {
    timeline: Timeline<BufferedConfig>,
    /// Arrival minus stamp for each message, and `now` minus the newest stamp for each frame. The
    /// welcome came over the simulated link, so these start with the first truth.
    transits_and_ages: Option<[Recent; 2]>,
    pub own: Red,
    watched: Option<Red>,
}

impl Red {
    fn new(id: EntityId, first: Stamped) -> Self {
        Self { id, remote: Remote::new(), newest: first, drawn: Look::from(first) }
    }
}

impl Truth {
    pub fn new(id: EntityId, first: Stamped) -> Self {
        let mut timeline = Timeline::new(BufferedConfig::default());
        timeline.interval = Some(TICK);
        Self { timeline, transits_and_ages: None, own: Red::new(id, first), watched: None }
    }

    pub fn receive(&mut self, arrival: Seconds, id: EntityId, stamped: Stamped) {
        let red = if id == self.own.id {
            let transit = arrival - stamped.time;
            let start = || [(); 2].map(|()| Recent::new(WINDOW, arrival, transit));
            self.transits_and_ages.get_or_insert_with(start)[0].push(arrival, transit);
            self.timeline.observe(stamped.time, arrival);
            &mut self.own
        } else {
            self.watched.take_if(|red| red.id != id || stamped.time - red.newest.time > WINDOW);
            self.watched.get_or_insert_with(|| Red::new(id, stamped))
        };
        red.remote.receive(&self.timeline, stamped.sample());
        if stamped.time > red.newest.time {
            red.newest = stamped;
        }
    }

    pub fn draw(&mut self, now: Seconds) {
        let Some([transits, ages]) = &mut self.transits_and_ages else { return };
        ages.push(now, now - self.own.newest.time);
        self.timeline.config.buffer = (ages.percentile(COVERAGE) - transits.median()) * HEADROOM;
        self.timeline.advance(now);
        for red in self.watched.iter_mut().chain([&mut self.own]) {
            red.drawn = red.remote.draw(&self.timeline).map_or(red.drawn, Look::from);
        }
    }

    /// One's own square, or the watched one for as long as the server tells of it.
    pub fn of(&self, id: EntityId) -> Option<&Red> {
        let is_current = |red: &&Red| red.id == id && red.newest.time >= self.own.newest.time;
        self.watched.iter().chain([&self.own]).find(is_current)
    }

    /// The server's clock at `now`, late by the real network's quickest trip.
    pub fn server_time(&self, now: Seconds) -> Option<Seconds> {
        self.transits_and_ages.as_ref().map(|[transits, _]| now - transits.percentile(0.0))
    }
}
