//! Lag compensation: judging a shot against the world as its shooter saw it.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use glam::Vec2;

use crate::net::protocol::{MAX_PENDING_SHOTS, Outcome, Shot, Target, Verdict};
use crate::smoothing::{Drawn, Rewind, Sample, Seconds};
use crate::world::{Body, EntityId, Pose, Position, SQUARE_WIDTH, Tick};

/// Ten a second. Shots that were fired apart may arrive together, so a second's worth can be saved up.
const RELOAD: Duration = Duration::from_millis(100);
const SAVED_UP: Duration = Duration::from_secs(1);

/// Every entity's last second.
#[derive(Default)]
pub struct LagCompensator {
    pasts: BTreeMap<EntityId, Rewind<Pose>>,
    now: Seconds,
}

impl LagCompensator {
    /// `entities` is sorted by id.
    pub fn record(&mut self, tick: Tick, entities: &[(EntityId, Body)]) {
        self.now = tick.time().into();
        for &(id, body) in entities {
            let sample = Sample::new(self.now, body.pose()).with_teleports(body.teleports);
            self.pasts.entry(id).or_default().record(sample);
        }
        if self.pasts.len() > entities.len() {
            self.pasts.retain(|id, _| entities.binary_search_by_key(id, |entry| entry.0).is_ok());
        }
    }

    pub fn judge(&self, shooter: EntityId, shot: Shot, rewinds: bool) -> Verdict {
        let time = if rewinds { Duration::from(shot.drawn_time).into() } else { self.now };
        let aim = shot.aim.units();
        let is_hit = |Drawn { position: (centre, heading), .. }: Drawn<Pose>| {
            Vec2::from_angle(-heading.0).rotate(aim - centre).abs().max_element()
                <= SQUARE_WIDTH / 2.0
        };
        let others = self.pasts.iter().filter(|(id, _)| **id != shooter);
        let others =
            others.filter_map(|(&id, past)| Some((id, past.at(time)?, past.at(self.now)?)));
        let nearest = others
            .min_by_key(|&(_, then, _)| (!is_hit(then), then.position.0.distance(aim).to_bits()));
        Verdict {
            number: shot.number,
            outcome: if nearest.is_some_and(|(_, then, _)| is_hit(then)) {
                Outcome::Hit
            } else {
                Outcome::Miss
            },
            target: nearest.map(|(id, then, now)| Target {
                id,
                judged: Position::nearest(then.position.0),
                present: Position::nearest(now.position.0),
                rewound_ms: (self.now - then.time).ms().round() as u16,
            }),
        }
    }
}

/// One player's shots. A client repeats each until it hears the verdict, so they are kept a while.
#[derive(Default)]
pub struct ShotQueue {
    heard: Vec<Shot>,
    verdicts: VecDeque<Verdict>,
    next_number: u32,
    reloaded_until: Duration,
}

impl ShotQueue {
    pub fn hear(&mut self, shots: &[Shot]) {
        // Each packet repeats all that is unanswered, so the one that reaches furthest has it all.
        if shots.last().map(|shot| shot.number) >= self.heard.last().map(|shot| shot.number) {
            shots.clone_into(&mut self.heard);
        }
    }

    /// The verdict on each shot that was heard since the last tick. Only a new one is judged.
    pub fn answer(
        &mut self,
        now: Duration,
        mut judge: impl FnMut(Shot) -> Verdict,
    ) -> Vec<Verdict> {
        let answer = |shot: Shot| {
            if shot.number < self.next_number {
                return self.verdicts.iter().find(|verdict| verdict.number == shot.number).copied();
            }
            let reloaded = self.reloaded_until.max(now) + RELOAD;
            let verdict = if reloaded <= now + SAVED_UP {
                self.reloaded_until = reloaded;
                judge(shot)
            } else {
                Verdict { number: shot.number, outcome: Outcome::TooSoon, target: None }
            };
            self.next_number = shot.number.saturating_add(1);
            self.verdicts.truncate(MAX_PENDING_SHOTS);
            self.verdicts.push_front(verdict);
            Some(verdict)
        };
        std::mem::take(&mut self.heard).into_iter().filter_map(answer).collect()
    }
}
