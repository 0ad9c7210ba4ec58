//! One client of the load test. It joins and sends inputs as a real one does, but smooths nothing.

use std::time::Duration;

use super::counts::Counts;
use crate::client::{Connection, ConnectionStatus, OwnSquare};
use crate::live::secret_seed;
use crate::net::protocol::{ClientMessage, Datagram, ServerMessage, Subscription, datagram_bytes};
use crate::world::{Arrows, EntityId, Input, Tick};

/// Each client walks round and round these four sides.
const SIDES: [Arrows; 4] = [Arrows::RIGHT, Arrows::DOWN, Arrows::LEFT, Arrows::UP];
const TICKS_PER_SIDE: u64 = 20;
/// Each client is this far ahead of the one before, so that they do not all turn at once.
const STAGGER_TICKS: u64 = 7;

pub struct LoadClient {
    pub connection: Connection,
    subscription: Subscription,
    /// `None` until the server first welcomes this client.
    pub own: Option<(EntityId, OwnSquare)>,
    /// Whether it has ever lost its session, even if it has joined again since.
    was_dropped: bool,
    pub counts: Counts,
}

impl LoadClient {
    pub fn new(subscription: Subscription) -> Self {
        let connection = Connection::new(secret_seed());
        Self { connection, subscription, own: None, was_dropped: false, counts: Counts::default() }
    }

    pub fn receive(&mut self, datagram: Datagram) {
        match self.connection.handle_datagram(&datagram) {
            Some(ServerMessage::Welcome { welcome, .. }) => {
                self.own = Some((welcome.id, OwnSquare::new(datagram.arrival, welcome)));
                self.counts.on_join();
            }
            Some(ServerMessage::Snapshot { part, .. }) => {
                self.counts.on_snapshot(&part, datagram_bytes(&datagram.payload));
                if let Some((_, square)) = &mut self.own {
                    square.receive(part.tick.time().into(), &part, &mut Vec::new());
                }
            }
            Some(ServerMessage::Truth { truth, .. }) => {
                self.counts.ticks_run.observe(truth.ticks_run.into());
            }
            _ => {}
        }
    }

    /// The handshake's next message or, once joined, this frame's inputs.
    pub fn next_message(&mut self, now: Duration) -> Option<ClientMessage> {
        let handshake = self.connection.poll_handshake(now, self.subscription);
        let Some(token) = self.connection.token() else {
            self.was_dropped = self.own.is_some();
            return handshake;
        };
        let (id, square) = self.own.as_mut()?;
        square.run_ticks(now, |tick| walking_input(*id, tick), &mut Vec::new());
        let inputs = square.inputs_to_send(now, self.subscription, Vec::new());
        Some(ClientMessage::Inputs { token, inputs })
    }

    /// Why it has not joined and stayed, if it has not.
    pub fn failure(&self, now: Duration) -> Option<String> {
        let cause = match self.connection.status(now, self.subscription) {
            _ if self.was_dropped => "the server closed, restarted or stood still",
            ConnectionStatus::Connected => return None,
            ConnectionStatus::Refused(refusal) => &refusal.to_string(),
            ConnectionStatus::Silent(_) => "the server fell silent",
            ConnectionStatus::Waiting | ConnectionStatus::Joining => "the server did not answer",
        };
        Some(cause.to_owned())
    }
}

fn walking_input(id: EntityId, tick: Tick) -> Input {
    let ticks_walked = tick.0 + u64::from(id.0) * STAGGER_TICKS;
    SIDES[(ticks_walked / TICKS_PER_SIDE) as usize % SIDES.len()].into()
}
