//! Input lag: from the start of the tick that reads a key to blue's first movement.

use super::series::Series;
use crate::client::{Event, RenderState};
use crate::smoothing::Seconds;

/// Less than this is rounding, not movement.
const STIR: f32 = 0.01;

/// The stages that a key goes through, in order. Their times add up to the whole.
pub const LAG_PARTS: [&str; 6] =
    ["tick", "way_up", "server_queue", "snapshot_wait", "way_down", "smoothing"];

pub type LagParts = [f64; LAG_PARTS.len()];

#[derive(Clone, Copy)]
struct Press {
    time: Seconds,
    number: u64,
    blue: RenderState,
    sent: Seconds,
    /// When it reached the server and when it was applied, on the server's clock.
    at_server: Option<[Seconds; 2]>,
    /// The first snapshot that includes it: its time on the server's clock, and its arrival.
    snapshot: Option<[Seconds; 2]>,
}

#[derive(Default)]
pub struct LagMeter {
    pub ms: Series,
    pub last_parts_ms: Option<LagParts>,
    sums_ms: LagParts,
    blue: Option<RenderState>,
    unanswered: Option<Press>,
}

impl LagMeter {
    pub fn note(&mut self, now: Seconds, event: &Event) {
        match (*event, &mut self.unanswered) {
            (Event::Joined { .. }, _) => (self.blue, self.unanswered) = (None, None),
            (Event::InputRead { tick, number, before, after, .. }, None)
                if before.is_at_rest() && !after.is_at_rest() =>
            {
                // Only once blue has reached the place where earlier keys left the square.
                let blue =
                    self.blue.filter(|blue| blue.position.distance(before.position.units()) < STIR);
                let time = tick.time().into();
                self.unanswered = blue.map(|blue| Press {
                    time,
                    number,
                    blue,
                    sent: now,
                    at_server: None,
                    snapshot: None,
                });
            }
            (Event::MovementStarted { number, arrived, applied }, Some(press))
                if number == press.number =>
            {
                press.at_server = Some([arrived, applied]);
            }
            (Event::Snapshot(receipt), Some(press)) if receipt.inputs_applied > press.number => {
                press.snapshot.get_or_insert([receipt.server_time, receipt.arrival]);
            }
            _ => {}
        }
    }

    /// `server_now` is the same instant on the server's clock.
    pub fn watch(&mut self, now: Seconds, server_now: Seconds, blue: RenderState) {
        self.blue = Some(blue);
        let Some(press) =
            self.unanswered.take().filter(|press| press.blue.teleports == blue.teleports)
        else {
            return;
        };
        if blue.position.distance(press.blue.position) >= STIR {
            let parts = press.parts(now, now - server_now);
            self.ms.push(now, (now - press.time).ms());
            self.sums_ms = std::array::from_fn(|part| self.sums_ms[part] + parts[part]);
            self.last_parts_ms = Some(parts);
        } else if press.snapshot.is_none_or(|[included, _]| blue.time < included) {
            // Past that time it will never show, as when it was undone between two snapshots.
            self.unanswered = Some(press);
        }
    }

    pub fn mean_parts_ms(&self) -> Option<LagParts> {
        let count = self.ms.whole_run.count;
        (count > 0).then(|| self.sums_ms.map(|sum| sum / count as f64))
    }
}

impl Press {
    /// A prediction moves before the server has heard, and so skips the stages between.
    fn parts(&self, now: Seconds, clock_offset: Seconds) -> LagParts {
        let [left, came] =
            self.snapshot.map_or([self.sent; 2], |[time, arrival]| [time + clock_offset, arrival]);
        let [arrived, applied] =
            self.at_server.map_or([left; 2], |times| times.map(|time| time + clock_offset));
        let mut start = self.time;
        [self.sent, arrived.min(left), applied.min(left), left, came, now].map(|end| {
            let end = end.max(start).min(now);
            (end - std::mem::replace(&mut start, end)).ms()
        })
    }
}
