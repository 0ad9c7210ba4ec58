//! The client: a state machine that joins, sends keys, smooths what it is told and measures it.
//! It reads no clock, opens no socket and draws nothing.

mod clocks;
mod connection;
mod entity;
mod input_log;
mod link_meter;
mod local;
mod mode;
mod motion_meter;
mod predict;
mod series;
mod session;
mod truth;

use std::time::Duration;

use crate::protocol::{Arrival, ClientMessage, Subscription};
use crate::smoothing::Seconds;
use crate::world::{Input, Tick};
use link_meter::datagram_bytes;
use series::Series;

pub use connection::{Connection, Received, Status};
pub use input_log::InputLog;
pub use link_meter::Fate;
pub use mode::{Mode, PerMode};
pub use series::Moments;
pub use session::Session;

/// The settings that a client heeds. Any of them may change from one frame to the next.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub mode: Mode,
    pub sync_hz: u8,
    pub buffer: Seconds,
}

/// Call `frame` once a frame and send what it returns. Then draw from `session`.
pub struct Client {
    connection: Connection,
    session: Option<Session>,
    status: Status,
    last_frame: Option<Duration>,
    frame_seconds: Series,
}

impl Client {
    pub fn new(seed: u64) -> Self {
        Self {
            connection: Connection::new(seed),
            session: None,
            status: Status::Waiting,
            last_frame: None,
            frame_seconds: Series::over(Seconds(1.0)),
        }
    }

    /// `arrivals` is all that has come since the last frame. `controls` gives one tick's keys.
    pub fn frame(
        &mut self,
        now: Duration,
        arrivals: impl IntoIterator<Item = Arrival>,
        tuning: Tuning,
        mut controls: impl FnMut(Tick) -> Input,
    ) -> Option<Vec<u8>> {
        let frame =
            self.last_frame.replace(now).map(|last| Seconds::from(now.saturating_sub(last)));
        if let Some(frame) = frame {
            self.frame_seconds.push(now.into(), frame.0);
        }
        arrivals.into_iter().for_each(|arrival| self.receive(now, &arrival, tuning));

        let subscription = Subscription { sync_hz: tuning.sync_hz, truth: true };
        let handshake = self.connection.poll_handshake(now, subscription);
        self.status = self.connection.status(now, tuning.sync_hz);
        let (Some(token), Some(session)) = (self.connection.token(), &mut self.session) else {
            self.session = None;
            return handshake.map(|message| message.encode());
        };

        let has_news = session.play_inputs(now, &mut controls);
        session.draw(now, frame.unwrap_or_default(), tuning);
        has_news.then(|| {
            let inputs = session.inputs.packet(now, subscription);
            let payload = ClientMessage::Inputs { token, inputs }.encode();
            session.link.bytes_up.push(now.into(), datagram_bytes(&payload));
            payload
        })
    }

    fn receive(&mut self, now: Duration, arrival: &Arrival, tuning: Tuning) {
        let came = Seconds::from(arrival.time);
        match (self.connection.handle_datagram(arrival), &mut self.session) {
            (Some(Received::Welcome(welcome)), session) => {
                *session = Some(Session::new(now, came, welcome, tuning));
            }
            (Some(Received::Snapshot(part)), Some(session)) => {
                session.link.bytes_down.push(came, datagram_bytes(&arrival.payload));
                session.receive_snapshot(now.into(), came, &part);
            }
            (Some(Received::Truth(tick, body)), Some(session)) => {
                session.receive_truth(came, tick, body);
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

    pub fn frames_per_second(&self) -> Option<f64> {
        self.frame_seconds.recent().mean().filter(|&mean| mean > 0.0).map(f64::recip)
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
