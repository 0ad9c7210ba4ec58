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
//!
//! A prediction waits for none of that once the key is sent, but only for its `input_delay`.

use super::series::Series;
use crate::client::{Event, Mode, RenderState, SnapshotInfo};
use crate::smoothing::Seconds;

/// A shorter distance, in units, is rounding and not movement.
const MIN_MOVEMENT: f32 = 0.01;

/// The stages that a key goes through, in order. Their times add up to the whole.
pub const LAG_PARTS: [&str; 7] =
    ["tick", "input_delay", "way_up", "server_queue", "snapshot_wait", "way_down", "smoothing"];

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
struct Press {
    input_number: u64,
    /// The start of the tick that read it.
    pressed: Seconds,
    /// The frame that sent it.
    sent: Seconds,
    blue_at_rest: RenderState,
    /// When it reached the server and when that applied it, on the server's clock.
    at_server: Option<[Seconds; 2]>,
    /// The first snapshot that includes it.
    snapshot: Option<SnapshotInfo>,
}

impl InputLagMeter {
    pub fn on_event(&mut self, now: Seconds, event: &Event) {
        match (*event, &mut self.pending) {
            (Event::Joined { .. }, _) => {
                self.blue = None;
                self.pending = None;
            }
            (Event::InputRead { tick, number, before, after, .. }, None) => {
                // Until blue has reached the position where earlier keys left the square, it moves
                // anyway.
                if before.is_at_rest()
                    && !after.is_at_rest()
                    && let Some(blue) = self.blue
                    && blue.position.distance(before.position.units()) < MIN_MOVEMENT
                {
                    self.pending = Some(Press {
                        input_number: number,
                        pressed: tick.time().into(),
                        sent: now,
                        blue_at_rest: blue,
                        at_server: None,
                        snapshot: None,
                    });
                }
            }
            (Event::MovementStarted { number, arrived, applied }, Some(press))
                if number == press.input_number =>
            {
                press.at_server = Some([arrived, applied]);
            }
            (Event::Snapshot(snapshot), Some(press))
                if snapshot.inputs_applied > press.input_number =>
            {
                press.snapshot.get_or_insert(snapshot);
            }
            _ => {}
        }
    }

    /// `server_now` is `now` on the server's clock.
    pub fn on_frame(&mut self, now: Seconds, server_now: Seconds, mode: Mode, blue: RenderState) {
        self.blue = Some(blue);
        let Some(press) = &self.pending else { return };

        let has_teleported = blue.teleports != press.blue_at_rest.teleports;
        let has_moved = blue.position.distance(press.blue_at_rest.position) >= MIN_MOVEMENT;
        // A press that blue has played past will never show. It was undone between two snapshots.
        let is_played_past =
            press.snapshot.is_some_and(|snapshot| blue.time >= snapshot.server_time);

        if has_moved && !has_teleported {
            self.ms.push(now, (now - press.pressed).as_millis());
            let parts_ms = press.parts_ms(now, now - server_now, mode);
            for (sum, part) in self.summed_parts_ms.iter_mut().zip(parts_ms) {
                *sum += part;
            }
            self.last_parts_ms = Some(parts_ms);
        }
        if has_moved || has_teleported || is_played_past {
            self.pending = None;
        }
    }

    pub fn mean_parts_ms(&self) -> Option<LagParts> {
        let presses = self.ms.whole_run.count as f64;
        (presses > 0.0).then(|| self.summed_parts_ms.map(|sum| sum / presses))
    }
}

impl Press {
    /// How long each stage took, for a press that shows at `now`. The client's clock is
    /// `clock_offset` ahead of the server's.
    fn parts_ms(&self, now: Seconds, clock_offset: Seconds, mode: Mode) -> LagParts {
        let delay_over = if mode.predicts() { now } else { self.sent };
        let [snapshot_sent, snapshot_arrived] = match self.snapshot {
            Some(snapshot) => [snapshot.server_time + clock_offset, snapshot.arrival],
            None => [self.sent; 2],
        };
        let [at_server, applied] = match self.at_server {
            Some(times) => times.map(|time| (time + clock_offset).min(snapshot_sent)),
            None => [snapshot_sent; 2],
        };

        let mut start = self.pressed;
        let ends =
            [self.sent, delay_over, at_server, applied, snapshot_sent, snapshot_arrived, now];
        ends.map(|end| {
            // The clock offset is an estimate, and must not make a stage run backward.
            let end = end.max(start).min(now);
            (end - std::mem::replace(&mut start, end)).as_millis()
        })
    }
}
