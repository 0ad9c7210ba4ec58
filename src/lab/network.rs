//! A server and its clients' links in virtual time, with laminar over in-memory sockets.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use crate::client::{Client, ClientConfig};
use crate::net::link::Link;
use crate::net::{ClientEndpoint, MemoryTransport};
use crate::server::{Server, ServerConfig, ServerEndpoint};
use crate::world::{Input, Tick};

/// The server has port 0, and each seat the port after its index.
fn address(port: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port as u16).into()
}

pub struct Network<T: MemoryTransport> {
    pub endpoint: ServerEndpoint<T>,
    pub seats: Vec<ClientEndpoint<T>>,
    pub now: Duration,
    /// An instant on this clock, and the server's clock at that instant.
    boot: (Duration, Duration),
    next_tick: Tick,
}

impl<T: MemoryTransport> Network<T> {
    /// The server's `first_tick` falls at `now`.
    pub fn new(config: ServerConfig, now: Duration, first_tick: Tick) -> Self {
        let endpoint = ServerEndpoint::new(T::default(), config);
        Self {
            endpoint,
            seats: Vec::new(),
            now,
            boot: (now, first_tick.time()),
            next_tick: first_tick,
        }
    }

    pub fn seat(link: Link) -> ClientEndpoint<T> {
        ClientEndpoint::new(T::default(), address(0), link)
    }

    /// Runs every tick and delivers every packet that is due by `until`, in order of time.
    pub fn advance(&mut self, until: Duration, mut after_tick: impl FnMut(&Server, Tick)) {
        loop {
            let tick_due = self.boot.0 + (self.next_tick.time() - self.boot.1);
            let packet_due = self
                .seats
                .iter()
                .filter_map(ClientEndpoint::next_due)
                .min()
                .unwrap_or(Duration::MAX);
            if tick_due.min(packet_due) > until {
                break;
            }
            self.now = self.now.max(tick_due.min(packet_due));
            let server_now = self.now - self.boot.0 + self.boot.1;
            if packet_due <= tick_due {
                self.carry_to_server(server_now);
            } else {
                self.endpoint.tick(server_now, self.next_tick);
                after_tick(&self.endpoint.server, self.next_tick);
                self.next_tick = self.next_tick.next();
            }
            self.carry_to_seats();
        }
        self.now = until;
    }

    /// Runs one frame of the client in a seat. `client_now` is the time on its own clock.
    pub fn frame(
        &mut self,
        seat: usize,
        client: &mut Client,
        client_now: Duration,
        config: &ClientConfig,
        controls: impl FnMut(Tick) -> Input,
    ) {
        let endpoint = &mut self.seats[seat];
        if let Some(payload) =
            client.frame(client_now, endpoint.arrivals.drain(..), config, controls)
        {
            endpoint.send(self.now, payload);
        }
        endpoint.keep_alive = client.keep_alive();
    }

    fn carry_to_server(&mut self, server_now: Duration) {
        let inbox = &mut self.endpoint.transport.queues().inbox;
        for (index, seat) in self.seats.iter_mut().enumerate() {
            if seat.next_due().is_some_and(|due| due <= self.now) {
                seat.poll(self.now);
                let sent = seat.transport.queues().outbox.drain(..);
                inbox.extend(sent.map(|(_, datagram)| (address(index + 1), datagram)));
            }
        }
        while !self.endpoint.transport.queues().inbox.is_empty() {
            self.endpoint.receive(server_now);
        }
    }

    fn carry_to_seats(&mut self) {
        while let Some((to, datagram)) = self.endpoint.transport.queues().outbox.pop_front() {
            let seat =
                usize::from(to.port()).checked_sub(1).and_then(|index| self.seats.get_mut(index));
            if let Some(seat) = seat {
                seat.transport.queues().inbox.push_back((address(0), datagram));
            }
        }
        for seat in &mut self.seats {
            while !seat.transport.queues().inbox.is_empty() {
                seat.poll(self.now);
            }
        }
        while self.endpoint.server.poll_event().is_some() {}
    }
}
