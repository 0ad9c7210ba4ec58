//! The client: a state machine that joins, sends keys and smooths what it is told.
//! It reads no clock, opens no socket, draws nothing and measures nothing.

mod attention;
mod connection;
mod entities;
mod look;
mod mode;
mod own_square;
mod session;
mod shots;
mod smoother;
mod truth;

use std::time::Duration;

use crate::protocol::{Arrival, ClientMessage, Outcome, Subscription, datagram_bytes};
use crate::smoothing::Seconds;
use crate::world::{Body, EntityId, Input, Stamped, Tick};

pub use attention::Watch;
pub use connection::{Connection, Received, Status};
pub use entities::Entity;
pub use look::Look;
pub use mode::{Mode, Modes, PerMode, Timing};
pub use own_square::OwnSquare;
pub use session::Session;
pub use smoother::Playback;

/// The settings that a client heeds. Any but `running` may change from one frame to the next.
#[derive(Clone, Copy, Debug)]
pub struct ClientConfig {
    pub mode: Mode,
    /// The modes to work out at all. A run that needs only one is quicker without the rest.
    pub running: Modes,
    pub sync_hz: u8,
    pub buffer: Seconds,
    pub watch: Watch,
    pub reconcile: bool,
}

/// What happened in a frame, for whoever measures.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Joined {
        at: Seconds,
    },
    Snapshot(Receipt),
    Truth(EntityId, Stamped),
    /// One tick's keys, and what they did to the predicted square.
    Played {
        tick: Tick,
        number: u64,
        input: Input,
        before: Body,
        after: Body,
    },
    /// The input that set the square moving: when it reached the server, and when it was applied.
    Started {
        number: u64,
        arrived: Seconds,
        applied: Seconds,
    },
    Judged(Outcome),
    Sent {
        bytes: usize,
    },
}

/// One datagram of a snapshot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Receipt {
    pub sequence: u64,
    pub server_time: Seconds,
    pub arrival: Seconds,
    pub round_trip: Option<Seconds>,
    pub inputs_applied: u64,
    pub bytes: usize,
    /// What it said of the watched entity.
    pub watched: Option<Body>,
}

/// Call `frame` once a frame and send what it returns. Then draw from `session`.
pub struct Client {
    connection: Connection,
    session: Option<Session>,
    status: Status,
    last_frame: Option<Duration>,
    events: Vec<Event>,
}

impl Client {
    pub fn new(seed: u64) -> Self {
        let connection = Connection::new(seed);
        Self {
            connection,
            session: None,
            status: Status::Waiting,
            last_frame: None,
            events: Vec::new(),
        }
    }

    /// `arrivals` is all that has come since the last frame. `controls` gives one tick's keys.
    pub fn frame(
        &mut self,
        now: Duration,
        arrivals: impl IntoIterator<Item = Arrival>,
        config: &ClientConfig,
        controls: impl FnMut(Tick) -> Input,
    ) -> Option<Vec<u8>> {
        let frame = now.saturating_sub(self.last_frame.replace(now).unwrap_or(now));
        self.events.clear();
        arrivals.into_iter().for_each(|arrival| self.receive(now, &arrival, config));

        let truth = self.session.as_ref().map(|session| session.attention.subject);
        let subscription =
            Subscription { sync_hz: config.sync_hz, truth: Some(truth.unwrap_or_default()) };
        let handshake = self.connection.poll_handshake(now, subscription);
        self.status = self.connection.status(now, config.sync_hz);
        let (Some(token), Some(session)) = (self.connection.token(), &mut self.session) else {
            self.session = None;
            return handshake.map(|message| message.encode());
        };

        let has_news = session.play(now, controls, &mut self.events);
        session.draw(now, frame.into(), config);
        has_news.then(|| {
            let inputs = session.own.packet(now, subscription, session.shots.unanswered());
            let payload = ClientMessage::Inputs { token, inputs }.encode();
            self.events.push(Event::Sent { bytes: datagram_bytes(&payload) });
            payload
        })
    }

    fn receive(&mut self, now: Duration, arrival: &Arrival, config: &ClientConfig) {
        let came = Seconds::from(arrival.time);
        match (self.connection.handle_datagram(arrival), &mut self.session) {
            (Some(Received::Welcome(welcome)), session) => {
                *session = Some(Session::new(now, came, welcome, config));
                self.events.push(Event::Joined { at: came });
            }
            (Some(Received::Snapshot(part)), Some(session)) => {
                self.events.push(session.receive_snapshot(now.into(), arrival, &part));
            }
            (Some(Received::Truth(truth)), Some(session)) => {
                session.receive_truth(came, truth, &mut self.events)
            }
            (Some(Received::Verdict(verdict)), Some(session)) => {
                let is_new = session.shots.settle(now.into(), verdict);
                self.events.extend(is_new.then_some(Event::Judged(verdict.outcome)));
            }
            _ => {}
        }
    }

    /// `None` while not joined.
    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// The time of the last frame.
    pub fn now(&self) -> Duration {
        self.last_frame.unwrap_or_default()
    }

    /// Those of the last frame, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn malformed(&self) -> u64 {
        self.connection.malformed()
    }

    /// What to send while no frame can run.
    pub fn keep_alive(&self) -> Option<Vec<u8>> {
        self.connection.token().map(|token| ClientMessage::KeepAlive { token }.encode())
    }

    pub fn farewell(&self) -> Option<Vec<u8>> {
        self.connection.token().map(|token| ClientMessage::Leave { token }.encode())
    }
}
