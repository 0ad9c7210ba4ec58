//! One client of the load test. It joins and sends inputs as a real one does, but smooths nothing.

use std::time::Duration;

use super::stats::SnapshotStats;
use crate::client::{Connection, OwnSquare, Received};
use crate::live::secret_seed;
use crate::net::protocol::{ClientMessage, Datagram, SnapshotPart, Subscription};
use crate::world::{Arrows, EntityId, Input, Tick, TimedBody};

/// Each client walks round and round these four sides.
const SIDES: [Arrows; 4] = [Arrows::RIGHT, Arrows::DOWN, Arrows::LEFT, Arrows::UP];
const TICKS_PER_SIDE: u64 = 20;
/// Each client is this far ahead of the one before, so that they do not all turn at once.
const STAGGER_TICKS: u64 = 7;

pub struct LoadClient {
    pub connection: Connection,
    /// `None` until the server first welcomes this client.
    avatar: Option<Avatar>,
    pub stats: SnapshotStats,
}

/// A client's own entity.
struct Avatar {
    id: EntityId,
    square: OwnSquare,
}

impl LoadClient {
    pub fn new() -> Self {
        Self {
            connection: Connection::new(secret_seed()),
            avatar: None,
            stats: SnapshotStats::default(),
        }
    }

    pub fn has_ever_joined(&self) -> bool {
        self.avatar.is_some()
    }

    /// `None` while not joined.
    pub fn joined_id(&self) -> Option<EntityId> {
        self.connection.token()?;
        Some(self.avatar.as_ref()?.id)
    }

    pub fn receive(&mut self, datagram: &Datagram) {
        match self.connection.handle_datagram(datagram) {
            Some(Received::Welcome(welcome)) => {
                let id = welcome.id;
                let square = OwnSquare::new(datagram.arrival, welcome);
                self.avatar = Some(Avatar { id, square });
            }
            Some(Received::Snapshot(part)) => self.receive_snapshot(datagram, &part),
            _ => {}
        }
    }

    fn receive_snapshot(&mut self, datagram: &Datagram, part: &SnapshotPart) {
        let Some(avatar) = &mut self.avatar else { return };
        if let Some(body) = part.own_body(avatar.id) {
            let server_state = TimedBody { time: part.tick.time().into(), body };
            avatar.square.reconcile(server_state, part.inputs_applied);
        }
        self.stats.record(datagram, part);
    }

    /// The handshake's next message or, once joined, this frame's inputs.
    pub fn next_message(
        &mut self,
        now: Duration,
        subscription: Subscription,
    ) -> Option<ClientMessage> {
        let handshake = self.connection.poll_handshake(now, subscription);
        let Some(token) = self.connection.token() else { return handshake };
        let Some(avatar) = &mut self.avatar else { return handshake };

        avatar.square.run_ticks(now, |tick| walking_input(avatar.id, tick), |_| {});
        let shots = Vec::new();
        let inputs = avatar.square.inputs_to_send(now, subscription, shots);
        Some(ClientMessage::Inputs { token, inputs })
    }

    pub fn leave_message(&self) -> Option<ClientMessage> {
        let token = self.connection.token()?;
        Some(ClientMessage::Leave { token })
    }
}

fn walking_input(id: EntityId, tick: Tick) -> Input {
    let ticks_walked = tick.0 + u64::from(id.0) * STAGGER_TICKS;
    let side = ticks_walked / TICKS_PER_SIDE % SIDES.len() as u64;
    Input::from(SIDES[side as usize])
}
