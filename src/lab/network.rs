//! A server and its clients' links, in memory and in virtual time.
//!
//! Each end has a transport that ends in an inbox and an outbox. This file does what sockets
//! would: it moves datagrams from one end's outbox to the other's inbox.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use crate::client::{Client, ClientConfig};
use crate::net::link::Link;
use crate::net::{ClientEndpoint, MemoryTransport, client_address, client_index};
use crate::server::{Server, ServerConfig, ServerEndpoint};
use crate::world::{Input, Tick};

pub struct Network<T: MemoryTransport> {
    server_endpoint: ServerEndpoint<T>,
    /// Each client's end of its link.
    pub clients: Vec<ClientEndpoint<T>>,
    /// The virtual time.
    pub now: Duration,
    /// The virtual time at which the server started.
    server_started_at: Duration,
    /// What the server's own clock read then.
    server_clock_at_start: Duration,
    next_tick: Tick,
}

impl<T: MemoryTransport> Network<T> {
    /// The server's `first_tick` falls at `now`.
    pub fn new(config: ServerConfig, now: Duration, first_tick: Tick) -> Self {
        Self {
            server_endpoint: ServerEndpoint::new(T::default(), config),
            clients: Vec::new(),
            now,
            server_started_at: now,
            server_clock_at_start: first_tick.time(),
            next_tick: first_tick,
        }
    }

    pub fn add_client(&mut self, link: Link) {
        self.clients.push(ClientEndpoint::new(T::default(), server_address(), link));
    }

    pub fn server(&self) -> &Server {
        &self.server_endpoint.server
    }

    pub fn server_mut(&mut self) -> &mut Server {
        &mut self.server_endpoint.server
    }

    /// Runs every tick and delivers every packet that is due by `until`, in order of time.
    pub fn advance(&mut self, until: Duration, mut after_tick: impl FnMut(&Server, Tick)) {
        loop {
            let tick_due = self.next_tick_due();
            let packet_due = self.next_packet_due();
            let next_due = tick_due.min(packet_due);
            if next_due > until {
                break;
            }
            self.now = self.now.max(next_due);

            // A packet that is due at the instant of a tick is in time for that tick.
            if packet_due <= tick_due {
                self.deliver_to_server();
            } else {
                self.server_endpoint.tick(self.server_clock(), self.next_tick);
                after_tick(self.server(), self.next_tick);
                self.next_tick = self.next_tick.next();
            }
            self.deliver_to_clients();

            // Nobody prints the server's events here, and they must not pile up.
            while self.server_mut().poll_event().is_some() {}
        }
        self.now = until;
    }

    /// Runs one frame of the client on link `index`. `client_now` is the time on its own clock.
    pub fn run_client_frame(
        &mut self,
        index: usize,
        client: &mut Client,
        client_now: Duration,
        config: &ClientConfig,
        read_input: impl FnMut(Tick) -> Input,
    ) {
        let endpoint = &mut self.clients[index];
        let datagrams = endpoint.arrivals.drain(..);
        let to_send = client.frame(client_now, datagrams, config, read_input);
        if let Some(payload) = to_send {
            endpoint.send(self.now, payload);
        }
        endpoint.keep_alive = client.keep_alive();
    }

    fn server_clock(&self) -> Duration {
        self.now - self.server_started_at + self.server_clock_at_start
    }

    fn next_tick_due(&self) -> Duration {
        self.server_started_at + (self.next_tick.time() - self.server_clock_at_start)
    }

    fn next_packet_due(&self) -> Duration {
        let due_times = self.clients.iter().filter_map(ClientEndpoint::next_due);
        due_times.min().unwrap_or(Duration::MAX)
    }

    fn deliver_to_server(&mut self) {
        let server_inbox = &mut self.server_endpoint.transport.queues().inbox;
        for (index, client) in self.clients.iter_mut().enumerate() {
            let is_due = client.next_due().is_some_and(|due| due <= self.now);
            if !is_due {
                continue;
            }
            client.poll(self.now);
            for (_, datagram) in client.transport.queues().outbox.drain(..) {
                server_inbox.push_back((client_address(index), datagram));
            }
        }

        // A transport may stop reading before its inbox is empty.
        while !self.server_endpoint.transport.queues().inbox.is_empty() {
            self.server_endpoint.receive(self.server_clock());
        }
    }

    fn deliver_to_clients(&mut self) {
        for (recipient, datagram) in self.server_endpoint.transport.queues().outbox.drain(..) {
            if let Some(client) = self.clients.get_mut(client_index(recipient)) {
                client.transport.queues().inbox.push_back((server_address(), datagram));
            }
        }

        for client in &mut self.clients {
            while !client.transport.queues().inbox.is_empty() {
                client.poll(self.now);
            }
        }
    }
}

/// Addresses are only labels here.
fn server_address() -> SocketAddr {
    SocketAddr::from((Ipv4Addr::LOCALHOST, 0))
}
