//! What became of each recent snapshot: on time, late, lost or still on its way. The plot's marks
//! and the timeline are drawn from this.
//!
//! Only arrivals are recorded. A gap in their sequence numbers shows the snapshots that are
//! missing.

use std::collections::BTreeMap;

use crate::client::SnapshotInfo;
use crate::net::protocol::SendRule;
use crate::smoothing::{Seconds, Timeline};
use crate::world::TICK;

/// How long an arrival is remembered.
const WINDOW: Seconds = Seconds(10.0);
/// A bound on memory and on work, whatever a server claims to have sent.
const MAX_PACKETS: usize = 1024;
/// A missing snapshot may only have been overtaken, so it is not called lost at once.
const REORDER_GRACE: Seconds = Seconds(0.25);
/// A snapshot is late if it takes more than one frame longer than is usual.
const LATE_MARGIN: Seconds = Seconds(1.0 / 60.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PacketStatus {
    OnTime,
    Late,
    Lost,
    /// Sent, and either still on its way or not yet known to be lost.
    Awaited,
}

/// One snapshot's trip from the server.
#[derive(Clone, Copy)]
pub struct Packet {
    /// On the server's clock.
    pub sent: Seconds,
    /// When it arrived, or would usually have, on the client's clock.
    pub arrival: Seconds,
    pub status: PacketStatus,
}

/// The recent arrivals of one session.
#[derive(Default)]
pub struct PacketLog {
    /// By sequence number.
    received: BTreeMap<u64, ReceivedSnapshot>,
    /// It knows the usual transit time, and follows a change of route.
    timeline: Timeline,
}

struct ReceivedSnapshot {
    info: SnapshotInfo,
    /// The median as it was at this arrival, so that a change of route marks nothing earlier as
    /// late.
    usual_transit: Seconds,
}

impl PacketLog {
    /// Records an arrival. Returns false, and does nothing, if that snapshot is already known.
    pub fn insert(&mut self, snapshot: &SnapshotInfo) -> bool {
        let SnapshotInfo { sequence, server_time, arrival, .. } = *snapshot;
        if self.received.contains_key(&sequence) {
            return false;
        }

        // A transit time is arrival − server time, so it includes the offset between the two clocks.
        self.timeline.observe(server_time, arrival);
        self.timeline.advance(arrival);
        let usual_transit =
            arrival - self.timeline.server_time(Seconds::ZERO).unwrap_or(server_time);
        self.received.insert(sequence, ReceivedSnapshot { info: *snapshot, usual_transit });

        // One arrival from before the window stays, to show the gap that follows it.
        while let Some(second_oldest) = self.received.values().nth(1)
            && (arrival - second_oldest.info.arrival > WINDOW || self.received.len() > MAX_PACKETS)
        {
            self.received.pop_first();
        }
        true
    }

    /// Every snapshot, arrived or missing, up to the newest that has arrived.
    pub fn up_to_newest(&self, now: Seconds) -> impl Iterator<Item = Packet> {
        let neighbours = self.received.values().zip(self.received.values().skip(1));
        neighbours.flat_map(move |(previous, next)| next.packets_since(&previous.info, now))
    }

    /// The snapshots after the newest that the server must have sent by `server_now`. On surprise
    /// nobody can say.
    pub fn in_flight(&self, server_now: Seconds) -> impl Iterator<Item = Packet> {
        let newest = self.received.values().next_back();
        (1..=MAX_PACKETS).map_while(move |count| {
            let SnapshotInfo { server_time, sync_hz, send, .. } = newest?.info;
            let sent = server_time + Seconds(count as f64 / f64::from(sync_hz));
            let is_sent = send == SendRule::Steady && sent <= server_now;
            is_sent.then_some(newest?.missing(sent, PacketStatus::Awaited))
        })
    }
}

impl ReceivedSnapshot {
    /// The snapshots whose numbers lie between `previous` and this one, taken as sent at even
    /// intervals and with the latest first, and then this one.
    fn packets_since(&self, previous: &SnapshotInfo, now: Seconds) -> impl Iterator<Item = Packet> {
        let SnapshotInfo { sequence, server_time: sent, arrival, .. } = self.info;
        let intervals = sequence - previous.sequence;
        let elapsed = sent - previous.server_time;
        // A false server could claim more losses than there were ticks.
        let ticks = (elapsed / TICK).round() as u64;
        let count = (intervals - 1).min(ticks).min(MAX_PACKETS as u64);
        let status =
            if now - arrival > REORDER_GRACE { PacketStatus::Lost } else { PacketStatus::Awaited };
        let missing = (1..=count).map(move |back| {
            self.missing(sent - elapsed * (back as f64 / intervals as f64), status)
        });

        let is_late = arrival - sent - self.usual_transit > LATE_MARGIN;
        let status = if is_late { PacketStatus::Late } else { PacketStatus::OnTime };
        missing.chain([Packet { sent, arrival, status }])
    }

    /// A neighbour that has not arrived.
    fn missing(&self, sent: Seconds, status: PacketStatus) -> Packet {
        Packet { sent, arrival: sent + self.usual_transit, status }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claimed_losses_are_bounded_by_the_ticks_between_and_by_a_cap() {
        for (seconds_apart, expected) in [(0.5, 30), (86_400.0, MAX_PACKETS)] {
            let mut log = PacketLog::default();
            let server_time = Seconds(-seconds_apart);
            log.insert(&SnapshotInfo { server_time, ..SnapshotInfo::default() });
            log.insert(&SnapshotInfo { sequence: 1 << 40, ..SnapshotInfo::default() });

            let packets = log.up_to_newest(Seconds(1.0));
            assert_eq!(
                packets.filter(|packet| packet.status == PacketStatus::Lost).count(),
                expected
            );
        }
    }
}
