//! The load test: many windowless clients that move, and count what they receive.

mod load_client;
mod report;
mod sockets;
mod stats;

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::interrupt::Interrupt;
use super::laminar::LaminarTransport;
use crate::net::Transport;
use crate::net::protocol::{ClientMessage, Datagram, Subscription};
use crate::world::{EntityId, Tick};
use load_client::LoadClient;
use sockets::{ClientSockets, address_of_client, client_of_address};
use stats::SnapshotStats;

pub use report::LoadReport;

/// After this long the measurement starts with the clients that have joined.
const JOIN_TIMEOUT: Duration = Duration::from_secs(3);
/// The longest that one pass may spend reading, so that a flood cannot hang the test.
const MAX_READ_TIME: Duration = Duration::from_secs(3);

/// Joins `clients` clients to the server, and then measures for `duration`.
pub fn run_load(
    server: SocketAddr,
    clients: usize,
    subscription: Subscription,
    duration: Duration,
    stop: &Interrupt,
) -> anyhow::Result<LoadReport> {
    let mut test = LoadTest::new(server, clients, subscription)?;

    // 1. Join.
    let mut now = test.exchange_messages();
    while !test.have_all_joined() && now <= JOIN_TIMEOUT && !stop.is_raised() {
        test.sleep_until_tick_after(now);
        now = test.exchange_messages();
    }

    // 2. Measure.
    let measured_from = now;
    let joined_ids = test.joined_ids();
    if !joined_ids.is_empty() && !stop.is_raised() {
        test.restart_stats(&joined_ids);
        while now < measured_from + duration && !stop.is_raised() {
            test.sleep_until_tick_after(now);
            now = test.exchange_messages();
        }
    }

    // 3. Leave.
    test.send_from_each(now, |client| client.leave_message());
    Ok(LoadReport::new(&test.clients, now, now - measured_from, subscription))
}

struct LoadTest {
    transport: LaminarTransport<ClientSockets>,
    clients: Vec<LoadClient>,
    subscription: Subscription,
    start: Instant,
}

impl LoadTest {
    fn new(
        server: SocketAddr,
        client_count: usize,
        subscription: Subscription,
    ) -> anyhow::Result<Self> {
        Ok(Self {
            transport: LaminarTransport::new(ClientSockets::open(server, client_count)?),
            clients: (0..client_count).map(|_| LoadClient::new()).collect(),
            subscription,
            start: Instant::now(),
        })
    }

    /// One frame of every client. Returns its time.
    fn exchange_messages(&mut self) -> Duration {
        let now = self.start.elapsed();
        self.read_every_socket(now);
        let subscription = self.subscription;
        self.send_from_each(now, |client| client.next_message(now, subscription));
        now
    }

    /// The transport reads only so much in one call, so this may take several.
    fn read_every_socket(&mut self, now: Duration) {
        loop {
            self.transport.receive(now, |address, payload| {
                let datagram = Datagram { arrival: now, payload: payload.to_vec() };
                self.clients[client_of_address(address)].receive(&datagram);
            });
            let is_out_of_time = self.start.elapsed() >= now + MAX_READ_TIME;
            if !self.transport.socket().is_mid_sweep() || is_out_of_time {
                return;
            }
        }
    }

    fn send_from_each(
        &mut self,
        now: Duration,
        mut message_of: impl FnMut(&mut LoadClient) -> Option<ClientMessage>,
    ) {
        let payloads = self.clients.iter_mut().enumerate().filter_map(|(index, client)| {
            let message = message_of(client)?;
            Some((address_of_client(index), message.encode()))
        });
        self.transport.send(now, payloads);
    }

    fn sleep_until_tick_after(&self, time: Duration) {
        let next_tick = Tick::at(time).next();
        std::thread::sleep(next_tick.time().saturating_sub(self.start.elapsed()));
    }

    fn have_all_joined(&self) -> bool {
        self.clients.iter().all(|client| client.joined_id().is_some())
    }

    fn joined_ids(&self) -> BTreeSet<EntityId> {
        self.clients.iter().filter_map(LoadClient::joined_id).collect()
    }

    /// Forgets what came while clients were still joining.
    fn restart_stats(&mut self, expected_ids: &BTreeSet<EntityId>) {
        for client in &mut self.clients {
            client.stats = SnapshotStats::expecting(expected_ids.clone());
        }
    }
}
