//! laminar over a UDP or an in-memory socket.

mod memory;
mod transport;
mod udp;
mod uplink;

pub use memory::MemorySocket;
pub use transport::{Socket, Transport};
pub use udp::{NAP, UdpSocket};
pub use uplink::Uplink;
