//! laminar over any socket, on a clock that the caller supplies.
//!
//! Only laminar's plain unreliable packets are used. Its sequenced streams discard overtaken
//! packets that a buffer could still use, and its reliable ones disconnect under one-way traffic.
//!
//! A plain packet needs no state, yet laminar allocates 1.86 MB for each address that it hears
//! from. So it is shown one stand-in address for all peers, and the true ones travel beside it.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::{Duration, Instant};

use laminar::{Config, ConnectionManager, DatagramSocket, Packet, SocketEvent, VirtualConnection};

use crate::net::protocol::{LAMINAR_HEADER, MAX_DATAGRAM_BYTES};
use crate::net::{MemoryQueues, MemoryTransport, Transport};

const STAND_IN: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0));
/// So that a flood cannot hold up a tick.
const MAX_READS_PER_POLL: usize = 1024;

/// A non-blocking socket. Like the network itself, it drops what it cannot send.
pub trait Socket: Debug {
    fn send_to(&mut self, to: SocketAddr, datagram: &[u8]);
    /// The next datagram's length and sender. One that does not fit is cut.
    fn receive_from(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
}

/// Sits beneath laminar. It swaps addresses, and lets only plain packets through.
#[derive(Debug)]
struct Gate<S> {
    socket: S,
    senders: VecDeque<SocketAddr>,
    recipients: VecDeque<SocketAddr>,
    reads_left: usize,
    rejected: u64,
}

impl<S: Socket> DatagramSocket for Gate<S> {
    fn send_packet(&mut self, _: &SocketAddr, datagram: &[u8]) -> io::Result<usize> {
        if let Some(to) = self.recipients.pop_front() {
            self.socket.send_to(to, datagram);
        }
        Ok(datagram.len())
    }

    fn receive_packet<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<(&'a [u8], SocketAddr)> {
        while self.reads_left > 0
            && let Some((length, from)) = self.socket.receive_from(buffer)
        {
            self.reads_left -= 1;
            let fits = (LAMINAR_HEADER.len() + 1..=MAX_DATAGRAM_BYTES).contains(&length);
            if fits && buffer.starts_with(&LAMINAR_HEADER) {
                self.senders.push_back(from);
                return Ok((&buffer[..length], STAND_IN));
            }
            self.rejected += 1;
        }
        Err(io::ErrorKind::WouldBlock.into())
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(STAND_IN)
    }

    fn is_blocking_mode(&self) -> bool {
        false
    }
}

pub struct LaminarTransport<S: Socket> {
    laminar: ConnectionManager<Gate<S>, VirtualConnection>,
    /// laminar wants an `Instant`. Only differences from this one matter.
    origin: Instant,
}

impl<S: Socket> LaminarTransport<S> {
    pub fn new(socket: S) -> Self {
        let (senders, recipients) = Default::default();
        let gate = Gate { socket, senders, recipients, reads_left: 0, rejected: 0 };
        let config = Config { idle_connection_timeout: Duration::MAX, ..Config::default() };
        Self { laminar: ConnectionManager::new(gate, config), origin: Instant::now() }
    }

    pub fn socket(&mut self) -> &mut S {
        &mut self.laminar.socket_mut().socket
    }

    fn poll(&mut self, now: Duration, reads: usize) {
        self.laminar.socket_mut().reads_left = reads;
        self.laminar.manual_poll(self.origin + now);
    }
}

impl<S: Socket> Transport for LaminarTransport<S> {
    fn receive(&mut self, now: Duration, mut handle: impl FnMut(SocketAddr, &[u8])) -> bool {
        self.poll(now, MAX_READS_PER_POLL);
        while let Ok(event) = self.laminar.event_receiver().try_recv() {
            if let SocketEvent::Packet(packet) = event
                && let Some(from) = self.laminar.socket_mut().senders.pop_front()
            {
                handle(from, packet.payload());
            }
        }
        self.laminar.socket().reads_left == 0
    }

    fn send(&mut self, now: Duration, payloads: impl IntoIterator<Item = (SocketAddr, Vec<u8>)>) {
        for (to, payload) in payloads {
            if self.laminar.event_sender().send(Packet::unreliable(STAND_IN, payload)).is_ok() {
                self.laminar.socket_mut().recipients.push_back(to);
            }
        }
        if !self.laminar.socket().recipients.is_empty() {
            self.poll(now, 0);
        }
    }

    fn rejected(&self) -> u64 {
        self.laminar.socket().rejected
    }
}

/// laminar over queues in memory, so that `sim` runs the very stack that a window does.
impl MemoryTransport for LaminarTransport<MemoryQueues> {
    fn queues(&mut self) -> &mut MemoryQueues {
        self.socket()
    }
}

impl Default for LaminarTransport<MemoryQueues> {
    fn default() -> Self {
        Self::new(MemoryQueues::default())
    }
}

impl Socket for MemoryQueues {
    fn send_to(&mut self, to: SocketAddr, datagram: &[u8]) {
        self.outbox.push_back((to, datagram.to_vec()));
    }

    fn receive_from(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let (from, datagram) = self.inbox.pop_front()?;
        let length = datagram.len().min(buffer.len());
        buffer[..length].copy_from_slice(&datagram[..length]);
        Some((length, from))
    }
}
