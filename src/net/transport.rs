//! Transports, which carry unreliable datagrams between addresses.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

/// Like the network itself, a transport never blocks, and drops what it cannot send.
pub trait Transport {
    /// Calls `handle` with the sender and the payload of each datagram that has arrived. Returns
    /// true if it stopped early, and more may be waiting.
    fn receive(&mut self, now: Duration, handle: impl FnMut(SocketAddr, &[u8])) -> bool;

    fn send(&mut self, now: Duration, payloads: impl IntoIterator<Item = (SocketAddr, Vec<u8>)>);

    /// How many datagrams were dropped as not being this program's.
    fn rejected(&self) -> u64;
}

/// Names a client where an address is only a label. The ports count from 1, which leaves 0 for a
/// server.
pub fn client_address(index: usize) -> SocketAddr {
    SocketAddr::from((Ipv4Addr::LOCALHOST, index as u16 + 1))
}

/// The inverse of `client_address`.
pub fn client_index(address: SocketAddr) -> usize {
    usize::from(address.port()) - 1
}

/// A transport that ends in two queues. Its owner carries the datagrams between them, in virtual
/// time.
pub trait MemoryTransport: Transport + Default {
    fn queues(&mut self) -> &mut MemoryQueues;
}

/// The simplest transport: payloads go into the queues as they are.
#[derive(Debug, Default)]
pub struct MemoryQueues {
    /// Each datagram with its sender.
    pub inbox: VecDeque<(SocketAddr, Vec<u8>)>,
    /// Each datagram with its recipient.
    pub outbox: VecDeque<(SocketAddr, Vec<u8>)>,
}

impl Transport for MemoryQueues {
    fn receive(&mut self, _now: Duration, mut handle: impl FnMut(SocketAddr, &[u8])) -> bool {
        for (from, payload) in self.inbox.drain(..) {
            handle(from, &payload);
        }
        false
    }

    fn send(&mut self, _now: Duration, payloads: impl IntoIterator<Item = (SocketAddr, Vec<u8>)>) {
        self.outbox.extend(payloads);
    }

    fn rejected(&self) -> u64 {
        0
    }
}

impl MemoryTransport for MemoryQueues {
    fn queues(&mut self) -> &mut MemoryQueues {
        self
    }
}
