//! Checking a decoded message. Anyone can send a datagram, so no value in one is trusted until it
//! has passed here.

use super::limits::{
    MAX_GROUP, MAX_INPUT_RUNS, MAX_PENDING_INPUTS, MAX_PENDING_SHOTS, MAX_SCREEN_BYTES,
    SYNC_HZ_RANGE,
};
use super::path::MAX_PATH_TICKS;
use super::{ClientMessage, Inputs, MAX_NEIGHBOURS, ServerMessage, SnapshotPart, Truth, Welcome};
use crate::world::Action;

/// Ticks, times and sequence numbers are below this. It is over a century of microseconds, and yet
/// far from overflow in any sum.
const COUNT_LIMIT: u64 = 1 << 52;

impl ClientMessage {
    pub(super) fn is_valid(&self) -> bool {
        match self {
            Self::Join { subscription, .. } => SYNC_HZ_RANGE.contains(&subscription.sync_hz),
            Self::Inputs {
                inputs: Inputs { subscription, sent, first_number, runs, shots },
                ..
            } => {
                let input_count: usize = runs.iter().map(|&(_, ticks)| usize::from(ticks)).sum();
                SYNC_HZ_RANGE.contains(&subscription.sync_hz)
                    && *first_number < COUNT_LIMIT
                    && sent.0 < COUNT_LIMIT
                    && runs.len() <= MAX_INPUT_RUNS
                    && !runs.iter().any(|(input, _)| matches!(input.action, Some(Action::Shoot(_))))
                    && input_count <= MAX_PENDING_INPUTS
                    && shots.len() <= MAX_PENDING_SHOTS
            }
            Self::Report { report, .. } => report.loss_pct <= 100,
            Self::Screen { wanted, screen, .. } => {
                wanted.len() < MAX_GROUP && screen.len() <= MAX_SCREEN_BYTES
            }
            Self::Hello { .. } | Self::KeepAlive { .. } | Self::Leave { .. } => true,
        }
    }
}

impl ServerMessage {
    pub(super) fn is_valid(&self) -> bool {
        match self {
            Self::Welcome { welcome: Welcome { start, spawn, id, server_time, .. }, .. } => {
                start.is_on_field()
                    && spawn.is_on_field()
                    && id.is_player()
                    && server_time.0 < COUNT_LIMIT
            }
            Self::Snapshot { part, .. } => part.is_valid(),
            Self::Truth { truth: Truth { tick, body, watched, movement_start, .. }, .. } => {
                tick.0 < COUNT_LIMIT
                    && movement_start.is_none_or(|start| start.applied <= *tick)
                    && body.position.is_on_field()
                    && watched.is_none_or(|(_, body)| body.position.is_on_field())
            }
            Self::World { tick, .. } => tick.0 < COUNT_LIMIT,
            Self::Refused { .. }
            | Self::Screen { .. }
            | Self::Challenge { .. }
            | Self::Ended { .. }
            | Self::Verdict { .. } => true,
        }
    }
}

impl SnapshotPart {
    fn is_valid(&self) -> bool {
        let listed = self.entities.iter().map(|(_, body)| body);
        let near = self.neighbours.iter().map(|neighbour| &neighbour.body);
        let own = self.surprise.iter().flat_map(|header| &header.own);
        let mut bodies = listed.chain(near).chain(own).chain(self.paths.values().flatten());
        SYNC_HZ_RANGE.contains(&self.sync_hz)
            && self.tick.0 < COUNT_LIMIT
            && self.sequence < COUNT_LIMIT
            && self.inputs_applied < COUNT_LIMIT
            && self.neighbours.len() <= MAX_NEIGHBOURS
            && bodies.all(|body| body.position.is_on_field())
            && self.entities.iter().all(|(id, _)| self.covers.contains(id))
            && self.entities.is_sorted_by(|(id, _), (next_id, _)| id < next_id)
            // No path starts before tick 0, or is longer than a server makes it.
            && self.paths.values().all(|path| path.len() as u64 <= self.tick.0.min(MAX_PATH_TICKS as u64))
    }
}
