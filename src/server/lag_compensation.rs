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
use crate::smoothing::{Rewind, Sample, Seconds};
use crate::world::{Body, EntityId, Pose, Position, Rules, SQUARE_WIDTH, Tick};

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

/// How one entity stood to a shot.
struct RewoundTarget {
    target: Target,
    is_hit: bool,
    distance_from_aim: f32,
}

impl LagCompensator {
    /// Call every tick. `entities` is sorted by id.
    pub fn record(&mut self, tick: Tick, entities: &[(EntityId, Body)]) {
        self.now = tick.time().into();
        for &(id, body) in entities {
            let sample = Sample::new(self.now, body.pose()).with_teleports(body.teleports);
            self.histories.entry(id).or_default().record(sample);
        }

        let has_anyone_left = self.histories.len() > entities.len();
        if has_anyone_left {
            let is_present =
                |id: &EntityId| entities.binary_search_by_key(id, |&(id, _)| id).is_ok();
            self.histories.retain(|id, _| is_present(id));
        }
    }

    /// The verdict names the nearest entity that was hit, or else the nearest that was missed.
    pub fn judge(&self, shooter: EntityId, shot: Shot, rules: Rules) -> Verdict {
        let time_seen = Seconds::from(Duration::from(shot.drawn_time));
        let time = if rules.rewind { time_seen } else { self.now };

        let others = self.histories.iter().filter(|&(&id, _)| id != shooter);
        let candidates = others.filter_map(|(&id, history)| self.rewind(id, history, time, shot));
        let best = candidates.min_by(|a, b| {
            let hits_first = b.is_hit.cmp(&a.is_hit);
            hits_first.then(a.distance_from_aim.total_cmp(&b.distance_from_aim))
        });

        let is_hit = best.as_ref().is_some_and(|best| best.is_hit);
        Verdict {
            number: shot.number,
            outcome: if is_hit { Outcome::Hit } else { Outcome::Miss },
            target: best.map(|best| best.target),
        }
    }

    /// Puts one entity where it was at `time`, and tries the shot on it. `None` if it had not joined.
    fn rewind(
        &self,
        id: EntityId,
        history: &Rewind<Pose>,
        time: Seconds,
        shot: Shot,
    ) -> Option<RewoundTarget> {
        let past = history.seen_at(time)?;
        let (past_centre, _) = past.position;
        let (present_centre, _) = history.at(self.now)?.position;
        let aim = shot.aim.units();
        Some(RewoundTarget {
            target: Target {
                id,
                judged: Position::nearest(past_centre),
                present: Position::nearest(present_centre),
                rewound_ms: (self.now - past.time).as_millis().round() as u16,
            },
            is_hit: square_contains(past.position, aim),
            distance_from_aim: past_centre.distance(aim),
        })
    }
}

fn square_contains((centre, heading): Pose, point: Vec2) -> bool {
    // Turn the point with the square, until the square is upright.
    let from_centre = Vec2::from_angle(-heading.0).rotate(point - centre);
    from_centre.abs().max_element() <= SQUARE_WIDTH / 2.0
}
