//! The playback clocks that all entities share.

use super::Mode;
use crate::smoothing::{AdaptiveClock, BufferedClock, Seconds};

/// The server time that each clock gives for one frame.
#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    pub buffered: Seconds,
    pub present: Seconds,
    pub adaptive: Seconds,
}

/// How a mode that buffers is doing.
#[derive(Clone, Copy, Debug)]
pub struct BufferState {
    /// The newest snapshot's time minus the playback time. Negative when starved.
    pub depth: Seconds,
    pub rate: f64,
}

pub struct Clocks {
    buffered: BufferedClock,
    present: BufferedClock,
    adaptive: AdaptiveClock,
    newest: Seconds,
    pub times: FrameTimes,
}

impl Clocks {
    pub fn new(server_time: Seconds, arrival: Seconds, interval: Seconds) -> Self {
        Self {
            buffered: BufferedClock::new(server_time, arrival),
            present: BufferedClock::new(server_time, arrival),
            adaptive: AdaptiveClock::new(server_time, arrival, interval),
            newest: server_time,
            times: FrameTimes::default(),
        }
    }

    pub fn observe(&mut self, server_time: Seconds, arrival: Seconds, interval: Seconds) {
        self.buffered.observe(server_time, arrival);
        self.present.observe(server_time, arrival);
        self.adaptive.observe(server_time, arrival, interval);
        self.newest = self.newest.max(server_time);
    }

    pub fn advance(&mut self, now: Seconds, buffer: Seconds, round_trip: Seconds) {
        self.times = FrameTimes {
            buffered: self.buffered.advance(now, buffer),
            present: self.present.advance(now, -round_trip * 0.5),
            adaptive: self.adaptive.advance(now),
        };
    }

    pub fn buffer_state(&self, mode: Mode) -> Option<BufferState> {
        let (time, rate) = match mode {
            Mode::Snap | Mode::Lerp | Mode::Extrapolate => return None,
            Mode::Buffered => (self.times.buffered, self.buffered.rate()),
            Mode::Adaptive | Mode::Predict => (self.times.adaptive, self.adaptive.rate()),
        };
        Some(BufferState { depth: self.newest - time, rate })
    }

    /// The median of (arrival − server time).
    pub fn usual_transit(&self) -> Seconds {
        self.buffered.usual_transit()
    }
}
