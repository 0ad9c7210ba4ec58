//! Many windowless clients that move, and count what they receive.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use anyhow::Context;
use serde::Serialize;

use super::laminar::{LaminarTransport, Socket};
use super::secret_seed;
use super::udp::UdpSocket;
use crate::client::{Connection, ConnectionStatus, OwnSquare, Received};
use crate::live::Interrupt;
use crate::net::Transport;
use crate::net::protocol::{ClientMessage, Datagram, SnapshotPart, Subscription, datagram_bytes};
use crate::world::{Arrows, EntityId, Input, Tick, TimedBody};

const TIME_TO_JOIN: Duration = Duration::from_secs(3);
const ALL_IDS: u32 = 1 << 16;
/// A snapshot this many behind the newest will not be completed now.
const MAX_UNFINISHED: usize = 64;

#[derive(Debug, Default, Serialize)]
pub struct LoadReport {
    pub clients: usize,
    pub joined: usize,
    pub seconds: f64,
    /// The most in one snapshot.
    pub entities: usize,
    /// Those that saw that many in one snapshot, and every other client of this load.
    pub clients_with_every_entity: usize,
    pub snapshots_expected: u64,
    /// With all their parts.
    pub snapshots_received: u64,
    pub datagrams_received: u64,
    pub bytes_received: u64,
    pub largest_datagram_bytes: usize,
    pub bytes_per_entity: f64,
    pub server_ticks_per_second: f64,
    /// Why a client is not joined, if one is not.
    pub failure: Option<String>,
}

/// One socket for each client behind one laminar. The port of an "address" is a client's index.
#[derive(Debug)]
struct Sockets {
    server: SocketAddr,
    sockets: Vec<UdpSocket>,
    reading: usize,
}

fn seat(index: usize) -> SocketAddr {
    (Ipv4Addr::UNSPECIFIED, index as u16).into()
}

impl Socket for Sockets {
    fn send_to(&mut self, seat: SocketAddr, datagram: &[u8]) {
        self.sockets[usize::from(seat.port())].send_to(self.server, datagram);
    }

    fn receive_from(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        while let Some(socket) = self.sockets.get_mut(self.reading) {
            if let Some((length, _)) = socket.receive_from(buffer) {
                return Some((length, seat(self.reading)));
            }
            self.reading += 1;
        }
        self.reading = 0;
        None
    }
}

struct Mover {
    connection: Connection,
    stay: Option<(EntityId, OwnSquare)>,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    /// For each snapshot in progress: how many ids its parts have covered, and its entities.
    unfinished: BTreeMap<u64, (u32, usize)>,
    complete: u64,
    most_entities: usize,
    unseen: BTreeSet<EntityId>,
    entities: u64,
    datagrams: u64,
    bytes: u64,
    largest: usize,
    /// The first and the newest snapshot: its number, its tick and when it came.
    ends: Option<[(u64, Tick, Duration); 2]>,
}

impl Tally {
    fn count(&mut self, arrival: &Datagram, part: &SnapshotPart) {
        let bytes = datagram_bytes(&arrival.payload);
        (self.datagrams, self.bytes, self.largest) =
            (self.datagrams + 1, self.bytes + bytes as u64, self.largest.max(bytes));
        self.entities += part.entities.len() as u64;
        if !self.unseen.is_empty() {
            self.unseen.retain(|&id| !part.lists(id));
        }
        let (covered, entities) = self.unfinished.entry(part.sequence).or_default();
        *covered += (part.covers.start().0..=part.covers.end().0).len() as u32;
        *entities += part.entities.len();
        if *covered >= ALL_IDS {
            (self.complete, self.most_entities) =
                (self.complete + 1, self.most_entities.max(*entities));
            self.unfinished.remove(&part.sequence);
            let this = (part.sequence, part.tick, arrival.arrival);
            self.ends = Some(
                self.ends.map_or([this; 2], |[first, newest]| [first.min(this), newest.max(this)]),
            );
        } else if self.unfinished.len() > MAX_UNFINISHED {
            self.unfinished.pop_first();
        }
    }
}

impl Mover {
    fn receive(&mut self, arrival: &Datagram) {
        match (self.connection.handle_datagram(arrival), &mut self.stay) {
            (Some(Received::Welcome(welcome)), stay) => {
                *stay = Some((welcome.id, OwnSquare::new(arrival.arrival, welcome)))
            }
            (Some(Received::Snapshot(part)), Some((id, square))) => {
                if let Some(body) = part.own_body(*id) {
                    square.reconcile(
                        arrival.arrival.into(),
                        TimedBody { time: part.tick.time().into(), body },
                        part.next_input.0,
                    );
                }
                self.tally.count(arrival, &part);
            }
            _ => {}
        }
    }

    fn speak(&mut self, now: Duration, subscription: Subscription) -> Option<ClientMessage> {
        let handshake = self.connection.poll_handshake(now, subscription);
        let (Some(token), Some((id, square))) = (self.connection.token(), &mut self.stay) else {
            return handshake;
        };
        let circle = |tick: Tick| {
            let sides = [Arrows::RIGHT, Arrows::DOWN, Arrows::LEFT, Arrows::UP];
            Input::from(sides[((tick.0 + u64::from(id.0) * 7) / 20 % 4) as usize])
        };
        square.run_ticks(now, circle, drop);
        Some(ClientMessage::Inputs {
            token,
            inputs: square.inputs_to_send(now, subscription, Vec::new()),
        })
    }
}

