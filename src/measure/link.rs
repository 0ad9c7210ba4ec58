//! What the link has been doing, measured from the snapshots that crossed it.

use std::collections::VecDeque;

use super::series::Series;
use crate::client::{Event, SnapshotInfo};
use crate::smoothing::{Seconds, SlidingWindow};
use crate::world::{TICK, TICK_HZ};

const LOSS_WINDOW: Seconds = Seconds(10.0);
const MAX_RECORDS: usize = 1024;
/// A missing snapshot may only have been overtaken, so it is not called lost at once.
const REORDER_GRACE: Seconds = Seconds(0.25);
/// After this long, the next ones are not just on their way.
const SILENCE: Seconds = Seconds(1.0);
/// More than one frame behind the usual transit time.
const LATE: Seconds = Seconds(1.0 / 60.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    OnTime,
    Late,
    Lost,
    /// Sent, and either still on its way or not yet known to be lost.
    Awaited,
}

#[derive(Clone, Copy)]
pub struct Packet {
    /// On the server's clock.
    pub sent: Seconds,
    /// When it came, or would usually have.
    pub arrival: Seconds,
    pub fate: Fate,
}

#[derive(Clone, Copy)]
struct Record {
    sequence: u64,
    server_time: Seconds,
    arrival: Seconds,
    /// As it was when this came, so that a change of route marks nothing earlier as late.
    usual_transit: Seconds,
}

pub struct LinkMeter {
    pub joins: u32,
    pub first_join: Seconds,
    /// The time of the last frame.
    pub(super) now: Seconds,
    /// When the newest snapshot came, and the time between two. It outlasts a stay.
    newest: Option<(Seconds, Seconds)>,
    /// In the server's order.
    records: VecDeque<Record>,
    transits: Option<SlidingWindow>,
    /// The number of this stay's first snapshot. Those before it may have beaten the welcome.
    first_sequence: Option<u64>,
    /// The snapshots that were due before this stay.
    sent_before: u64,
    pub received: u64,
    pub sync_delay_ms: Series,
    pub round_trip_ms: Series,
    pub bytes_down: Series,
    pub bytes_up: Series,
}

impl Default for LinkMeter {
    fn default() -> Self {
        Self {
            joins: 0,
            first_join: Seconds::ZERO,
            now: Seconds::ZERO,
            newest: None,
            records: VecDeque::new(),
            transits: None,
            first_sequence: None,
            sent_before: 0,
            received: 0,
            sync_delay_ms: Series::over(Seconds(5.0)),
            round_trip_ms: Series::over(Seconds(1.0)),
            bytes_down: Series::over(Seconds(2.0)),
            bytes_up: Series::over(Seconds(2.0)),
        }
    }
}

impl LinkMeter {
    pub fn note(&mut self, now: Seconds, event: &Event) {
        match *event {
            Event::Joined { at } => {
                self.first_join = if self.joins == 0 { at } else { self.first_join };
                (self.joins, self.sent_before) = (self.joins + 1, self.sent());
                (self.records, self.transits, self.first_sequence) = Default::default();
            }
            Event::Snapshot(receipt) => self.record(receipt),
            Event::Sent { bytes } => self.bytes_up.push(now, bytes as f64),
            _ => {}
        }
    }

    fn record(&mut self, receipt: SnapshotInfo) {
        let SnapshotInfo { sequence, server_time, arrival, .. } = receipt;
        self.bytes_down.push(arrival, receipt.bytes as f64);
        let place = self.records.iter().rposition(|known| known.sequence <= sequence);
        // A duplicate, or a further part of a known snapshot.
        if place.is_some_and(|place| self.records[place].sequence == sequence) {
            return;
        }
        if let Some(newest) = self.records.back().filter(|newest| sequence > newest.sequence) {
            self.sync_delay_ms.push(arrival, (arrival - newest.arrival).ms());
            let interval =
                (server_time - newest.server_time) * ((sequence - newest.sequence) as f64).recip();
            self.newest = Some((arrival, interval.max(TICK)));
        } else if self.records.is_empty() {
            self.sent_before += self.due_until(arrival).saturating_sub(1);
            self.newest = self.newest.map(|(_, interval)| (arrival, interval));
        }
        let transit = arrival - server_time;
        let transits =
            self.transits.get_or_insert_with(|| SlidingWindow::new(LOSS_WINDOW, arrival, transit));
        transits.push_and_follow_level(arrival, transit);
        let record = Record { sequence, server_time, arrival, usual_transit: transits.median() };
        self.records.insert(place.map_or(0, |place| place + 1), record);
        while self.records.len() > MAX_RECORDS
            || self.records.get(1).is_some_and(|second| arrival - second.arrival > LOSS_WINDOW)
        {
            self.records.pop_front();
        }

        receipt.round_trip.into_iter().for_each(|trip| self.round_trip_ms.push(arrival, trip.ms()));
        self.first_sequence =
            Some(self.first_sequence.map_or(sequence, |first| first.min(sequence)));
        self.received += 1;
    }

