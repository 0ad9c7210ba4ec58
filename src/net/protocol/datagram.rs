//! Datagrams and their sizes. Each carries one encoded message, its *payload*.

use std::time::Duration;

/// With laminar's header. It fits the smallest MTU met in practice.
pub const MAX_DATAGRAM_BYTES: usize = 1200;
/// What laminar puts before a plain unreliable packet.
pub const LAMINAR_HEADER: [u8; 5] = [0x54, 0x09, 0, 0, 0];

/// A datagram that has arrived.
pub struct Datagram {
    /// On the client's clock.
    pub arrival: Duration,
    pub payload: Vec<u8>,
}

/// The size of the datagram that carries `payload`.
pub fn datagram_bytes(payload: &[u8]) -> usize {
    payload.len() + LAMINAR_HEADER.len()
}
