//! Red: where the server has one's square, as nearly now as a client can know.

use glam::Vec2;

use crate::smoothing::{Buffered, Drawn, Playback, Recent, Seconds, Snapshot, Track};

const WINDOW: Seconds = Seconds(2.0);
/// Red waits as long as nearly every frame has had to, and a little longer. A rare hiccup of the
/// machine should not delay it for seconds.
const COVERAGE: f64 = 0.97;
const HEADROOM: f64 = 1.15;

/// Plays the truth messages by their tick stamps. Drawing the newest one would beat against the
/// display, and red would seem to stutter.
pub struct Truth {
    track: Track,
    /// The welcome came over the simulated link, so this starts with the first truth.
    timing: Option<Timing>,
    path: Buffered,
    pub drawn: Drawn,
}

struct Timing {
    /// Arrival minus stamp, message by message.
    transits: Recent,
    /// `now` minus the newest stamp, frame by frame.
    ages: Recent,
    playback: Playback,
}

impl Truth {
    pub fn new(first: Snapshot) -> Self {
        Self {
            track: Track::new(first),
            timing: None,
            path: Buffered::default(),
            drawn: first.held(),
        }
    }

    pub fn receive(&mut self, arrival: Seconds, snapshot: Snapshot) {
        self.track.insert(snapshot);
        let transit = arrival - snapshot.time;
        let window = || Recent::new(WINDOW, arrival, transit);
        let playback = Playback::new(arrival, snapshot.time);
        let timing = self.timing.get_or_insert_with(|| Timing {
            transits: window(),
            ages: window(),
            playback,
        });
        timing.transits.push(arrival, transit);
    }

    pub fn draw(&mut self, now: Seconds) {
        let Some(Timing { ages, playback, .. }) = &mut self.timing else { return };
        ages.push(now, now - self.track.newest().time);
        let time = playback.follow(now, now - ages.percentile(COVERAGE) * HEADROOM);
        self.drawn = self.path.draw(&self.track, time);
    }

    pub fn newest(&self) -> Vec2 {
        self.track.newest().position
    }

    /// The server's clock at `now`, late by the real network's quickest trip.
    pub fn server_time(&self, now: Seconds) -> Option<Seconds> {
        self.timing.as_ref().map(|timing| now - timing.transits.percentile(0.0))
    }
}
