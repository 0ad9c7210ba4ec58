//! Red: where the server has a square, as nearly now as a client can know.
//!
//! A real game has no such thing. For comparison alone, the server sends the true position in every
//! tick, in `Truth` messages that skip the simulated link.
//!
//! Ticks and frames are not in step, so red would stutter if it showed the newest message. It is
//! interpolated instead, with the shortest buffer that this machine's timing allows.

use super::RenderState;
use crate::smoothing::{BufferedConfig, Remote, Seconds, SlidingWindow, Timeline};
use crate::world::{EntityId, Pose, TICK, TimedBody};

const TIMING_WINDOW: Seconds = Seconds(2.0);
/// The buffer covers this fraction of frames. A rare hitch should not delay red for seconds.
const COVERAGE: f64 = 0.97;
/// The buffer is this much longer than those frames needed.
const HEADROOM: f64 = 1.15;
/// A message that is later than this tells of a server that stood still, which no buffer can hide.
const MAX_HITCH: Seconds = Seconds(0.1);
/// After a gap this long, a watched entity starts afresh instead of sliding from where it was.
const MAX_GAP: Seconds = Seconds(2.0);

pub struct RedSquare {
    id: EntityId,
    remote: Remote<Pose, BufferedConfig>,
    pub newest: TimedBody,
    pub drawn: RenderState,
}

pub struct RedSquares {
    timeline: Timeline<BufferedConfig>,
    /// `None` until the first `Truth`. The welcome is no guide, as it crossed the simulated link.
    timing: Option<TruthTiming>,
    pub own: RedSquare,
    /// The watched entity, if that is not one's own.
    other: Option<RedSquare>,
}

struct TruthTiming {
    /// For each message, its arrival minus its server time.
    transit_times: SlidingWindow,
    /// For each frame, its time minus the newest message's server time.
    ages: SlidingWindow,
}

impl RedSquares {
    pub fn new(own_id: EntityId, first: TimedBody) -> Self {
        let timeline =
            Timeline::new(BufferedConfig::default()).with_interval(TICK).with_always_sends(true);
        Self { timeline, timing: None, own: RedSquare::new(own_id, first), other: None }
    }

    pub fn receive(&mut self, arrival: Seconds, id: EntityId, state: TimedBody) {
        if id == self.own.id {
            // Every message has one's own square, so that is where the clock hears of it.
            self.observe(arrival, state.time);
            self.own.receive(&self.timeline, state);
            return;
        }
        let is_stale = |red: &RedSquare| red.id != id || state.time - red.newest.time > MAX_GAP;
        if self.other.as_ref().is_some_and(is_stale) {
            self.other = None;
        }
        let red = self.other.get_or_insert_with(|| RedSquare::new(id, state));
        red.receive(&self.timeline, state);
    }

    fn observe(&mut self, arrival: Seconds, server_time: Seconds) {
        let transit_time = arrival - server_time;
        let timing = self.timing.get_or_insert_with(|| TruthTiming {
            transit_times: SlidingWindow::new(TIMING_WINDOW, arrival, transit_time),
            ages: SlidingWindow::new(TIMING_WINDOW, arrival, transit_time),
        });
        timing.transit_times.push(arrival, transit_time);
        self.timeline.observe(server_time, arrival);
    }

    pub fn update_positions(&mut self, now: Seconds) {
        let Some(timing) = &mut self.timing else { return };
        let usual_transit_time = timing.transit_times.median();
        let age = now - self.own.newest.time;
        if age - usual_transit_time < MAX_HITCH {
            timing.ages.push(now, age);
        }
        let needed_buffer = timing.ages.percentile(COVERAGE) - usual_transit_time;
        self.timeline.config.buffer = needed_buffer * HEADROOM;
        self.timeline.advance(now);

        self.own.update_position(&self.timeline);
        if let Some(other) = &mut self.other {
            other.update_position(&self.timeline);
        }
    }

    /// One's own square, or the watched one for as long as the server keeps sending it.
    pub fn of(&self, id: EntityId) -> Option<&RedSquare> {
        if id == self.own.id {
            return Some(&self.own);
        }
        self.other.as_ref().filter(|red| red.id == id && red.newest.time >= self.own.newest.time)
    }

    /// The server's clock at `now`. It is late by the real network's quickest trip.
    pub fn server_time(&self, now: Seconds) -> Option<Seconds> {
        let quickest = self.timing.as_ref()?.transit_times.percentile(0.0);
        Some(now - quickest)
    }
}

impl RedSquare {
    fn new(id: EntityId, first: TimedBody) -> Self {
        Self { id, remote: Remote::new(), newest: first, drawn: first.into() }
    }

    fn receive(&mut self, timeline: &Timeline<BufferedConfig>, state: TimedBody) {
        self.remote.receive(timeline, state.sample());
        if state.time > self.newest.time {
            self.newest = state;
        }
    }

    fn update_position(&mut self, timeline: &Timeline<BufferedConfig>) {
        if let Some(drawn) = self.remote.draw(timeline) {
            self.drawn = drawn.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Motion;

    #[test]
    fn red_follows_at_once_after_the_server_has_stood_still() {
        for stopped_ticks in [40, 180] {
            let state_at =
                |tick: i64| TimedBody { time: TICK * tick as f64, body: Motion::Car.body(tick) };
            let id = EntityId(1);
            let mut red = RedSquares::new(id, state_at(0));
            let resumed = 300 + stopped_ticks;
            for tick in 0..resumed + 120 {
                let now = TICK * (tick as f64 + 0.5);
                if !(300..resumed).contains(&tick) {
                    red.receive(now, id, state_at(tick));
                }
                red.update_positions(now);

                let behind = now - red.own.drawn.time;
                assert!(tick < resumed + 3 || behind < Seconds(0.15), "{tick}: {behind}");
            }
        }
    }
}
