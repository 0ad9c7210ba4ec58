//! A client's end of the network: the simulated link, and then the transport. Only what is no part
//! of the game goes around the link: red's `Truth`, the windows' screens, `Report` and `Leave`.

use std::collections::VecDeque;
use std::iter::from_fn;
use std::net::SocketAddr;
use std::time::Duration;

use super::link::Link;
use super::protocol::{Datagram, skips_link};
use super::traffic::TrafficCounter;
use super::transport::Transport;

const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(500);
/// While no frame takes them, the oldest arrivals make room for the newest.
const MAX_ARRIVALS: usize = 4096;

/// Call `poll` when the transport has something, after `send`, and at `next_due`.
pub struct ClientEndpoint<T: Transport> {
    pub transport: T,
    pub link: Link,
    /// What has come from the server, oldest first, for the client's next frame to take.
    pub arrivals: VecDeque<Datagram>,
    /// A payload that is sent whenever nothing else has been for a while.
    pub keep_alive: Option<Vec<u8>>,
    /// What the server has sent, but for what skips the link.
    pub traffic: TrafficCounter,
    server: SocketAddr,
    last_sent: Duration,
}

impl<T: Transport> ClientEndpoint<T> {
    pub fn new(transport: T, server: SocketAddr, link: Link) -> Self {
        Self {
            transport,
            link,
            arrivals: VecDeque::new(),
            keep_alive: None,
            traffic: TrafficCounter::default(),
            server,
            last_sent: Duration::ZERO,
        }
    }

    pub fn send(&mut self, now: Duration, payload: Vec<u8>) {
        self.link.up.send(now, payload);
        self.last_sent = now;
    }

    /// Skips the simulated link, for a message that is no part of the game.
    pub fn send_at_once(&mut self, now: Duration, payload: Vec<u8>) {
        self.transport.send(now, [(self.server, payload)]);
    }

    /// Moves on whatever is due, in both directions. Returns true if the transport may have more.
    pub fn poll(&mut self, now: Duration) -> bool {
        // 1. Up: from the simulated link to the transport.
        if self.keep_alive_due().is_some_and(|due| now >= due)
            && let Some(payload) = self.keep_alive.clone()
        {
            self.send(now, payload);
        }
        let due = from_fn(|| self.link.up.deliver(now));
        self.transport.send(now, due.map(|datagram| (self.server, datagram.payload)));

        // 2. Down: from the transport to the simulated link. The sender is not checked: a server
        // with several addresses may answer from another, and the client's tokens tell its messages
        // from anyone else's.
        let has_more = self.transport.receive(now, |_sender, payload| {
            let payload = payload.to_vec();
            if skips_link(&payload) {
                self.arrivals.push_back(Datagram { arrival: now, payload });
            } else {
                self.traffic.count(now, &payload);
                self.link.down.send(now, payload);
            }
        });

        // 3. From the simulated link to the client.
        self.arrivals.extend(from_fn(|| self.link.down.deliver(now)));
        self.arrivals.drain(..self.arrivals.len().saturating_sub(MAX_ARRIVALS));
        has_more
    }

    /// When `poll` next has something to do, unless the transport receives something first.
    pub fn next_due(&self) -> Option<Duration> {
        let times = [self.link.up.next_due(), self.link.down.next_due(), self.keep_alive_due()];
        times.into_iter().flatten().min()
    }

    fn keep_alive_due(&self) -> Option<Duration> {
        self.keep_alive.as_ref()?;
        Some(self.last_sent + KEEP_ALIVE_INTERVAL)
    }
}
