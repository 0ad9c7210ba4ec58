//! Blue: the smoothing state of one entity.

use super::clocks::FrameTimes;
use super::{Mode, PerMode};
use crate::smoothing::{
    Adaptive, Buffered, Drawn, Fade, Lerp, Seconds, Snapshot, Track, extrapolate, snap,
};
use crate::world::{SPEED, onto_field};

/// Under the squares' own speed, so a change of mode never moves one backward.
const HANDOVER_SPEED: f32 = SPEED / 2.0;
/// How much of the past the wobble meter and the markers look at.
const HINDSIGHT: Seconds = Seconds(1.5);

/// Every mode runs all the time, on the same snapshots. That gives lanes and comparisons for
/// free, and a change of mode finds the new one warm.
pub struct Entity {
    pub track: Track,
    lerp: Lerp,
    buffered: Buffered,
    adaptive: Adaptive,
    pub drawn: PerMode<Drawn>,
    /// The chosen mode's result, eased over from the mode chosen before.
    pub shown: Drawn,
    handover: Fade,
}

impl Entity {
    pub fn new(now: Seconds, first: Snapshot) -> Self {
        Self {
            track: Track::new(first),
            lerp: Lerp::new(first, now),
            buffered: Buffered::default(),
            adaptive: Adaptive::new(first),
            drawn: PerMode::from_fn(|_| first.held()),
            shown: first.held(),
            handover: Fade::default(),
        }
    }

    pub fn receive(&mut self, now: Seconds, snapshot: Snapshot) {
        self.track.insert(snapshot);
        self.lerp.receive(snapshot, now);
    }

    /// Call before `draw` in the frame in which the mode changes.
    pub fn hand_over_to(&mut self, mode: Mode) {
        if self.drawn[mode].teleports == self.shown.teleports {
            self.handover.offset = self.shown.position - self.drawn[mode].position;
        }
    }

    /// `predicted` is given for one's own square. Everyone else is `adaptive` in that mode.
    pub fn draw(
        &mut self,
        frame: Seconds,
        times: FrameTimes,
        mode: Mode,
        predicted: Option<Drawn>,
    ) {
        let adaptive = self.adaptive.draw(&self.track, times.adaptive);
        self.drawn = PerMode::from_fn(|mode| {
            let mut drawn = match mode {
                Mode::Snap => snap(&self.track),
                Mode::Lerp => self.lerp.draw(frame),
                Mode::Buffered => self.buffered.draw(&self.track, times.buffered),
                Mode::Extrapolate => extrapolate(&self.track, times.present),
                Mode::Adaptive => adaptive,
                Mode::Predict => predicted.unwrap_or(adaptive),
            };
            drawn.position = onto_field(drawn.position);
            drawn
        });

        self.track.forget_before(times.buffered.min(times.adaptive) - HINDSIGHT);

        if self.drawn[mode].teleports != self.shown.teleports {
            self.handover = Fade::default();
        }
        self.handover.shrink(frame, HANDOVER_SPEED);
        self.shown = self.drawn[mode];
        self.shown.position = onto_field(self.shown.position + self.handover.offset);
    }
}