    fn sent(&self) -> u64 {
        let ends = self.first_sequence.zip(self.records.back());
        self.sent_before + ends.map_or(0, |(first, last)| last.sequence - first + 1)
    }

    /// How many were due since the newest came.
    fn due_until(&self, time: Seconds) -> u64 {
        self.newest.map_or(0, |(arrival, interval)| ((time - arrival) / interval).round() as u64)
    }

    /// Snapshots that never came, with those that were due between stays or in a silence at the end.
    pub fn lost(&self) -> u64 {
        let is_silent =
            self.newest.is_some_and(|(arrival, interval)| self.now - arrival > interval + SILENCE);
        (self.sent() + if is_silent { self.due_until(self.now) } else { 0 })
            .saturating_sub(self.received)
    }

    /// Bytes a second down and up, lately.
    pub fn traffic(&self, now: Seconds) -> [Option<f64>; 2] {
        [&self.bytes_down, &self.bytes_up].map(|bytes| bytes.rate(self.first_join, now))
    }

    /// The same over a whole run that ends at `end`.
    pub fn mean_traffic(&self, end: Seconds) -> [f64; 2] {
        let seconds = (end - self.first_join).0.max(f64::EPSILON);
        [&self.bytes_down, &self.bytes_up].map(|bytes| bytes.whole_run.sum / seconds)
    }

    /// Each recent snapshot that came or is lost.
    pub fn settled(&self, now: Seconds) -> impl Iterator<Item = Packet> {
        self.up_to_newest(now).filter(|packet| packet.fate != Fate::Awaited)
    }

    /// Those, and the ones that must have left by `server_now` at this rate.
    pub fn packets(
        &self,
        now: Seconds,
        server_now: Seconds,
        sync_hz: u8,
    ) -> impl Iterator<Item = Packet> {
        let awaited = self.records.back().into_iter().flat_map(move |newest| {
            let sent = (1..=MAX_RECORDS)
                .map(move |count| newest.server_time + Seconds(count as f64 / f64::from(sync_hz)));
            sent.take_while(move |&sent| sent <= server_now).map(|sent| Packet {
                sent,
                arrival: sent + newest.usual_transit,
                fate: Fate::Awaited,
            })
        });
        self.up_to_newest(now).chain(awaited)
    }

    fn up_to_newest(&self, now: Seconds) -> impl Iterator<Item = Packet> {
        self.records.iter().zip(self.records.iter().skip(1)).flat_map(move |(before, record)| {
            let (steps, span) =
                (record.sequence - before.sequence, record.server_time - before.server_time);
            let fate =
                if now - record.arrival > REORDER_GRACE { Fate::Lost } else { Fate::Awaited };
            // A false server could claim more losses than there were ticks.
            let missing =
                (steps - 1).min((span.0 * TICK_HZ as f64).round() as u64).min(MAX_RECORDS as u64);
            let missing = (1..=missing)
                .map(move |back| record.server_time - span * (back as f64 / steps as f64));
            let missing = missing.map(move |sent| Packet {
                sent,
                arrival: sent + record.usual_transit,
                fate,
            });
            let is_late = record.arrival - record.server_time - record.usual_transit > LATE;
            missing.chain([Packet {
                sent: record.server_time,
                arrival: record.arrival,
                fate: if is_late { Fate::Late } else { Fate::OnTime },
            }])
        })
    }

    /// Of the last ten seconds' snapshots.
    pub fn recent_loss_pct(&self, now: Seconds) -> Option<f64> {
        let (lost, all) = self.settled(now).fold((0, 0), |(lost, all), packet| {
            (lost + u32::from(packet.fate == Fate::Lost), all + 1)
        });
        (all > 0).then(|| 100.0 * f64::from(lost) / f64::from(all))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claimed_losses_are_bounded_by_the_ticks_between_and_by_a_cap() {
        for (seconds_apart, expected) in [(0.5, 30), (86_400.0, MAX_RECORDS)] {
            let mut meter = LinkMeter::default();
            meter.record(SnapshotInfo {
                server_time: Seconds(-seconds_apart),
                ..SnapshotInfo::default()
            });
            meter.record(SnapshotInfo { sequence: 1 << 40, ..SnapshotInfo::default() });
            let fates = meter.settled(Seconds(1.0));
            assert_eq!(fates.filter(|packet| packet.fate == Fate::Lost).count(), expected);
        }
    }
}
