//! One's own shots: aiming at what is drawn, and repeating each until the server has judged it.

use std::collections::VecDeque;
use std::time::Duration;

use super::entities::Entities;
use crate::protocol::{MOST_PENDING_SHOTS, Shot, Verdict, Wound};
use crate::smoothing::Seconds;
use crate::world::{Aim, Position};

#[derive(Default)]
pub struct Shots {
    next_number: u32,
    unanswered: VecDeque<Shot>,
    /// The newest shot, its verdict once that has come, and the time of the later of the two.
    pub last: Option<(Seconds, Shot, Option<Verdict>)>,
    /// The last hit on this player, and when word of it came.
    pub wound: Option<(Seconds, Wound)>,
}

impl Shots {
    /// Aims by the last frame, which is the one that the player saw. Returns the aim as taken.
    pub fn fire(
        &mut self,
        now: Seconds,
        aim: Aim,
        entities: &Entities,
        epoch: Duration,
    ) -> Option<Aim> {
        let nearest = |place: glam::Vec2| {
            entities
                .others()
                .min_by_key(|(_, other)| other.shown.position.distance(place).to_bits())
        };
        let (aim, point, seen) = match aim {
            Aim::Point(point) => {
                (aim, point, nearest(point.units()).map_or(entities.me(), |other| other.1))
            }
            Aim::Entity(_) | Aim::Nearest => {
                let named = entities.others().find(|&(id, _)| aim == Aim::Entity(id));
                let (id, target) = named.or_else(|| nearest(entities.me().shown.position))?;
                (Aim::Entity(id), Position::nearest(target.shown.position), target)
            }
        };
        // The server remembers its verdicts only so far back.
        let oldest = self.unanswered.front().map_or(self.next_number, |shot| shot.number);
        if (self.next_number - oldest) as usize >= MOST_PENDING_SHOTS {
            return None;
        }
        let drawn_time = Duration::try_from_secs_f64(epoch.as_secs_f64() + seen.shown.time.0)
            .unwrap_or_default();
        let shot = Shot { number: self.next_number, aim: point, drawn_time: drawn_time.into() };
        self.unanswered.push_back(shot);
        (self.next_number, self.last) = (self.next_number + 1, Some((now, shot, None)));
        Some(aim)
    }

    pub fn unanswered(&self) -> Vec<Shot> {
        self.unanswered.iter().copied().collect()
    }

    /// Says whether the verdict is new.
    pub fn settle(&mut self, now: Seconds, verdict: Verdict) -> bool {
        let place = self.unanswered.iter().position(|shot| shot.number == verdict.number);
        let Some(shot) = place.and_then(|place| self.unanswered.remove(place)) else {
            return false;
        };
        if self.last.is_some_and(|(_, last, _)| last.number <= shot.number) {
            self.last = Some((now, shot, Some(verdict)));
        }
        true
    }

    pub fn suffer(&mut self, now: Seconds, wound: Wound) {
        if self.wound.is_none_or(|(_, known)| known != wound) {
            self.wound = Some((now, wound));
        }
    }
}
