//! A client's way to the server: the simulated link, then laminar.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use super::Transport;
use crate::net::link::Link;
use crate::net::protocol::{Datagram, is_truth};

const KEEP_ALIVE_AFTER: Duration = Duration::from_millis(500);
/// While no frame takes them, the oldest arrivals make room for the newest.
const MAX_ARRIVALS: usize = 4096;

/// Call `poll` when the socket has something, after `send`, and at `next_due`.
pub struct ClientEndpoint<T: Transport> {
    pub transport: T,
    pub link: Link,
    pub arrivals: VecDeque<Datagram>,
    /// Sent whenever nothing else has been for a while.
    pub keep_alive: Option<Vec<u8>>,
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
            server,
            last_sent: Duration::ZERO,
        }
    }

    pub fn send(&mut self, now: Duration, payload: Vec<u8>) {
        self.link.up.send(now, payload);
        self.last_sent = now;
    }

    /// Goes around the simulated link, for a farewell that cannot wait for it.
    pub fn send_at_once(&mut self, now: Duration, payload: Vec<u8>) {
        self.transport.send(now, [(self.server, payload)]);
    }

    /// Returns true if the socket may have more.
    pub fn poll(&mut self, now: Duration) -> bool {
        if let Some(payload) = self.keep_alive.as_ref().filter(|_| now >= self.keep_alive_due()) {
            self.send(now, payload.clone());
        }
        let outgoing = std::iter::from_fn(|| self.link.up.deliver(now));
        self.transport.send(now, outgoing.map(|(_, payload)| (self.server, payload)));

        // The sender is not checked: a server with several addresses may answer from another,
        // and the client's tokens tell its messages from anyone else's.
        let has_more = self.transport.receive(now, |_, payload| {
            let payload = payload.to_vec();
            if is_truth(&payload) {
                self.arrivals.push_back(Datagram { arrival: now, payload });
            } else {
                self.link.down.send(now, payload);
            }
        });
        while let Some((time, payload)) = self.link.down.deliver(now) {
            self.arrivals.push_back(Datagram { arrival: time, payload });
        }
        self.arrivals.drain(..self.arrivals.len().saturating_sub(MAX_ARRIVALS));
        has_more
    }

    pub fn next_due(&self) -> Option<Duration> {
        let keep_alive = self.keep_alive.as_ref().map(|_| self.keep_alive_due());
        [self.link.up.next_due(), self.link.down.next_due(), keep_alive].into_iter().flatten().min()
    }

    fn keep_alive_due(&self) -> Duration {
        self.last_sent + KEEP_ALIVE_AFTER
    }
}
