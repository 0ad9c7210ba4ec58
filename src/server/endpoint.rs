//! The server joined to a transport: laminar over UDP in a live run, or queues in a simulation.

use std::time::Duration;

use super::{Server, ServerConfig};
use crate::net::Transport;
use crate::world::Tick;

pub struct ServerEndpoint<T: Transport> {
    pub server: Server,
    pub transport: T,
}

impl<T: Transport> ServerEndpoint<T> {
    pub fn new(transport: T, config: ServerConfig) -> Self {
        Self { server: Server::new(config), transport }
    }

    /// Hands the server what has arrived, and sends its replies. Returns true if there may be more.
    pub fn receive(&mut self, now: Duration) -> bool {
        let has_more = self.transport.receive(now, |from, payload| {
            self.server.handle_datagram(now, from, payload);
        });
        self.flush(now);
        has_more
    }

    /// Runs one tick, and sends its snapshots.
    pub fn tick(&mut self, now: Duration, tick: Tick) {
        self.server.handle_tick(now, tick);
        self.flush(now);
    }

    pub fn close(&mut self, now: Duration) {
        self.server.close();
        self.flush(now);
    }

    /// How many datagrams the transport or the server could not read.
    pub fn malformed(&self) -> u64 {
        self.transport.rejected() + self.server.malformed
    }

    fn flush(&mut self, now: Duration) {
        let outgoing = std::iter::from_fn(|| self.server.poll_transmit());
        self.transport.send(now, outgoing);
    }
}