/// Joins `clients` clients, and then measures for `duration`.
pub fn run_load(
    server: SocketAddr,
    clients: usize,
    sync_hz: u8,
    duration: Duration,
    stop: &Interrupt,
) -> anyhow::Result<LoadReport> {
    let sockets: Result<_, _> = (0..clients).map(|_| UdpSocket::toward(server)).collect();
    let sockets = sockets.with_context(|| format!("cannot open {clients} sockets, one for each client; on macOS and Linux, `ulimit -n {}` allows that many", clients + 64))?;
    let mut transport = LaminarTransport::new(Sockets { server, sockets, reading: 0 });
    let new_mover = |_| Mover {
        connection: Connection::new(secret_seed()),
        stay: None,
        tally: Tally::default(),
    };
    let mut movers: Vec<_> = (0..clients).map(new_mover).collect();
    let subscription = Subscription { sync_hz, truth: None };

    let start = Instant::now();
    let mut measured_from = None;
    let now = loop {
        let now = start.elapsed();
        let mut deliver = |seat: SocketAddr, payload: &[u8]| {
            movers[usize::from(seat.port())]
                .receive(&Datagram { arrival: now, payload: payload.to_vec() });
        };
        transport.receive(now, &mut deliver);
        while transport.socket().reading > 0 && start.elapsed() < now + TIME_TO_JOIN {
            transport.receive(now, &mut deliver);
        }
        let spoken = movers.iter_mut().enumerate().filter_map(|(index, mover)| {
            Some((seat(index), mover.speak(now, subscription)?.encode()))
        });
        transport.send(now, spoken);

        let joined = || movers.iter().filter(|mover| mover.connection.token().is_some());
        if measured_from.is_none() && (joined().count() == clients || now > TIME_TO_JOIN) {
            measured_from = Some(now);
            let unseen: BTreeSet<_> =
                joined().filter_map(|mover| Some(mover.stay.as_ref()?.0)).collect();
            if unseen.is_empty() {
                break now;
            }
            movers.iter_mut().for_each(|mover| {
                mover.tally = Tally { unseen: unseen.clone(), ..Tally::default() }
            });
        }
        if stop.is_raised() || measured_from.is_some_and(|from| now >= from + duration) {
            break now;
        }
        std::thread::sleep(Tick::at(now).next().time().saturating_sub(start.elapsed()));
    };

    let leaves = movers.iter().enumerate().filter_map(|(index, mover)| {
        Some((seat(index), ClientMessage::Leave { token: mover.connection.token()? }.encode()))
    });
    transport.send(now, leaves);
    Ok(report(&movers, now, now - measured_from.unwrap_or(now), sync_hz))
}

fn report(movers: &[Mover], now: Duration, measured: Duration, sync_hz: u8) -> LoadReport {
    let status = |mover: &Mover| mover.connection.status(now, sync_hz);
    let tallies = || movers.iter().filter(|mover| mover.stay.is_some()).map(|mover| &mover.tally);
    let entities = tallies().map(|tally| tally.most_entities).max().unwrap_or(0);
    let bytes_received = tallies().map(|tally| tally.bytes).sum();
    // The count by the clock shows a server that fell silent, which the numbering would not.
    let by_clock = ((measured.as_secs_f64() * f64::from(sync_hz)) as u64).saturating_sub(1);
    let expected = |tally: &Tally| {
        tally.ends.map_or(0, |[first, newest]| newest.0 - first.0 + 1).max(by_clock)
    };
    let tick_rate = |[first, newest]: [(u64, Tick, Duration); 2]| {
        newest.1.since(first.1) as f64
            / newest.2.saturating_sub(first.2).as_secs_f64().max(f64::EPSILON)
    };
    LoadReport {
        clients: movers.len(),
        joined: movers.iter().filter(|mover| status(mover) == ConnectionStatus::Connected).count(),
        seconds: measured.as_secs_f64(),
        entities,
        clients_with_every_entity: tallies()
            .filter(|tally| tally.most_entities == entities && tally.unseen.is_empty())
            .count(),
        snapshots_expected: tallies().map(expected).sum(),
        snapshots_received: tallies().map(|tally| tally.complete).sum(),
        datagrams_received: tallies().map(|tally| tally.datagrams).sum(),
        bytes_received,
        largest_datagram_bytes: tallies().map(|tally| tally.largest).max().unwrap_or(0),
        bytes_per_entity: bytes_received as f64
            / tallies().map(|tally| tally.entities).sum::<u64>().max(1) as f64,
        server_ticks_per_second: tallies().find_map(|tally| tally.ends).map_or(0.0, tick_rate),
        failure: movers
            .iter()
            .map(status)
            .find(|&status| status != ConnectionStatus::Connected)
            .map(|status| match status {
                ConnectionStatus::Refused(refusal) => refusal.to_string(),
                ConnectionStatus::Silent(_) => "the server fell silent".to_owned(),
                _ => "the server did not answer".to_owned(),
            }),
    }
}
