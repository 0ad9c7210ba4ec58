//! Joining, staying joined, and joining again.

use std::time::Duration;

use crate::net::protocol::{
    Challenge, ClientMessage, Datagram, Refusal, Secret, ServerMessage, SnapshotPart, Subscription,
    TIMEOUT, Truth, Verdict, Welcome, sync_interval,
};

const RETRY: Duration = Duration::from_millis(100);
const RETRY_WHEN_REFUSED: Duration = Duration::from_secs(1);
/// After this long without a word, what a server said during the handshake no longer holds.
const HANDSHAKE_MEMORY: Duration = Duration::from_secs(5);
/// How overdue a snapshot must be for the link to count as silent.
const SILENCE: Duration = Duration::from_millis(750);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConnectionStatus {
    Waiting,
    Joining,
    Refused(Refusal),
    Connected,
    /// Joined, but nothing has come for this long.
    Silent(Duration),
}

/// A message that is sound and meant for this client.
pub enum Received {
    Welcome(Welcome),
    Snapshot(SnapshotPart),
    Truth(Truth),
    Verdict(Verdict),
}

#[derive(Clone, Copy)]
enum Phase {
    Calling,
    Answering(Challenge),
    Joined { token: Secret, server_time: Duration },
}

pub struct Connection {
    nonces: fastrand::Rng,
    nonce: Secret,
    phase: Phase,
    refusal: Option<Refusal>,
    last_heard: Duration,
    next_try: Duration,
    malformed: u64,
}

impl Connection {
    /// `seed` must differ between runs of a live client, and be hard to guess.
    pub fn new(seed: u64) -> Self {
        let mut nonces = fastrand::Rng::with_seed(seed);
        Self {
            nonce: nonces.u64(..).into(),
            nonces,
            phase: Phase::Calling,
            refusal: None,
            last_heard: Duration::ZERO,
            next_try: Duration::ZERO,
            malformed: 0,
        }
    }

    pub fn handle_datagram(&mut self, datagram: &Datagram) -> Option<Received> {
        let Ok(message) = ServerMessage::decode(&datagram.payload) else {
            self.malformed += 1;
            return None;
        };
        match self.phase {
            Phase::Joined { token, server_time } => {
                self.handle_when_joined(datagram.arrival, message, token, server_time)
            }
            _ => self.handle_handshake(datagram.arrival, message).map(Received::Welcome),
        }
    }

    /// Call every frame. Notices a time-out, and returns the handshake's next message when due.
    pub fn poll_handshake(
        &mut self,
        now: Duration,
        subscription: Subscription,
    ) -> Option<ClientMessage> {
        let silence = now.saturating_sub(self.last_heard);
        match self.phase {
            Phase::Joined { .. } if silence >= TIMEOUT => self.start_over(),
            Phase::Joined { .. } => return None,
            _ if silence >= HANDSHAKE_MEMORY => (self.phase, self.refusal) = (Phase::Calling, None),
            _ => {}
        }
        if now < self.next_try {
            return None;
        }
        self.next_try = now + if self.refusal.is_some() { RETRY_WHEN_REFUSED } else { RETRY };
        Some(match self.phase {
            Phase::Answering(challenge) => ClientMessage::join(self.nonce, challenge, subscription),
            _ => ClientMessage::hello(self.nonce),
        })
    }

    pub fn token(&self) -> Option<Secret> {
        match self.phase {
            Phase::Joined { token, .. } => Some(token),
            _ => None,
        }
    }

    pub fn status(&self, now: Duration, sync_hz: u8) -> ConnectionStatus {
        let silence = now.saturating_sub(self.last_heard);
        match (self.phase, self.refusal) {
            (Phase::Joined { .. }, _) if silence > sync_interval(sync_hz) + SILENCE => {
                ConnectionStatus::Silent(silence)
            }
            (Phase::Joined { .. }, _) => ConnectionStatus::Connected,
            (_, Some(refusal)) => ConnectionStatus::Refused(refusal),
            (Phase::Answering(_), None) => ConnectionStatus::Joining,
            (Phase::Calling, None) => ConnectionStatus::Waiting,
        }
    }

    pub fn malformed(&self) -> u64 {
        self.malformed
    }

    fn handle_handshake(&mut self, now: Duration, message: ServerMessage) -> Option<Welcome> {
        let mut welcomed = None;
        match message {
            ServerMessage::Challenge { nonce, challenge } if nonce == self.nonce => {
                // Only the first is answered at once, so a server cannot set off a flood.
                if matches!(self.phase, Phase::Calling) {
                    self.next_try = now;
                }
                self.phase = Phase::Answering(challenge);
            }
            ServerMessage::Refused { nonce, reason } if nonce == self.nonce => {
                (self.phase, self.refusal) = (Phase::Calling, Some(reason));
                self.next_try = now + RETRY_WHEN_REFUSED;
            }
            ServerMessage::Welcome { nonce, welcome } if nonce == self.nonce => {
                let server_time = welcome.server_time.into();
                self.phase = Phase::Joined { token: welcome.token, server_time };
                self.refusal = None;
                welcomed = Some(welcome);
            }
            _ => return None,
        }
        self.last_heard = now;
        welcomed
    }

    fn handle_when_joined(
        &mut self,
        now: Duration,
        message: ServerMessage,
        own: Secret,
        server_time: Duration,
    ) -> Option<Received> {
        // One tick from the far future would make every true one look stale.
        let latest_possible = server_time + now.saturating_sub(self.last_heard) + TIMEOUT;
        match message {
            ServerMessage::Snapshot { part: SnapshotPart { tick, .. }, .. }
            | ServerMessage::Truth { truth: Truth { tick, .. }, .. }
                if tick.time() > latest_possible =>
            {
                self.malformed += 1;
                None
            }
            ServerMessage::Snapshot { token, part } if token == own => {
                if part.tick.time() > server_time {
                    self.phase = Phase::Joined { token, server_time: part.tick.time() };
                    self.last_heard = now;
                }
                Some(Received::Snapshot(part))
            }
            ServerMessage::Truth { token, truth } if token == own => Some(Received::Truth(truth)),
            ServerMessage::Verdict { token, verdict } if token == own => {
                Some(Received::Verdict(verdict))
            }
            ServerMessage::Ended { token } if token == own => {
                self.start_over();
                None
            }
            _ => None,
        }
    }

    /// A new nonce leads to a new token, so nothing from the old stay can reach the next.
    fn start_over(&mut self) {
        self.nonce = self.nonces.u64(..).into();
        self.phase = Phase::Calling;
    }
}
