//! A server and its clients' links in virtual time, with laminar over in-memory sockets.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use crate::client::{Client, ClientConfig};
use crate::link::Link;
use crate::net::{MemorySocket, Uplink};
use crate::server::{Server, ServerConfig, Station};
use crate::world::{Input, Tick};

/// The server has port 0, and each seat the port after its index.
fn address(port: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port as u16).into()
}

pub struct Network {
    pub station: Station<MemorySocket>,
    pub seats: Vec<Uplink<MemorySocket>>,
    pub now: Duration,
    /// An instant on this clock, and the server's clock at that instant.
    boot: (Duration, Duration),
    next_tick: Tick,
}

impl Network {
    /// The server's `first_tick` falls at `now`.
    pub fn new(config: ServerConfig, now: Duration, first_tick: Tick) -> Self {
        let station = Station::new(MemorySocket::default(), config);
        Self {
            station,
            seats: Vec::new(),
            now,
            boot: (now, first_tick.time()),
            next_tick: first_tick,
        }
    }

    pub fn seat(link: Link) -> Uplink<MemorySocket> {
        Uplink::new(MemorySocket::default(), address(0), link)
    }

    /// Runs every tick and delivers every packet that is due by `until`, in order of time.
    pub fn advance(&mut self, until: Duration, mut after_tick: impl FnMut(&Server, Tick)) {
        loop {
            let tick_due = self.boot.0 + (self.next_tick.time() - self.boot.1);
            let packet_due =
                self.seats.iter().filter_map(Uplink::next_due).min().unwrap_or(Duration::MAX);
            if tick_due.min(packet_due) > until {
                break;
            }
            self.now = self.now.max(tick_due.min(packet_due));
            let server_now = self.now - self.boot.0 + self.boot.1;
            if packet_due <= tick_due {
                self.carry_to_server(server_now);
            } else {
                self.station.tick(server_now, self.next_tick);
                after_tick(&self.station.server, self.next_tick);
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
        let uplink = &mut self.seats[seat];
        if let Some(payload) = client.frame(client_now, uplink.arrivals.drain(..), config, controls)
        {
            uplink.send(self.now, payload);
        }
        uplink.keep_alive = client.keep_alive();
    }

    fn carry_to_server(&mut self, server_now: Duration) {
        let inbox = &mut self.station.transport.socket().inbox;
        for (index, seat) in self.seats.iter_mut().enumerate() {
            if seat.next_due().is_some_and(|due| due <= self.now) {
                seat.poll(self.now);
                let sent = seat.transport.socket().outbox.drain(..);
                inbox.extend(sent.map(|(_, datagram)| (address(index + 1), datagram)));
            }
        }
        while !self.station.transport.socket().inbox.is_empty() {
            self.station.receive(server_now);
        }
    }

    fn carry_to_seats(&mut self) {
        while let Some((to, datagram)) = self.station.transport.socket().outbox.pop_front() {
            let seat =
                usize::from(to.port()).checked_sub(1).and_then(|index| self.seats.get_mut(index));
            if let Some(seat) = seat {
                seat.transport.socket().inbox.push_back((address(0), datagram));
            }
        }
        for seat in &mut self.seats {
            while !seat.transport.socket().inbox.is_empty() {
                seat.poll(self.now);
            }
        }
        while self.station.server.poll_event().is_some() {}
    }
}
