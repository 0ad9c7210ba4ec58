//! What a server has sent one client, counted before the simulated link loses any of it.

use std::time::Duration;

use super::protocol::{datagram_bytes, is_snapshot};

/// With laminar's header, and without IP's or UDP's.
#[derive(Clone, Copy, Debug)]
pub struct Traffic {
    pub packets_per_second: f64,
    pub bytes_per_second: f64,
}

/// It starts at the first snapshot, so that a slow handshake does not lower the rates.
#[derive(Default)]
pub struct TrafficCounter {
    start: Option<Duration>,
    packets: u64,
    bytes: u64,
}

impl TrafficCounter {
    pub fn count(&mut self, now: Duration, payload: &[u8]) {
        if self.start.is_none() && is_snapshot(payload) {
            self.start = Some(now);
        }
        // What is sent at the very start belongs to the interval before.
        if self.start.is_some_and(|start| now > start) {
            self.packets += 1;
            self.bytes += datagram_bytes(payload) as u64;
        }
    }

    /// The mean up to `end`. `None` before there is anything to take a mean of.
    pub fn mean(&self, end: Duration) -> Option<Traffic> {
        let seconds = end.saturating_sub(self.start?).as_secs_f64();
        if self.packets == 0 {
            return None;
        }
        Some(Traffic {
            packets_per_second: self.packets as f64 / seconds,
            bytes_per_second: self.bytes as f64 / seconds,
        })
    }
}
