//! What the link has been doing, measured from the datagrams that crossed it.
//!
//! **Round trip.** The client stamps its inputs with the time. The server echoes the stamp in a
//! snapshot, advanced by the time that it waited there. round trip = arrival − echo
//!
//! **Traffic.** Bytes a second in each direction. It counts laminar's header, but not those of IP
//! and UDP, nor red's messages.
//!
//! Loss is in `loss.rs`, and what became of each recent snapshot is in `packets.rs`.

mod loss;
mod packets;

use super::series::{Series, ratio};
use super::sync_delay::SyncDelayMeter;
use crate::client::{Event, SnapshotInfo};
use crate::net::protocol::LinkReport;
use crate::smoothing::Seconds;
use loss::LossCounter;
use packets::PacketLog;

pub use packets::{Packet, PacketStatus};

// How far back each live figure looks.
const ROUND_TRIP_WINDOW_MS: u32 = 2000;
const TRAFFIC_WINDOW_MS: u32 = 2000;

#[derive(Default)]
pub struct LinkMeter {
    /// How many times the client has joined the server.
    pub joins: u32,
    pub first_join: Seconds,
    /// How many different snapshots have arrived.
    pub received: u64,
    pub round_trip_ms: Series<ROUND_TRIP_WINDOW_MS>,
    pub bytes_down: Series<TRAFFIC_WINDOW_MS>,
    pub bytes_up: Series<TRAFFIC_WINDOW_MS>,
    pub sync_delay: SyncDelayMeter,
    loss: LossCounter,
    log: PacketLog,
    pub(super) last_frame: Seconds,
}

impl LinkMeter {
    pub(super) fn on_event(&mut self, now: Seconds, event: &Event) {
        match *event {
            Event::Joined { at } => {
                if self.joins == 0 {
                    self.first_join = at;
                }
                self.joins += 1;

                self.sync_delay.on_join();
                self.log = PacketLog::default();
                self.loss.on_join();
            }
            Event::Snapshot(snapshot) => self.on_snapshot(snapshot),
            Event::Sent { bytes } => self.bytes_up.push(now, bytes as f64),
            _ => {}
        }
    }

    fn on_snapshot(&mut self, snapshot: SnapshotInfo) {
        let arrival = snapshot.arrival;
        self.bytes_down.push(arrival, snapshot.bytes as f64);

        // A duplicate, or a further part of a known snapshot, counts only as traffic.
        let is_new = self.log.insert(&snapshot);
        if !is_new {
            return;
        }
        self.received += 1;
        self.loss.on_snapshot(snapshot);
        self.sync_delay.on_snapshot(snapshot);
        if let Some(round_trip) = snapshot.round_trip {
            self.round_trip_ms.push(arrival, round_trip.as_millis());
        }
    }

    /// How many snapshots never arrived, over the whole run.
    pub fn lost(&self) -> u64 {
        self.loss.expected(self.last_frame).saturating_sub(self.received)
    }

    /// The share of the last ten seconds' snapshots that were lost.
    pub fn recent_loss_pct(&self, now: Seconds) -> Option<f64> {
        let lost = self.settled(now).filter(|packet| packet.status == PacketStatus::Lost).count();
        ratio(100.0 * lost as f64, self.settled(now).count() as f64)
    }

    /// The ping and the loss on this client's screen, for the server's window to show too.
    pub fn report(&self, now: Seconds) -> Option<LinkReport> {
        Some(LinkReport {
            round_trip_ms: self.round_trip_ms.recent().mean()?.round() as u16,
            loss_pct: self.recent_loss_pct(now)?.round() as u8,
        })
    }

    /// Bytes a second, down and up, over the last moments.
    pub fn traffic(&self, now: Seconds) -> [Option<f64>; 2] {
        [&self.bytes_down, &self.bytes_up].map(|bytes| bytes.sum_per_second(self.first_join, now))
    }

    /// Bytes a second, down and up, over a whole run that ends at `end`.
    pub fn mean_traffic(&self, end: Seconds) -> [f64; 2] {
        let seconds = (end - self.first_join).0.max(f64::EPSILON);
        [&self.bytes_down, &self.bytes_up].map(|bytes| bytes.whole_run.sum / seconds)
    }

    /// Each recent snapshot that has arrived or is known to be lost.
    pub fn settled(&self, now: Seconds) -> impl Iterator<Item = Packet> {
        self.log.up_to_newest(now).filter(|packet| packet.status != PacketStatus::Awaited)
    }

    /// Every recent snapshot, with those that the server must have sent by `server_now`.
    pub fn packets(&self, now: Seconds, server_now: Seconds) -> impl Iterator<Item = Packet> {
        self.log.up_to_newest(now).chain(self.log.in_flight(server_now))
    }
}
