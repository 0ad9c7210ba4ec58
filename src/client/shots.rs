//! One's own shots: aiming at what is drawn, and resending each until the server has judged it.

use std::time::Duration;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::entities::{Entities, Entity};
use crate::net::protocol::{HitTaken, MAX_PENDING_SHOTS, Shot, Verdict};
use crate::smoothing::Seconds;
use crate::world::{Aim, EntityId, Position};

#[derive(Default)]
pub struct Shots {
    next_number: u32,
    /// In order.
    pub unanswered: Vec<Shot>,
    pub last_fired: Option<FiredShot>,
    pub last_hit_taken: Option<TimedHit>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct FiredShot {
    /// When it was fired or, once it has a verdict, when that arrived.
    pub time: Seconds,
    /// Where the shooter stood.
    pub from: Position,
    pub shot: Shot,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TimedHit {
    /// When the news of it arrived.
    pub time: Seconds,
    pub hit: HitTaken,
}

impl Shots {
    /// Fires at the picture of the last frame, which is the one that the player saw. Returns the aim
    /// with `Nearest` resolved to an entity, or `None` if no shot was fired.
    pub fn fire(
        &mut self,
        now: Seconds,
        aim: Aim,
        entities: &Entities,
        server_time_at_join: Duration,
    ) -> Option<Aim> {
        // The server remembers only so many verdicts to resend.
        if let Some(oldest) = self.unanswered.first()
            && (self.next_number - oldest.number) as usize >= MAX_PENDING_SHOTS
        {
            return None;
        }
        let from = entities.me().blue.shown.position;
        let named = entities.others().map(|(id, _)| id).find(|&id| aim == Aim::Entity(id));
        let target = match aim {
            Aim::Point(point) => {
                nearest(point.units(), entities.others()).unwrap_or(entities.own_id)
            }
            Aim::Nearest | Aim::DEFAULT => named.or(nearest(from, entities.others()))?,
            Aim::Entity(_) => named?,
        };
        let seen = entities.get(target)?.blue.shown;
        let (resolved_aim, point) = match aim {
            Aim::Point(point) => (aim, point),
            _ => (Aim::Entity(target), Position::nearest(seen.position)),
        };
        // The server rewinds to the moment at which the target was drawn.
        let drawn_seconds = server_time_at_join.as_secs_f64() + seen.time.0;
        let drawn_time = Duration::try_from_secs_f64(drawn_seconds).unwrap_or_default();

        let shot = Shot { number: self.next_number, aim: point, drawn_time: drawn_time.into() };
        self.next_number += 1;
        self.unanswered.push(shot);
        let from = Position::nearest(from);
        self.last_fired = Some(FiredShot { time: now, from, shot, verdict: None });
        Some(resolved_aim)
    }

    /// Returns whether the verdict is new. The server repeats it for as long as the shot is resent.
    pub fn receive_verdict(&mut self, now: Seconds, verdict: Verdict) -> bool {
        let Some(shot) =
            self.unanswered.extract_if(.., |shot| shot.number == verdict.number).next()
        else {
            return false;
        };
        if let Some(last) = &mut self.last_fired
            && last.shot.number == shot.number
        {
            last.time = now;
            last.verdict = Some(verdict);
        }
        true
    }

    /// Snapshots repeat a hit against loss, so only its first mention counts.
    pub fn record_hit(&mut self, now: Seconds, hit: HitTaken) {
        if self.last_hit_taken.is_none_or(|last| last.hit != hit) {
            self.last_hit_taken = Some(TimedHit { time: now, hit });
        }
    }
}

pub fn nearest<'a>(
    position: Vec2,
    candidates: impl Iterator<Item = (EntityId, &'a Entity)>,
) -> Option<EntityId> {
    // The bits of a distance sort as it does.
    let (id, _) = candidates
        .min_by_key(|(_, entity)| entity.blue.shown.position.distance(position).to_bits())?;
    Some(id)
}
