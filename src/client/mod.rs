//! The client: a state machine that joins a server, sends inputs and smooths what it is told.
//! Start at [`Client::frame`].
//!
//! It reads no clock, opens no socket, draws nothing and measures nothing. So a window and a
//! simulation in virtual time run the very same code.

mod connection;
mod entities;
mod event;
mod interpolation;
mod mode;
mod own_square;
mod parting;
mod predicted;
mod red;
mod render_state;
mod rollback;
mod session;
mod shots;
mod watch;

use std::time::Duration;

use crate::net::protocol::{
    ClientMessage, Datagram, Secret, SendRule, ServerMessage, Subscription, datagram_bytes,
};
use crate::smoothing::Seconds;
use crate::world::{Input, Tick};

pub use connection::{Connection, ConnectionStatus};
pub use entities::Blue;
pub use event::{Event, SnapshotInfo};
pub use interpolation::PlaybackStatus;
pub use mode::{Buffering, Mode};
pub use own_square::OwnSquare;
pub use parting::Parting;
pub use render_state::RenderState;
pub use session::Session;
pub use shots::{FiredShot, TimedHit};
pub use watch::Watch;

/// The settings that a client uses. Any of them may change from one frame to the next.
#[derive(Clone, Copy, Debug)]
pub struct ClientConfig {
    pub mode: Mode,
    /// Snapshots a second to ask the server for.
    pub sync_hz: u8,
    pub send: SendRule,
    /// The jitter buffer of `buffered` and `hermite`.
    pub buffer: Seconds,
    pub watch: Watch,
    pub reconcile: bool,
    /// Whether to ask the server for what `rollback` needs. Without that it has only its own square.
    pub rolls_back: bool,
    pub input_delay_ticks: usize,
    /// Whether `adaptive` may guess past the newest snapshot.
    pub guess: bool,
    /// Whether the snapshots' velocities are used.
    pub velocity: bool,
}

/// Call `frame` once a frame and send what it returns. Then draw from `session`.
pub struct Client {
    connection: Connection,
    /// `None` while not joined.
    session: Option<Session>,
    status: ConnectionStatus,
    last_frame: Option<Duration>,
    events: Vec<Event>,
    /// The last frame's messages that are for its window alone: other screens, and the world.
    pub for_window: Vec<ServerMessage>,
}

impl Client {
    pub fn new(seed: u64) -> Self {
        Self {
            connection: Connection::new(seed),
            session: None,
            status: ConnectionStatus::Waiting,
            last_frame: None,
            events: Vec::new(),
            for_window: Vec::new(),
        }
    }

    /// One pass of the client loop: the article's `OnReceive`, `OnUpdate` and `OnSend`.
    ///
    /// `datagrams` is all that has arrived since the last frame, and `read_input` gives the keys
    /// for a tick. Returns the datagram to send to the server, if there is one.
    pub fn frame(
        &mut self,
        now: Duration,
        datagrams: impl IntoIterator<Item = Datagram>,
        config: &ClientConfig,
        read_input: impl FnMut(Tick) -> Input,
    ) -> Option<Vec<u8>> {
        let delta_time = now.saturating_sub(self.last_frame.unwrap_or(now));
        self.last_frame = Some(now);
        self.events.clear();
        self.for_window.clear();

        // 1. Receive. Each snapshot goes to interpolation and to reconciliation.
        for datagram in datagrams {
            self.receive(now, &datagram, config);
        }

        // 2. Until the server has welcomed this client, only try to join.
        let subscription = self.subscription(config);
        let handshake = self.connection.poll_handshake(now, subscription);
        self.status = self.connection.status(now, subscription);
        let Some(token) = self.connection.token() else {
            self.session = None;
            return handshake.map(|message| message.encode());
        };
        let session = self.session.as_mut()?;

        // 3. Read the keys for each tick that has begun. Green and the prediction move at once.
        let has_new_input = session.run_ticks(now, config, read_input, &mut self.events);

        // 4. Work out where to draw every square.
        session.update_positions(now, delta_time.into(), config);

        // 5. Send every input that the server has not yet acknowledged.
        if !has_new_input {
            return None;
        }
        let inputs =
            session.own.inputs_to_send(now, subscription, session.shots.unanswered.clone());
        let payload = ClientMessage::Inputs { token, inputs }.encode();
        self.events.push(Event::Sent { bytes: datagram_bytes(&payload) });
        Some(payload)
    }

    fn receive(&mut self, now: Duration, datagram: &Datagram, config: &ClientConfig) {
        let Some(message) = self.connection.handle_datagram(datagram) else { return };
        let arrival = Seconds::from(datagram.arrival);
        match (message, &mut self.session) {
            (ServerMessage::Welcome { welcome, .. }, _) => {
                self.session = Some(Session::new(now, arrival, welcome, config));
                self.events.push(Event::Joined { at: arrival });
            }
            (ServerMessage::Snapshot { part, .. }, Some(session)) => {
                session.receive_snapshot(now.into(), datagram, &part, config, &mut self.events);
            }
            (ServerMessage::Truth { truth, .. }, Some(session)) => {
                session.receive_truth(arrival, truth, &mut self.events);
            }
            (ServerMessage::Verdict { verdict, .. }, Some(session)) => {
                let is_new = session.shots.receive_verdict(now.into(), verdict);
                if is_new {
                    self.events.push(Event::ShotJudged(verdict.outcome));
                }
            }
            (message @ (ServerMessage::Screen { .. } | ServerMessage::World { .. }), _) => {
                self.for_window.push(message);
            }
            _ => {}
        }
    }

    /// What to ask the server for: snapshots at the sync rate, and the true positions for red.
    fn subscription(&self, config: &ClientConfig) -> Subscription {
        let watched = self.session.as_ref().map(Session::watched_id);
        Subscription {
            sync_hz: config.sync_hz,
            send: if self.is_link_bad() { SendRule::Steady } else { config.send },
            neighbours: config.rolls_back,
            truth: Some(watched.unwrap_or_default()),
        }
    }

    /// Whether it is too bad for sending on surprise to gain anything.
    pub fn is_link_bad(&self) -> bool {
        let Some(session) = &self.session else { return false };
        !session.entities.interpolation.of(Mode::Adaptive).timeline().suits_surprise()
    }

    /// `None` while not joined.
    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    pub fn status(&self) -> ConnectionStatus {
        self.status
    }

    /// The time of the last frame.
    pub fn now(&self) -> Duration {
        self.last_frame.unwrap_or_default()
    }

    /// What happened in the last frame, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many datagrams could not be decoded.
    pub fn malformed(&self) -> u64 {
        self.connection.malformed
    }

    /// What to send while no frame can run, as when the window is being dragged.
    pub fn keep_alive(&self) -> Option<Vec<u8>> {
        self.message(|token| ClientMessage::KeepAlive { token })
    }

    /// The bytes of a message that carries this session's token. `None` if there is no session.
    pub fn message(&self, with_token: impl FnOnce(Secret) -> ClientMessage) -> Option<Vec<u8>> {
        Some(with_token(self.connection.token()?).encode())
    }
}
