//! The `Transport` that uses the laminar crate, over any socket and on the caller's clock.
//!
//! **Only plain unreliable packets are sent.** laminar's sequenced streams discard an overtaken
//! packet that a jitter buffer could still use, and its reliable ones disconnect under one-way
//! traffic. So the game's own protocol does the ordering, the retries and the time-outs.
//!
//! **laminar never sees a real address.** A plain packet needs no state, yet laminar allocates
//! 1.86 MB for each address that it hears from, so strangers could fill a server's memory. It is
//! shown one placeholder address for all peers. The real addresses go around it in two queues,
//! and since laminar keeps plain packets in order, each meets its packet again on the other side.
//!
//! ```text
//! LaminarTransport  <-- payloads -->  laminar  <-- datagrams -->  SocketAdapter  <-->  Socket
//!        ^------------------------ real addresses ---------------------^
//! ```

use std::collections::VecDeque;
use std::fmt::Debug;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::{Duration, Instant};

use laminar::{Config, ConnectionManager, DatagramSocket, Packet, SocketEvent, VirtualConnection};

use crate::net::protocol::{LAMINAR_HEADER, MAX_DATAGRAM_BYTES};
use crate::net::{MemoryQueues, MemoryTransport, Transport};

const PLACEHOLDER_ADDRESS: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0));
/// So that a flood cannot hold up a tick.
const MAX_READS_PER_POLL: usize = 1024;

/// A non-blocking socket. Like the network itself, it drops what it cannot send.
pub trait Socket: Debug {
    fn send_to(&mut self, to: SocketAddr, datagram: &[u8]);

    /// Reads the next datagram, and returns its length and sender. One that does not fit is cut.
    fn receive_from(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
}

pub struct LaminarTransport<S: Socket> {
    laminar: ConnectionManager<SocketAdapter<S>, VirtualConnection>,
    /// Time zero of the caller's clock. laminar wants an `Instant`, but uses only differences.
    epoch: Instant,
}

impl<S: Socket> Transport for LaminarTransport<S> {
    fn receive(&mut self, now: Duration, mut handle: impl FnMut(SocketAddr, &[u8])) -> bool {
        // 1. Let laminar read the socket. The adapter queues the sender of each datagram.
        self.laminar.socket_mut().reads_left = MAX_READS_PER_POLL;
        self.laminar.manual_poll(self.epoch + now);

        // 2. Pair each packet that comes out of laminar with its sender.
        while let Ok(event) = self.laminar.event_receiver().try_recv() {
            let SocketEvent::Packet(packet) = event else { continue };
            if let Some(sender) = self.laminar.socket_mut().senders.pop_front() {
                handle(sender, packet.payload());
            }
        }

        // 3. If every allowed read was used, more may be waiting.
        self.laminar.socket().reads_left == 0
    }

    fn send(&mut self, now: Duration, payloads: impl IntoIterator<Item = (SocketAddr, Vec<u8>)>) {
        // 1. Give laminar each payload, and queue its recipient for the adapter.
        for (recipient, payload) in payloads {
            let packet = Packet::unreliable(PLACEHOLDER_ADDRESS, payload);
            let is_queued = self.laminar.event_sender().send(packet).is_ok();
            if is_queued {
                self.laminar.socket_mut().recipients.push_back(recipient);
            }
        }

        // 2. laminar writes to the socket only when polled. This poll must not read as well.
        let has_packets = !self.laminar.socket().recipients.is_empty();
        if has_packets {
            self.laminar.socket_mut().reads_left = 0;
            self.laminar.manual_poll(self.epoch + now);
        }
    }

    fn rejected(&self) -> u64 {
        self.laminar.socket().rejected
    }
}

impl<S: Socket> LaminarTransport<S> {
    pub fn new(socket: S) -> Self {
        let adapter = SocketAdapter {
            socket,
            senders: VecDeque::new(),
            recipients: VecDeque::new(),
            reads_left: 0,
            rejected: 0,
        };
        // laminar's one connection stands for every peer, so it must never time out.
        let config = Config { idle_connection_timeout: Duration::MAX, ..Config::default() };
        Self { laminar: ConnectionManager::new(adapter, config), epoch: Instant::now() }
    }

    pub fn socket(&mut self) -> &mut S {
        &mut self.laminar.socket_mut().socket
    }
}

/// The socket as laminar sees it. It swaps the addresses, and lets only plain packets in.
#[derive(Debug)]
struct SocketAdapter<S> {
    socket: S,
    /// The real sender of each packet that is on its way in through laminar, oldest first.
    senders: VecDeque<SocketAddr>,
    /// The real recipient of each packet that is on its way out through laminar, oldest first.
    recipients: VecDeque<SocketAddr>,
    /// How many more datagrams this poll may read.
    reads_left: usize,
    /// How many datagrams were not plain packets.
    rejected: u64,
}

impl<S: Socket> DatagramSocket for SocketAdapter<S> {
    fn send_packet(&mut self, _placeholder: &SocketAddr, datagram: &[u8]) -> io::Result<usize> {
        if let Some(recipient) = self.recipients.pop_front() {
            self.socket.send_to(recipient, datagram);
        }
        Ok(datagram.len())
    }

    fn receive_packet<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<(&'a [u8], SocketAddr)> {
        while self.reads_left > 0 {
            let Some((length, sender)) = self.socket.receive_from(buffer) else { break };
            self.reads_left -= 1;

            if is_plain_packet(&buffer[..length]) {
                self.senders.push_back(sender);
                return Ok((&buffer[..length], PLACEHOLDER_ADDRESS));
            }
            self.rejected += 1;
        }
        // This tells laminar that there is nothing more to read.
        Err(io::ErrorKind::WouldBlock.into())
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(PLACEHOLDER_ADDRESS)
    }

    fn is_blocking_mode(&self) -> bool {
        false
    }
}

/// laminar gives out exactly one packet for such a datagram, which keeps `senders` in step.
fn is_plain_packet(datagram: &[u8]) -> bool {
    let has_payload = datagram.len() > LAMINAR_HEADER.len();
    datagram.starts_with(&LAMINAR_HEADER) && has_payload && datagram.len() <= MAX_DATAGRAM_BYTES
}

// The rest of this file puts laminar over queues in memory, so that `sim` runs the very stack
// that a window does.

impl Socket for MemoryQueues {
    fn send_to(&mut self, to: SocketAddr, datagram: &[u8]) {
        self.outbox.push_back((to, datagram.to_vec()));
    }

    fn receive_from(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let (sender, datagram) = self.inbox.pop_front()?;
        let length = datagram.len().min(buffer.len());
        buffer[..length].copy_from_slice(&datagram[..length]);
        Some((length, sender))
    }
}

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
