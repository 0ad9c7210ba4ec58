//! A simulated link in place of renet's sockets: 50 ± 15 ms each way, and 3 % loss in bursts.

use std::time::Duration;

use lerplab::smoothing::Seconds;
use renet::{RenetClient, RenetServer};

use crate::Fallible;
use crate::server::PLAYER;
use crate::world::TICK;

const LATENCY: Seconds = Seconds(0.05);
const JITTER: Seconds = Seconds(0.015);
/// The mean lengths of a burst of loss, and of the time between two. Both vary at random.
const BURST: Seconds = Seconds(3.0 * TICK.0);
const CALM: Seconds = Seconds(97.0 * TICK.0);

struct Packet {
    arrival: Seconds,
    bytes: Vec<u8>,
}

pub struct Link {
    uplink: Direction,
    downlink: Direction,
}

struct Direction {
    in_flight: Vec<Packet>,
    is_in_burst: bool,
    /// Seeded, so that every run prints the same. Bursts have their own, so that they fall at the
    /// same times however many packets are sent.
    jitters: fastrand::Rng,
    bursts: fastrand::Rng,
}

impl Link {
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self { uplink: Direction::new(&mut random), downlink: Direction::new(&mut random) }
    }

    /// Takes what both ends have to send, and delivers what has arrived.
    pub fn carry(
        &mut self,
        now: Seconds,
        elapsed: Seconds,
        server: &mut RenetServer,
        client: &mut RenetClient,
    ) -> Fallible<()> {
        server.update(Duration::try_from(elapsed)?);
        client.update(Duration::try_from(elapsed)?);
        for packet in self.downlink.carry(now, elapsed, server.get_packets_to_send(PLAYER)?) {
            client.process_packet(&packet.bytes);
        }
        for packet in self.uplink.carry(now, elapsed, client.get_packets_to_send()) {
            server.process_packet_from(&packet.bytes, PLAYER)?;
        }
        Ok(())
    }
}

impl Direction {
    fn new(random: &mut fastrand::Rng) -> Self {
        Self {
            in_flight: Vec::new(),
            is_in_burst: false,
            jitters: random.fork(),
            bursts: random.fork(),
        }
    }

    /// Returns the packets that have arrived.
    fn carry(&mut self, now: Seconds, elapsed: Seconds, sent: Vec<Vec<u8>>) -> Vec<Packet> {
        let mean_length = if self.is_in_burst { BURST } else { CALM };
        if self.bursts.f64() < elapsed / mean_length {
            self.is_in_burst = !self.is_in_burst;
        }
        if !self.is_in_burst {
            for bytes in sent {
                let jitter = JITTER * (2.0 * self.jitters.f64() - 1.0);
                self.in_flight.push(Packet { arrival: now + LATENCY + jitter, bytes });
            }
        }
        self.in_flight.extract_if(.., |packet| packet.arrival <= now).collect()
    }
}
