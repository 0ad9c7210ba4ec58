//! The server's own squares, at any moment between its last few ticks.
//!
//! Frames and ticks are not in step, so squares that were drawn at the newest tick would stutter.

use std::collections::BTreeMap;

use super::reel::Reel;
use crate::client::RenderState;
use crate::smoothing::Seconds;
use crate::world::{Body, EntityId, TimedBody};

#[derive(Default)]
pub struct ServerSquares {
    ticks: Reel<BTreeMap<EntityId, Body>>,
}

impl ServerSquares {
    /// Call for every tick.
    pub fn record(&mut self, time: Seconds, entities: impl IntoIterator<Item = (EntityId, Body)>) {
        self.ticks.push(time, entities.into_iter().collect());
    }

    /// Sorted by id.
    pub fn at(&self, moment: Seconds) -> Vec<(EntityId, RenderState)> {
        let Some(ticks) = self.ticks.at(moment) else { return Vec::new() };
        let mut squares = Vec::new();
        for (&id, body) in ticks.later {
            let earlier = render_state(*ticks.earlier.get(&id).unwrap_or(body));
            let later = render_state(*body);
            squares.push((id, later.lerp_toward_earlier(earlier, ticks.fraction_toward_earlier)));
        }
        squares
    }
}

/// It has a `blend`, because `lerp_toward_earlier` moves only squares that are smoothed.
fn render_state(body: Body) -> RenderState {
    let state = RenderState::from(TimedBody { time: Seconds::ZERO, body });
    RenderState { blend: Some(1.0), ..state }
}
