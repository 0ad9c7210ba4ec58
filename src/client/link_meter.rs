//! What the link has been doing, measured from the snapshots that crossed it.

use std::collections::VecDeque;

use super::series::Series;
use crate::protocol::LAMINAR_HEADER;
use crate::smoothing::Seconds;
use crate::world::TICK_HZ;

const LOSS_WINDOW: Seconds = Seconds(10.0);
const MOST_RECORDS: usize = 1024;
/// A missing snapshot may only have been overtaken, so it is not called lost at once.
const REORDER_GRACE: Seconds = Seconds(0.25);
/// More than one frame behind the usual transit time.
const LATE: Seconds = Seconds(1.0 / 60.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    OnTime,
    Late,
    Lost,
}

#[derive(Clone, Copy)]
struct Record {
    sequence: u64,
    server_time: Seconds,
    arrival: Seconds,
}

pub struct LinkMeter {
    pub start: Seconds,
    /// In the server's order.
    records: VecDeque<Record>,
    /// The number of the first snapshot to come. Those before it may have beaten the welcome.
    first_sequence: Option<u64>,
    pub received: u64,
    pub sync_delay_ms: Series,
    pub round_trip_ms: Series,
    pub bytes_down: Series,
    pub bytes_up: Series,
}

pub fn datagram_bytes(payload: &[u8]) -> f64 {
    (payload.len() + LAMINAR_HEADER.len()) as f64
}

impl LinkMeter {
    pub fn new(start: Seconds) -> Self {
        Self {
            start,
            records: VecDeque::new(),
            first_sequence: None,
            received: 0,
            sync_delay_ms: Series::over(Seconds(5.0)),
            round_trip_ms: Series::over(Seconds(1.0)),
            bytes_down: Series::over(Seconds(2.0)),
            bytes_up: Series::over(Seconds(2.0)),
        }
    }

    /// Says whether the snapshot is new: neither a duplicate nor a further part of a known one.
    pub fn record(&mut self, sequence: u64, server_time: Seconds, arrival: Seconds) -> bool {
        let place = self.records.iter().rposition(|known| known.sequence <= sequence);
        if place.is_some_and(|place| self.records[place].sequence == sequence) {
            return false;
        }
        if let Some(newest) = self.records.back().filter(|newest| sequence > newest.sequence) {
            self.sync_delay_ms.push(arrival, (arrival - newest.arrival).ms());
        }
        let record = Record { sequence, server_time, arrival };
        self.records.insert(place.map_or(0, |place| place + 1), record);
        while self.records.len() > MOST_RECORDS
            || self.records.get(1).is_some_and(|second| arrival - second.arrival > LOSS_WINDOW)
        {
            self.records.pop_front();
        }
        self.first_sequence =
            Some(self.first_sequence.map_or(sequence, |first| first.min(sequence)));
        self.received += 1;
        true
    }

    /// Snapshots that never came, since the join.
    pub fn lost(&self) -> u64 {
        let span = self
            .first_sequence
            .zip(self.records.back())
            .map(|(first, last)| last.sequence - first + 1);
        span.unwrap_or(0).saturating_sub(self.received)
    }

    /// Each recent snapshot's fate, with the time at which it came or should have come.
    pub fn fates(
        &self,
        now: Seconds,
        usual_transit: Seconds,
    ) -> impl Iterator<Item = (Seconds, Fate)> {
        self.records.iter().zip(self.records.iter().skip(1)).flat_map(move |(before, record)| {
            let steps = record.sequence - before.sequence;
            let missing = if now - record.arrival > REORDER_GRACE { steps - 1 } else { 0 };
            let interval = (record.server_time - before.server_time) * (1.0 / steps as f64);
            let due = record.server_time + usual_transit;
            // A false server could claim more losses than there were ticks.
            let ticks =
                ((record.server_time - before.server_time).0 * TICK_HZ as f64).round() as u64;
            let lost = (1..=missing.min(ticks).min(MOST_RECORDS as u64))
                .map(move |back| (due - interval * back as f64, Fate::Lost));
            let fate = if record.arrival - due > LATE { Fate::Late } else { Fate::OnTime };
            lost.chain([(record.arrival, fate)])
        })
    }

    /// The share of the last ten seconds' snapshots that never came.
    pub fn recent_loss(&self, now: Seconds) -> Option<f64> {
        let (lost, all) = self
            .fates(now, Seconds::ZERO)
            .fold((0, 0), |(lost, all), (_, fate)| (lost + u32::from(fate == Fate::Lost), all + 1));
        (all > 0).then(|| f64::from(lost) / f64::from(all))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claimed_losses_are_bounded_by_the_ticks_between_and_by_a_cap() {
        for (seconds_apart, expected) in [(0.5, 30), (86_400.0, MOST_RECORDS)] {
            let mut meter = LinkMeter::new(Seconds::ZERO);
            meter.record(0, Seconds(-seconds_apart), Seconds::ZERO);
            meter.record(1 << 40, Seconds::ZERO, Seconds::ZERO);
            let fates = meter.fates(Seconds(1.0), Seconds::ZERO);
            assert_eq!(fates.filter(|&(_, fate)| fate == Fate::Lost).count(), expected);
        }
    }
}
