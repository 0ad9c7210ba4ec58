//! The server's own squares, at any moment between its last two ticks.
//!
//! Frames and ticks are not in step, so squares that were drawn at the newest tick would stutter.

use crate::client::RenderState;
use crate::server::Server;
use crate::smoothing::Seconds;
use crate::world::{Body, EntityId, TimedBody};

#[derive(Default)]
pub struct ServerSquares {
    /// At the newest tick, sorted by id.
    bodies: Vec<(EntityId, Body)>,
    /// At the tick before it.
    previous_bodies: Vec<(EntityId, Body)>,
}

impl ServerSquares {
    /// Call after every tick.
    pub fn record(&mut self, server: &Server) {
        self.previous_bodies = std::mem::replace(&mut self.bodies, server.entities());
    }

    /// `fraction` is 0 at the newest tick, and 1 at the one before.
    pub fn toward_previous(&self, fraction: f32) -> Vec<(EntityId, RenderState)> {
        let mut squares = Vec::with_capacity(self.bodies.len());
        for &(id, body) in &self.bodies {
            let newest = render_state(body);
            let previous = render_state(self.previous_body(id).unwrap_or(body));
            squares.push((id, newest.lerp_toward_earlier(previous, fraction)));
        }
        squares
    }

    fn previous_body(&self, id: EntityId) -> Option<Body> {
        let index = self.previous_bodies.binary_search_by_key(&id, |&(id, _)| id).ok()?;
        let (_, body) = self.previous_bodies[index];
        Some(body)
    }
}

/// It has a `blend`, because `lerp_toward_earlier` moves only squares that are smoothed.
fn render_state(body: Body) -> RenderState {
    let state = RenderState::from(TimedBody { time: Seconds::ZERO, body });
    RenderState { blend: Some(1.0), ..state }
}
