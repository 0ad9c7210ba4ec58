//! Joining a server, noticing when it has gone, and joining again.
//!
//! The order of the messages is drawn at the top of `net/protocol/mod.rs`.

use std::time::Duration;

use crate::net::protocol::{
    Challenge, ClientMessage, Datagram, Refusal, Secret, ServerMessage, Subscription, TIMEOUT,
};
use crate::smoothing::Seconds;

/// Any message of the handshake may be lost, so it is repeated at this interval.
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
const RETRY_INTERVAL_WHEN_REFUSED: Duration = Duration::from_secs(1);
/// After this much silence a challenge or a refusal is forgotten, and the handshake starts again.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// How overdue a snapshot must be for the link to count as silent.
const SILENT_AFTER: Seconds = Seconds(0.75);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConnectionStatus {
    /// No server has answered.
    Waiting,
    Joining,
    Refused(Refusal),
    Connected,
    /// Joined, but nothing has come for this long.
    Silent(Duration),
}

#[derive(Clone, Copy)]
enum Phase {
    /// Sending `Hello`, until a challenge comes.
    SendingHello,
    /// Echoing the challenge in `Join`, until a welcome comes.
    SendingJoin(Challenge),
    Joined {
        token: Secret,
    },
}

pub struct Connection {
    phase: Phase,
    rng: fastrand::Rng,
    /// Names this attempt to join. The server's replies must repeat it.
    nonce: Secret,
    refusal: Option<Refusal>,
    next_retry: Duration,
    last_heard: Duration,
    /// While joined, the server's time in the message that came at `last_heard`.
    server_time: Duration,
    /// How many datagrams could not be decoded.
    pub malformed: u64,
}

impl Connection {
    /// `seed` must differ between runs of a live client, and be hard to guess.
    pub fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let nonce = rng.u64(..).into();
        Self {
            phase: Phase::SendingHello,
            rng,
            nonce,
            refusal: None,
            next_retry: Duration::ZERO,
            last_heard: Duration::ZERO,
            server_time: Duration::ZERO,
            malformed: 0,
        }
    }

    /// Decodes a datagram, and returns its message if that is sound and meant for this client.
    pub fn handle_datagram(&mut self, datagram: &Datagram) -> Option<ServerMessage> {
        let now = datagram.arrival;
        let message = match ServerMessage::decode(&datagram.payload) {
            Ok(message) if message.secret() != self.token().unwrap_or(self.nonce) => return None,
            Ok(message) if !self.is_from_the_future(now, &message) => message,
            _ => {
                self.malformed += 1;
                return None;
            }
        };
        match (self.phase, &message) {
            (Phase::Joined { .. }, ServerMessage::Snapshot { part, .. }) => {
                // Only a newer snapshot shows that the server is still running.
                if part.tick.time() > self.server_time {
                    self.server_time = part.tick.time();
                    self.last_heard = now;
                }
            }
            (Phase::Joined { .. }, ServerMessage::Ended { .. }) => self.start_over(),
            (Phase::Joined { .. }, ServerMessage::Welcome { .. }) => return None,
            (Phase::Joined { .. }, _) => {}
            _ => self.handle_handshake(now, &message)?,
        }
        Some(message)
    }

    /// Call every frame. Notices a time-out, and returns the handshake's next message when due.
    pub fn poll_handshake(
        &mut self,
        now: Duration,
        subscription: Subscription,
    ) -> Option<ClientMessage> {
        self.check_for_timeout(now);
        if now < self.next_retry {
            return None;
        }
        let message = match self.phase {
            Phase::SendingHello => ClientMessage::hello(self.nonce),
            Phase::SendingJoin(challenge) => {
                ClientMessage::join(self.nonce, challenge, subscription)
            }
            Phase::Joined { .. } => return None,
        };
        self.next_retry = match self.refusal {
            Some(_) => now + RETRY_INTERVAL_WHEN_REFUSED,
            None => now + RETRY_INTERVAL,
        };
        Some(message)
    }

    /// `None` while not joined.
    pub fn token(&self) -> Option<Secret> {
        match self.phase {
            Phase::Joined { token } => Some(token),
            _ => None,
        }
    }

    pub fn status(&self, now: Duration, subscription: Subscription) -> ConnectionStatus {
        let silence = now.saturating_sub(self.last_heard);
        let Subscription { send, sync_hz, .. } = subscription;
        let is_silent =
            Seconds::from(silence) > send.max_gap(send.shared_hz(sync_hz)) + SILENT_AFTER;
        match (self.phase, self.refusal) {
            (Phase::Joined { .. }, _) if is_silent => ConnectionStatus::Silent(silence),
            (Phase::Joined { .. }, _) => ConnectionStatus::Connected,
            (_, Some(refusal)) => ConnectionStatus::Refused(refusal),
            (Phase::SendingJoin(_), None) => ConnectionStatus::Joining,
            (Phase::SendingHello, None) => ConnectionStatus::Waiting,
        }
    }

    fn check_for_timeout(&mut self, now: Duration) {
        let silence = now.saturating_sub(self.last_heard);
        let is_joined = self.token().is_some();
        if is_joined && silence >= TIMEOUT {
            self.start_over();
        } else if !is_joined && silence >= HANDSHAKE_TIMEOUT {
            self.phase = Phase::SendingHello;
            self.refusal = None;
        }
    }

    /// `None` if the message is no part of a handshake.
    fn handle_handshake(&mut self, now: Duration, message: &ServerMessage) -> Option<()> {
        self.phase = match *message {
            ServerMessage::Challenge { challenge, .. } => {
                // Only the first challenge is answered at once, so a server cannot set off a flood.
                if matches!(self.phase, Phase::SendingHello) {
                    self.next_retry = now;
                }
                Phase::SendingJoin(challenge)
            }
            ServerMessage::Refused { reason, .. } => {
                self.refusal = Some(reason);
                self.next_retry = now + RETRY_INTERVAL_WHEN_REFUSED;
                Phase::SendingHello
            }
            ServerMessage::Welcome { welcome, .. } => {
                self.refusal = None;
                self.server_time = welcome.server_time.into();
                Phase::Joined { token: welcome.token }
            }
            _ => return None,
        };
        self.last_heard = now;
        Some(())
    }

    /// Whether the message has a tick that the server cannot have reached. If one were accepted,
    /// every true snapshot after it would look stale.
    fn is_from_the_future(&self, now: Duration, message: &ServerMessage) -> bool {
        let tick = match message {
            ServerMessage::Snapshot { part, .. } => part.tick,
            ServerMessage::Truth { truth, .. } => truth.tick,
            _ => return false,
        };
        let server_time_now = self.server_time + now.saturating_sub(self.last_heard);
        tick.time() > server_time_now + TIMEOUT
    }

    /// A new nonce leads to a new token, so no message of the old session can reach the next.
    fn start_over(&mut self) {
        self.nonce = self.rng.u64(..).into();
        self.phase = Phase::SendingHello;
    }
}
