//! Checking a decoded message. Anyone can send a datagram, so no value in one is trusted until it
//! has passed here.

use super::limits::{MAX_INPUT_RUNS, MAX_PENDING_INPUTS, MAX_PENDING_SHOTS, SYNC_HZ_RANGE};
use super::{ClientMessage, Inputs, ServerMessage, SnapshotPart, Subscription, Truth, Welcome};

/// Ticks, times and sequence numbers are below this. It is over a century of microseconds, and yet
/// far from overflow in any sum.
const COUNT_LIMIT: u64 = 1 << 52;

impl ClientMessage {
    pub(super) fn is_valid(&self) -> bool {
        match self {
            Self::Join { subscription, .. } => subscription.is_valid(),
            Self::Inputs { inputs, .. } => inputs.is_valid(),
            Self::Report { report, .. } => report.loss_pct <= 100,
            Self::Hello { .. } | Self::KeepAlive { .. } | Self::Leave { .. } => true,
        }
    }
}

impl ServerMessage {
    pub(super) fn is_valid(&self) -> bool {
        match self {
            Self::Welcome { welcome, .. } => welcome.is_valid(),
            Self::Snapshot { part, .. } => part.is_valid(),
            Self::Truth { truth, .. } => truth.is_valid(),
            Self::Refused { .. }
            | Self::Challenge { .. }
            | Self::Ended { .. }
            | Self::Verdict { .. } => true,
        }
    }
}

impl Subscription {
    fn is_valid(&self) -> bool {
        SYNC_HZ_RANGE.contains(&self.sync_hz)
    }
}

impl Inputs {
    fn is_valid(&self) -> bool {
        let input_count: usize = self.runs.iter().map(|&(_, ticks)| usize::from(ticks)).sum();
        self.subscription.is_valid()
            && self.first_number < COUNT_LIMIT
            && self.sent.0 < COUNT_LIMIT
            && self.runs.len() <= MAX_INPUT_RUNS
            && input_count <= MAX_PENDING_INPUTS
            && self.shots.len() <= MAX_PENDING_SHOTS
    }
}

impl Welcome {
    fn is_valid(&self) -> bool {
        self.spawn.is_on_field() && self.id.is_player() && self.server_time.0 < COUNT_LIMIT
    }
}

impl SnapshotPart {
    fn is_valid(&self) -> bool {
        SYNC_HZ_RANGE.contains(&self.sync_hz)
            && self.tick.0 < COUNT_LIMIT
            && self.sequence < COUNT_LIMIT
            && self.inputs_applied < COUNT_LIMIT
            && self.has_valid_entities()
            && self.has_valid_paths()
    }

    fn has_valid_entities(&self) -> bool {
        for (id, body) in &self.entities {
            if !self.covers.contains(id) || !body.position.is_on_field() {
                return false;
            }
        }
        self.entities.is_sorted_by(|(id, _), (next_id, _)| id < next_id)
    }

    fn has_valid_paths(&self) -> bool {
        self.paths.values().all(|path| {
            let starts_after_tick_zero = path.len() as u64 <= self.tick.0;
            starts_after_tick_zero && path.iter().all(|point| point.position.is_on_field())
        })
    }
}

impl Truth {
    fn is_valid(&self) -> bool {
        self.tick.0 < COUNT_LIMIT
            && self.movement_start.is_none_or(|start| start.applied <= self.tick)
            && self.body.position.is_on_field()
            && self.watched.is_none_or(|(_, body)| body.position.is_on_field())
    }
}
