//! Lag compensation: judging a shot against the world as its shooter saw it.
//!
//! **Idea.** A client draws everyone else in the past, so a shot that looks perfect would miss on
//! the server. Each shot therefore carries the server time that its shooter was drawing. The
//! server rewinds the targets to that time, and judges the shot there.
//!
//! **Price.** A player can be hit after reaching cover, since the shooter still saw them outside.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::Vec2;

use crate::net::protocol::{Outcome, Shot, Target, Verdict};
use crate::smoothing::{Drawn, Rewind, Seconds};
use crate::world::{Body, EntityId, Pose, Position, Rules, SQUARE_WIDTH, Tick, TimedBody};

#[derive(Default)]
pub struct LagCompensator {
    /// Every entity's last second.
    histories: BTreeMap<EntityId, Rewind<Pose>>,
    /// The time of the last tick that was recorded.
    now: Seconds,
}

/// A shot with its verdict, for the server's window.
#[derive(Clone, Copy, Debug)]
pub struct JudgedShot {
    pub tick: Tick,
    pub shooter: EntityId,
    pub aim: Position,
    pub verdict: Verdict,
}

impl LagCompensator {
    /// Call every tick. `entities` is sorted by id.
    pub fn record(&mut self, tick: Tick, entities: &[(EntityId, Body)]) {
        self.now = tick.time().into();
        for &(id, body) in entities {
            let sample = TimedBody { time: self.now, body }.sample();
            self.histories.entry(id).or_default().record(sample);
        }

        self.histories.retain(|id, _| entities.binary_search_by_key(id, |&(id, _)| id).is_ok());
    }

    /// The verdict names the nearest entity that was hit, or else the nearest that was missed.
    /// The shooter is not rewound: it fires `from` where the server has it.
    pub fn judge(&self, shooter: EntityId, from: Position, shot: Shot, rules: Rules) -> Verdict {
        let time_seen = Seconds::from(Duration::from(shot.drawn_time));
        let time = if rules.rewind { time_seen } else { self.now };

        let aim = shot.aim.units();
        if rules.wall_between(from.units(), aim).is_some() {
            return Verdict { number: shot.number, outcome: Outcome::Blocked, target: None };
        }

        // Each other entity that had joined by then, with where it was.
        let others = self.histories.iter().filter(|&(&id, _)| id != shooter);
        let rewound = others.filter_map(|(&id, history)| Some((id, history.seen_at(time)?)));
        // The bits of a distance sort as it does.
        let best = rewound.min_by_key(|(_, past)| {
            let (centre, _) = past.position;
            (!square_contains(past.position, aim), centre.distance(aim).to_bits())
        });

        let is_hit = best.is_some_and(|(_, past)| square_contains(past.position, aim));
        Verdict {
            number: shot.number,
            outcome: if is_hit { Outcome::Hit } else { Outcome::Miss },
            target: best.and_then(|(id, past)| self.target(id, past)),
        }
    }

    fn target(&self, id: EntityId, past: Drawn<Pose>) -> Option<Target> {
        let present = self.histories[&id].at(self.now)?;
        Some(Target {
            id,
            judged: Position::nearest(past.position.0),
            present: Position::nearest(present.position.0),
            rewound_ms: (self.now - past.time).as_millis().round() as u16,
        })
    }
}

fn square_contains((centre, heading): Pose, point: Vec2) -> bool {
    // Turn the point with the square, until the square is upright.
    let from_centre = Vec2::from_angle(-heading.0).rotate(point - centre);
    from_centre.abs().max_element() <= SQUARE_WIDTH / 2.0
}
