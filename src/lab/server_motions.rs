//! Finding out which motions another's server plays, so that a guest can save them with its run.
//!
//! A server sends positions, and not what they come from. But a motion is a function of the tick,
//! so each that the guest knows can be compared with the newest snapshot.

use crate::client::Session;
use crate::world::{EntityKind, Motion, TICK, TimedBody};

/// In units. A snapshot's position is on a grid that is far finer than this.
const MAX_DISTANCE: f32 = 0.5;

/// The server's motions in order, or `None` if one is neither built in nor among the guest's `own`.
/// `phase` is the ticks by which they would run ahead of the server.
pub fn recognise_motions(session: &Session, own: &[Motion], phase: i64) -> Option<Vec<Motion>> {
    let mut motions = Vec::new();
    for (id, entity) in session.entities.others() {
        if id.kind() != EntityKind::Motion {
            continue;
        }
        let TimedBody { time, body } = entity.newest;
        let server_seconds = session.server_time_at_join.as_secs_f64() + time.0;
        let tick = phase + (server_seconds / TICK.0).round() as i64;
        let is_there = |motion: &&Motion| {
            motion.body(tick).position.units().distance(body.position.units()) < MAX_DISTANCE
        };
        motions.push(own.iter().chain(&Motion::BUILT_IN).find(is_there)?.clone());
    }
    Some(motions)
}
