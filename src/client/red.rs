//! Red: where the server has a square, as nearly now as a client can know.
//!
//! A real game has no such thing. For comparison alone, the server sends the true position in every
//! tick, in `Truth` messages that skip the simulated link.
//!
//! Ticks and frames are not in step, so red would stutter if it showed the newest message. It is
//! interpolated instead, with the shortest buffer that this machine's timing allows.

use std::iter::once;

use super::RenderState;
use crate::smoothing::{BufferedConfig, Pacing, Replicas, Seconds, SlidingWindow, Update};
use crate::world::{Body, EntityId, Pose, TICK, TimedBody};

const TIMING_WINDOW: Seconds = Seconds(2.0);
/// The buffer covers this fraction of frames. A rare hitch should not delay red for seconds.
const COVERAGE: f64 = 0.97;
/// The buffer is this much longer than those frames needed.
const HEADROOM: f64 = 1.15;
/// A message that is later than this tells of a server that stood still, which no buffer can hide.
const MAX_HITCH: Seconds = Seconds(0.1);

pub struct RedSquare {
    id: EntityId,
    pub newest: TimedBody,
    pub drawn: RenderState,
}

pub struct RedSquares {
    replicas: Replicas<EntityId, Pose>,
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
        let own = RedSquare { id: own_id, newest: first, drawn: first.into() };
        Self { replicas: Replicas::new(), timing: None, own, other: None }
    }

    /// Takes one `Truth`, which is of this server `time`.
    pub fn receive(
        &mut self,
        arrival: Seconds,
        time: Seconds,
        own: Body,
        watched: Option<(EntityId, Body)>,
    ) {
        let transit_time = arrival - time;
        let window = || SlidingWindow::new(TIMING_WINDOW, arrival, transit_time);
        let timing = self
            .timing
            .get_or_insert_with(|| TruthTiming { transit_times: window(), ages: window() });
        timing.transit_times.push(arrival, transit_time);

        let mut update = Update::new(time, Pacing::steady(TICK));
        for (id, body) in once((self.own.id, own)).chain(watched) {
            update.paths.insert(id, vec![TimedBody { time, body }.sample()]);
        }
        self.replicas.receive(&update, arrival);

        if time > self.own.newest.time {
            self.own.newest = TimedBody { time, body: own };
            self.other = watched.map(|(id, body)| {
                // It stands at its newest state until playback reaches its first.
                let newest = TimedBody { time, body };
                RedSquare { id, newest, drawn: newest.into() }
            });
        }
    }

    pub fn update_positions(&mut self, now: Seconds) {
        let Some(timing) = &mut self.timing else { return };
        let usual_transit_time = timing.transit_times.median();
        let age = now - self.own.newest.time;
        if age - usual_transit_time < MAX_HITCH {
            timing.ages.push(now, age);
        }
        let needed_buffer = timing.ages.percentile(COVERAGE) - usual_transit_time;
        let buffer = (needed_buffer * HEADROOM).max(Seconds::ZERO);
        // An absurd buffer leaves the last one in force.
        let _ = self.replicas.set_technique(BufferedConfig::default().with_buffer(buffer));

        for &(id, drawn) in self.replicas.frame(now) {
            if let Some(red) = once(&mut self.own).chain(&mut self.other).find(|red| red.id == id) {
                red.drawn = drawn.into();
            }
        }
    }

    /// One's own square, or the watched one for as long as the server keeps sending it.
    pub fn of(&self, id: EntityId) -> Option<&RedSquare> {
        once(&self.own).chain(&self.other).find(|red| red.id == id)
    }

    /// The server's clock at `now`. It is late by the real network's quickest trip.
    pub fn server_time(&self, now: Seconds) -> Option<Seconds> {
        let quickest = self.timing.as_ref()?.transit_times.percentile(0.0);
        Some(now - quickest)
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
                    red.receive(now, state_at(tick).time, state_at(tick).body, None);
                }
                red.update_positions(now);

                let behind = now - red.own.drawn.time;
                assert!(tick < resumed + 3 || behind < Seconds(0.15), "{tick}: {behind}");
            }
        }
    }
}
