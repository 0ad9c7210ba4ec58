//! Everything between a client's messages and the server's: laminar, sockets, the simulated link.

mod conditions;
mod link;
mod memory;
mod trace;
mod transport;
mod udp;
mod uplink;

pub use conditions::{Conditions, NAMED_LINKS, NamedLink};
pub use link::Link;
pub use memory::MemorySocket;
pub use trace::{Replay, Trace};
pub use transport::{Socket, Transport};
pub use udp::{UdpSocket, Waiter};
pub use uplink::Uplink;
