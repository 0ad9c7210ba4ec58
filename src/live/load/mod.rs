//! The load test: many windowless clients that move, and count what they receive.

mod counts;
mod load_client;
mod report;
mod sockets;

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::interrupt::Interrupt;
use super::laminar::LaminarTransport;
use crate::net::protocol::{ClientMessage, Datagram, Subscription};
use crate::net::{Transport, client_address, client_index};
use crate::world::{EntityId, Tick};
use counts::Counts;
use load_client::LoadClient;
use sockets::ClientSockets;

pub use report::LoadReport;

/// After this long the measurement starts with the clients that have joined.
const JOIN_TIMEOUT: Duration = Duration::from_secs(3);
/// The longest that one frame may spend reading, so that a flood cannot hang the test.
const MAX_READ_TIME: Duration = Duration::from_secs(3);

/// Joins `client_count` clients to the server, and then measures for `duration`.
pub fn run_load(
    server: SocketAddr,
    client_count: usize,
    subscription: Subscription,
    duration: Duration,
    stop: &Interrupt,
) -> anyhow::Result<LoadReport> {
    // The first client also asks for `Truth` messages, which say how many ticks the server has run.
    let mut clients =
        vec![LoadClient::new(Subscription { truth: Some(EntityId(0)), ..subscription })];
    clients.resize_with(client_count, || LoadClient::new(subscription));
    let transport = LaminarTransport::new(ClientSockets::open(server, client_count)?);
    let mut test = LoadTest { transport, clients, start: Instant::now(), now: Duration::ZERO };

    // 1. Join.
    while test.joined_ids().len() < client_count && test.now <= JOIN_TIMEOUT && !stop.is_raised() {
        test.run_frame();
    }

    // 2. Measure, without what came while clients were still joining.
    let measured_from = test.now;
    let joined_ids = test.joined_ids();
    for client in &mut test.clients {
        client.counts = Counts::default();
        client.counts.unseen_ids = joined_ids.clone();
    }
    while !joined_ids.is_empty() && test.now < measured_from + duration && !stop.is_raised() {
        test.run_frame();
    }

    // 3. Leave.
    test.send_from_each(|client| Some(ClientMessage::Leave { token: client.connection.token()? }));
    Ok(LoadReport::new(&test.clients, measured_from..test.now, subscription))
}

struct LoadTest {
    transport: LaminarTransport<ClientSockets>,
    clients: Vec<LoadClient>,
    start: Instant,
    /// The time of the last frame.
    now: Duration,
}

impl LoadTest {
    /// Waits for the next tick, and runs one frame of every client.
    fn run_frame(&mut self) {
        std::thread::sleep(Tick::at(self.now).next().time().saturating_sub(self.start.elapsed()));
        let now = self.start.elapsed();
        self.now = now;

        // The transport reads only so much in one call, so this may take several.
        let mut has_more = true;
        while has_more && self.start.elapsed() < now + MAX_READ_TIME {
            has_more = self.transport.receive(now, |address, payload| {
                let datagram = Datagram { arrival: now, payload: payload.to_vec() };
                self.clients[client_index(address)].receive(datagram);
            });
        }
        self.send_from_each(|client| client.next_message(now));
    }

    fn send_from_each(&mut self, message_of: impl Fn(&mut LoadClient) -> Option<ClientMessage>) {
        let payloads = self.clients.iter_mut().enumerate().filter_map(|(index, client)| {
            Some((client_address(index), message_of(client)?.encode()))
        });
        self.transport.send(self.now, payloads);
    }

    fn joined_ids(&self) -> BTreeSet<EntityId> {
        self.clients.iter().flat_map(|client| &client.own).map(|(id, _)| *id).collect()
    }
}
