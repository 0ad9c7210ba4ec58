//! Red: where the server has one's square, as nearly now as a client can know.

use glam::Vec2;

use crate::smoothing::{Buffered, Drawn, Playback, Recent, Seconds, Snapshot, Track};

const WINDOW: Seconds = Seconds(2.0);
/// The share of frames that should find their tick already here.
const COVERAGE: f64 = 0.97;

/// Plays the truth messages by their tick stamps. Drawing the newest one would beat against the
/// display, and red would seem to stutter.
pub struct Truth {
    track: Track,
    /// `now` minus the newest stamp, frame by frame, and the clock that follows it.
    timing: Option<(Recent, Playback)>,
    path: Buffered,
    pub drawn: Drawn,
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

    pub fn receive(&mut self, now: Seconds, snapshot: Snapshot) {
        self.track.insert(snapshot);
        let newest = self.track.newest().time;
        // The welcome came over the simulated link, so the timing starts from the first truth.
        self.timing.get_or_insert_with(|| {
            (Recent::new(WINDOW, now, now - newest), Playback::new(now, newest))
        });
    }

    pub fn draw(&mut self, now: Seconds) {
        let Some((ages, playback)) = &mut self.timing else { return };
        ages.push(now, now - self.track.newest().time);
        let time = playback.follow(now, now - ages.percentile(COVERAGE));
        self.drawn = self.path.draw(&self.track, time);
    }

    pub fn newest(&self) -> Vec2 {
        self.track.newest().position
    }

    /// The server time that red stands for.
    pub fn time(&self) -> Option<Seconds> {
        self.timing.as_ref().map(|(_, playback)| playback.time())
    }
}
