//! What lies between a client and the server: the messages, the simulated link and the transport.
//!
//! ```text
//! client ⇄ simulated link ⇄ transport ⇄ server
//! ```
//!
//! Start at `protocol/mod.rs`, which lists the messages.
//!
//! The desktop's transport is laminar over UDP. It needs sockets and a clock, so it is in `live/`.

mod endpoint;
pub mod link;
pub mod protocol;
mod traffic;
mod transport;

pub use endpoint::ClientEndpoint;
pub use traffic::Traffic;
pub use transport::{MemoryQueues, MemoryTransport, Transport, client_address, client_index};
