//! A simulated link in place of renet's sockets: 40 ± 10 ms each way, and 2 % loss.

use std::ops::Range;
use std::time::Duration;

use lerplab::smoothing::Seconds;
use renet::{RenetClient, RenetServer};

use crate::Fallible;
use crate::server::PLAYER;

const LATENCY: Seconds = Seconds(0.04);
const JITTER: Seconds = Seconds(0.01);
const LOSS: f64 = 0.02;
const UPLINK_OUTAGE: Range<Seconds> = Seconds(18.0)..Seconds(18.5);

struct Packet {
    arrival: Seconds,
    bytes: Vec<u8>,
}

pub struct Link {
    uplink: Vec<Packet>,
    downlink: Vec<Packet>,
    /// Seeded, so that every run prints the same.
    random: fastrand::Rng,
}

impl Link {
    pub fn new() -> Self {
        Self { uplink: Vec::new(), downlink: Vec::new(), random: fastrand::Rng::with_seed(1) }
    }

    /// Takes what both ends have to send, and delivers what has arrived.
    pub fn carry(
        &mut self,
        now: Seconds,
        elapsed: Seconds,
        server: &mut RenetServer,
        client: &mut RenetClient,
    ) -> Fallible<()> {
        let elapsed = Duration::try_from(elapsed)?;
        server.update(elapsed);
        client.update(elapsed);

        for bytes in server.get_packets_to_send(PLAYER)? {
            let packet = self.launch(now, bytes);
            self.downlink.extend(packet);
        }
        for bytes in client.get_packets_to_send() {
            let packet = self.launch(now, bytes);
            if !UPLINK_OUTAGE.contains(&now) {
                self.uplink.extend(packet);
            }
        }

        for packet in self.downlink.extract_if(.., |packet| packet.arrival <= now) {
            client.process_packet(&packet.bytes);
        }
        for packet in self.uplink.extract_if(.., |packet| packet.arrival <= now) {
            server.process_packet_from(&packet.bytes, PLAYER)?;
        }
        Ok(())
    }

    /// `None` if the packet is lost.
    fn launch(&mut self, now: Seconds, bytes: Vec<u8>) -> Option<Packet> {
        let jitter = JITTER * (2.0 * self.random.f64() - 1.0);
        let is_lost = self.random.f64() < LOSS;
        if is_lost { None } else { Some(Packet { arrival: now + LATENCY + jitter, bytes }) }
    }
}
