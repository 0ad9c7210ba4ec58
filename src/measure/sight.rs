//! Time in cover, and head start: what the wall shows of two screens that disagree.
//!
//! **Idea.** A screen has its own square in the future and the other player in the past. So on each
//! screen the wall comes between the two at another moment, and neither is wrong.
//!
//! **Formula.** With *ahead* for how far the mover's screen is ahead of the server, and *delay* for
//! how far the other's is behind it:
//!
//! ```text
//! head start    = ahead + delay
//! time in cover = ahead + delay + the shot's way up + the hit's way down, for a last-moment shot
//! ```
//!
//! Both are measured from what is drawn. The tests check them against these sums.

use crate::client::Session;
use crate::smoothing::Seconds;

/// It follows the line of sight to the first other player, while there is a wall.
#[derive(Default)]
pub struct SightMeter {
    /// How long the wall has hidden the two from each other, or had when a hit came.
    pub time_in_cover: Option<Seconds>,
    /// How long this screen last had the other in sight before the other's screen had it.
    pub head_start: Option<Seconds>,
    pub has_sight: bool,
    /// When `has_sight` last changed.
    since: Option<Seconds>,
    has_been_seen: bool,
}

impl SightMeter {
    pub fn on_frame(&mut self, now: Seconds, session: &Session) {
        let Some(has_sight) = has_sight_of_other(session) else {
            *self = Self::default();
            return;
        };
        if has_sight != self.has_sight {
            *self = Self { has_sight, head_start: self.head_start, ..Self::default() };
        }
        let since = *self.since.get_or_insert(now);

        let hit = session.shots.last_hit_taken.filter(|hit| hit.time >= since);
        let hidden_until = if has_sight { since } else { hit.map_or(now, |hit| hit.time) };
        self.time_in_cover = Some(hidden_until - since);
    }

    /// Call once both players have run the frame. Only a simulation has both on one clock.
    pub fn compare(&mut self, now: Seconds, other_has_sight: bool) {
        let Some(since) = self.since else { return };
        let head_start = self.head_start.get_or_insert_default();
        if self.has_sight && !self.has_been_seen {
            *head_start = now - since;
            self.has_been_seen = other_has_sight;
        }
    }
}

/// `None` if there is no wall, or no other player.
fn has_sight_of_other(session: &Session) -> Option<bool> {
    if !session.rules.wall {
        return None;
    }
    let other = session.entities.get(session.other_players().next()?)?;
    let eye = session.entities.me().blue.shown.position;
    Some(session.rules.wall_between(eye, other.blue.shown.position).is_none())
}
