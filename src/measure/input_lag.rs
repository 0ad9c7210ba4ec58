//! Input lag: the time from a key press to blue's first movement.
//!
//! **Idea.** Without prediction a key must travel to the server, and its result must travel back
//! and be interpolated, before anything moves. This is the fault that the article ends on. Only a
//! press from rest is timed, because only then is it plain which key moved the square.
//!
//! **Formula.** input lag = first frame in which blue moves − start of the tick that read the key
//!
//! The wait is also split into parts that add up to it:
//!
//! ```text
//! pressed → sent → at the server → applied → snapshot sent → snapshot arrived → blue moves
//!        tick   way_up    server_queue  snapshot_wait    way_down         smoothing
//! ```

use super::series::Series;
use crate::client::{Event, RenderState};
use crate::smoothing::Seconds;
use crate::world::Body;

/// A shorter distance, in units, is rounding and not movement.
const MIN_MOVEMENT: f32 = 0.01;

/// The stages that a key goes through, in order. Their times add up to the whole.
pub const LAG_PARTS: [&str; 6] =
    ["tick", "way_up", "server_queue", "snapshot_wait", "way_down", "smoothing"];

/// A time for each of `LAG_PARTS`.
pub type LagParts = [f64; LAG_PARTS.len()];

/// The input lag of one mode.
#[derive(Default)]
pub struct InputLagMeter {
    pub ms: Series,
    pub last_parts_ms: Option<LagParts>,
    summed_parts_ms: LagParts,
    /// The player's square as it was drawn in the last frame.
    blue: Option<RenderState>,
    /// The press that blue has yet to show.
    pending: Option<Press>,
}

/// A key press from rest, and what is known so far of its trip.
#[derive(Clone, Copy)]
struct Press {
    input_number: u64,
    /// The start of the tick that read it.
    pressed: Seconds,
    /// The frame that sent it.
    sent: Seconds,
    blue_at_rest: RenderState,
    at_server: Option<ServerTimes>,
    /// The first snapshot that includes it.
    snapshot: Option<SnapshotTimes>,
}

/// Both are on the server's clock.
#[derive(Clone, Copy)]
struct ServerTimes {
    arrived: Seconds,
    applied: Seconds,
}

#[derive(Clone, Copy)]
struct SnapshotTimes {
    server_time: Seconds,
    /// On the client's clock.
    arrival: Seconds,
}

impl InputLagMeter {
    pub fn on_event(&mut self, now: Seconds, event: &Event) {
        if let Event::Joined { .. } = event {
            self.blue = None;
            self.pending = None;
        } else if let Some(press) = &mut self.pending {
            press.on_event(event);
        } else if let Event::InputRead { tick, number, before, after, .. } = *event
            && before.is_at_rest()
            && !after.is_at_rest()
            && let Some(blue_at_rest) = self.blue_if_settled_on(&before)
        {
            self.pending = Some(Press {
                input_number: number,
                pressed: tick.time().into(),
                sent: now,
                blue_at_rest,
                at_server: None,
                snapshot: None,
            });
        }
    }

    /// Until blue has reached the position where earlier keys left the square, it moves anyway.
    fn blue_if_settled_on(&self, body: &Body) -> Option<RenderState> {
        self.blue.filter(|blue| blue.position.distance(body.position.units()) < MIN_MOVEMENT)
    }

    /// `server_now` is `now` on the server's clock.
    pub fn on_frame(&mut self, now: Seconds, server_now: Seconds, blue: RenderState) {
        self.blue = Some(blue);
        let Some(press) = &self.pending else { return };

        let has_teleported = blue.teleports != press.blue_at_rest.teleports;
        let has_moved = blue.position.distance(press.blue_at_rest.position) >= MIN_MOVEMENT;
        // A press that blue has played past will never show. It was undone between two snapshots.
        let is_played_past =
            press.snapshot.is_some_and(|snapshot| blue.time >= snapshot.server_time);

        if has_moved && !has_teleported {
            self.record(*press, now, now - server_now);
        }
        if has_moved || has_teleported || is_played_past {
            self.pending = None;
        }
    }

    fn record(&mut self, press: Press, now: Seconds, clock_offset: Seconds) {
        self.ms.push(now, (now - press.pressed).as_millis());

        let parts_ms = press.parts_ms(now, clock_offset);
        for (sum, part) in self.summed_parts_ms.iter_mut().zip(parts_ms) {
            *sum += part;
        }
        self.last_parts_ms = Some(parts_ms);
    }

    pub fn mean_parts_ms(&self) -> Option<LagParts> {
        let presses = self.ms.whole_run.count;
        if presses == 0 {
            return None;
        }
        Some(self.summed_parts_ms.map(|sum| sum / presses as f64))
    }
}

impl Press {
    fn on_event(&mut self, event: &Event) {
        match *event {
            Event::MovementStarted { number, arrived, applied } if number == self.input_number => {
                self.at_server = Some(ServerTimes { arrived, applied });
            }
            Event::Snapshot(snapshot) if snapshot.inputs_applied > self.input_number => {
                self.snapshot.get_or_insert(SnapshotTimes {
                    server_time: snapshot.server_time,
                    arrival: snapshot.arrival,
                });
            }
            _ => {}
        }
    }

    /// How long each stage took, for a press that shows at `now`.
    fn parts_ms(&self, now: Seconds, clock_offset: Seconds) -> LagParts {
        let mut parts_ms = LagParts::default();
        let mut start = self.pressed;
        for (part_ms, end) in parts_ms.iter_mut().zip(self.stage_ends(now, clock_offset)) {
            // The clock offset is an estimate, and must not make a stage run backward.
            let end = end.max(start).min(now);
            *part_ms = (end - start).as_millis();
            start = end;
        }
        parts_ms
    }

    /// When each stage ended, on the client's clock, which is `clock_offset` ahead of the server's.
    fn stage_ends(&self, now: Seconds, clock_offset: Seconds) -> [Seconds; LAG_PARTS.len()] {
        // A prediction moves before the server has heard, so the stages between take no time.
        let mut snapshot_sent = self.sent;
        let mut snapshot_arrived = self.sent;
        if let Some(snapshot) = self.snapshot {
            snapshot_sent = snapshot.server_time + clock_offset;
            snapshot_arrived = snapshot.arrival;
        }

        let mut at_server = snapshot_sent;
        let mut applied = snapshot_sent;
        if let Some(server) = self.at_server {
            at_server = (server.arrived + clock_offset).min(snapshot_sent);
            applied = (server.applied + clock_offset).min(snapshot_sent);
        }

        [self.sent, at_server, applied, snapshot_sent, snapshot_arrived, now]
    }
}
