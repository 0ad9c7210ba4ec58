//! What became of each recent snapshot: on time, late, lost or still on its way. The plot's marks
//! and the timeline are drawn from this.
//!
//! Only arrivals are recorded. A gap in their sequence numbers shows the snapshots that are
//! missing.

use std::collections::VecDeque;

use crate::client::SnapshotInfo;
use crate::net::protocol::SendRule;
use crate::smoothing::{Seconds, Timeline};
use crate::world::TICK_HZ;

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
    /// Sorted by sequence number.
    received: VecDeque<ReceivedSnapshot>,
    /// It knows the usual transit time, and follows a change of route.
    timeline: Timeline,
}

#[derive(Clone, Copy)]
struct ReceivedSnapshot {
    sequence: u64,
    server_time: Seconds,
    arrival: Seconds,
    /// The median as it was at this arrival, so that a change of route marks nothing earlier as
    /// late.
    usual_transit: Seconds,
    /// `None` on surprise, when nobody can say when the next is sent.
    steady_hz: Option<u8>,
}

impl PacketLog {
    /// Records an arrival. Returns false, and does nothing, if that snapshot is already known.
    pub fn insert(&mut self, snapshot: &SnapshotInfo) -> bool {
        let SnapshotInfo { sequence, server_time, arrival, .. } = *snapshot;
        // Nearly every snapshot is the newest, so the search starts from the back.
        let index = match self.received.iter().rposition(|known| known.sequence <= sequence) {
            Some(found) if self.received[found].sequence == sequence => return false,
            Some(found) => found + 1,
            None => 0,
        };

        let usual_transit = self.update_usual_transit(server_time, arrival);
        let steady_hz = (snapshot.send == SendRule::Steady).then_some(snapshot.sync_hz);
        let received =
            ReceivedSnapshot { sequence, server_time, arrival, usual_transit, steady_hz };
        self.received.insert(index, received);
        self.forget_old(arrival);
        true
    }

    /// A transit time is arrival − server time, so it includes the offset between the two clocks.
    fn update_usual_transit(&mut self, server_time: Seconds, arrival: Seconds) -> Seconds {
        self.timeline.observe(server_time, arrival);
        self.timeline.advance(arrival);
        arrival - self.timeline.server_time(Seconds::ZERO).unwrap_or(server_time)
    }

    /// One arrival from before the window stays, to show the gap that follows it.
    fn forget_old(&mut self, now: Seconds) {
        while let Some(second_oldest) = self.received.get(1)
            && (now - second_oldest.arrival > WINDOW || self.received.len() > MAX_PACKETS)
        {
            self.received.pop_front();
        }
    }

    /// Every snapshot, arrived or missing, up to the newest that has arrived.
    pub fn up_to_newest(&self, now: Seconds) -> impl Iterator<Item = Packet> {
        let neighbours = self.received.iter().zip(self.received.iter().skip(1));
        neighbours.flat_map(move |(&previous, &next)| {
            missing_between(previous, next, now).chain([next.packet()])
        })
    }

    /// The snapshots after the newest that the server must have sent by `server_now`.
    pub fn in_flight(&self, server_now: Seconds) -> impl Iterator<Item = Packet> {
        let newest = self.received.back().copied();
        let upcoming = (1..=MAX_PACKETS).map_while(move |count| {
            let newest = newest?;
            let sent = newest.server_time + Seconds(count as f64 / f64::from(newest.steady_hz?));
            Some(Packet {
                sent,
                arrival: sent + newest.usual_transit,
                status: PacketStatus::Awaited,
            })
        });
        upcoming.take_while(move |packet| packet.sent <= server_now)
    }
}

impl ReceivedSnapshot {
    fn packet(self) -> Packet {
        let transit = self.arrival - self.server_time;
        let is_late = transit - self.usual_transit > LATE_MARGIN;
        let status = if is_late { PacketStatus::Late } else { PacketStatus::OnTime };
        Packet { sent: self.server_time, arrival: self.arrival, status }
    }
}

/// The snapshots whose numbers lie between two arrivals, taken as sent at even intervals. The
/// latest comes first.
fn missing_between(
    previous: ReceivedSnapshot,
    next: ReceivedSnapshot,
    now: Seconds,
) -> impl Iterator<Item = Packet> {
    let intervals = next.sequence - previous.sequence;
    let elapsed = next.server_time - previous.server_time;
    // A false server could claim more losses than there were ticks.
    let ticks = (elapsed.0 * TICK_HZ as f64).round() as u64;
    let missing = (intervals - 1).min(ticks).min(MAX_PACKETS as u64);

    let status =
        if now - next.arrival > REORDER_GRACE { PacketStatus::Lost } else { PacketStatus::Awaited };
    (1..=missing).map(move |intervals_back| {
        let sent = next.server_time - elapsed * (intervals_back as f64 / intervals as f64);
        Packet { sent, arrival: sent + next.usual_transit, status }
    })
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
