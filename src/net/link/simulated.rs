//! The simulated link: seeded delay, loss and duplication.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;
use std::time::Duration;

use super::{Conditions, Trace};

/// Like a real router, a full queue drops what comes next.
const MAX_IN_FLIGHT: usize = 16_384;

pub struct Link {
    pub up: OneWayLink,
    pub down: OneWayLink,
}

impl Link {
    pub fn new(seed: u64, trace: Option<Arc<Trace>>) -> Self {
        // Each direction has dice of its own, so the keys pressed cannot change a snapshot's fate.
        let mut seeds = fastrand::Rng::with_seed(seed);
        let mut leg = || OneWayLink {
            conditions: Conditions::default(),
            trace: trace.clone(),
            dice: fastrand::Rng::with_seed(seeds.u64(..)),
            is_losing: false,
            packets_sent: 0,
            in_flight: BinaryHeap::new(),
        };
        Self { up: leg(), down: leg() }
    }

    pub fn set_conditions(&mut self, conditions: Conditions) {
        (self.up.conditions, self.down.conditions) = (conditions, conditions);
    }
}

/// One direction.
pub struct OneWayLink {
    conditions: Conditions,
    trace: Option<Arc<Trace>>,
    dice: fastrand::Rng,
    is_losing: bool,
    packets_sent: u64,
    /// By due time, then in the order sent.
    in_flight: BinaryHeap<Reverse<(Duration, u64, Vec<u8>)>>,
}

impl OneWayLink {
    pub fn send(&mut self, now: Duration, payload: Vec<u8>) {
        // Always five rolls, so that changing one setting leaves the others' luck alone.
        let [sample, loss, jitter, duplicate, copy_jitter] =
            [(); 5].map(|()| (self.dice.u64(..) >> 11) as f64 / (1u64 << 53) as f64);
        self.is_losing = loss < self.chance_of_loss();
        let traced = self
            .trace
            .as_ref()
            .map_or(Some(Duration::ZERO), |trace| trace.one_way_delay(now, sample));
        let Some(traced) = traced.filter(|_| !self.is_losing) else { return };
        if duplicate * 100.0 < self.conditions.duplicate_pct {
            self.launch(now, traced, copy_jitter, payload.clone());
        }
        self.launch(now, traced, jitter, payload);
    }

    /// The next packet that is due by `now`, with the time at which it fell due.
    pub fn deliver(&mut self, now: Duration) -> Option<(Duration, Vec<u8>)> {
        self.next_due().filter(|&due| due <= now)?;
        self.in_flight.pop().map(|Reverse((due, _, payload))| (due, payload))
    }

    pub fn next_due(&self) -> Option<Duration> {
        self.in_flight.peek().map(|Reverse((due, ..))| *due)
    }

    /// Gilbert's model: a loss makes the next more likely, and the overall share stays as set.
    fn chance_of_loss(&self) -> f64 {
        let share = self.conditions.loss_pct / 100.0;
        // Independent losses already run together by chance, so runs are never shorter than theirs.
        let goes_on = (1.0 - 1.0 / self.conditions.burst).max(share);
        match self.is_losing {
            _ if share <= 0.0 || share >= 1.0 => share,
            true => goes_on,
            false => share * (1.0 - goes_on) / (1.0 - share),
        }
    }

    fn launch(&mut self, now: Duration, traced: Duration, roll: f64, payload: Vec<u8>) {
        let added_ms = self.conditions.latency_ms + self.conditions.jitter_ms * (2.0 * roll - 1.0);
        let delay_ns = (traced.as_nanos() as f64 + added_ms * 1e6).round().max(0.0);
        if self.in_flight.len() < MAX_IN_FLIGHT {
            self.packets_sent += 1;
            let due = now + Duration::from_nanos(delay_ns as u64);
            self.in_flight.push(Reverse((due, self.packets_sent, payload)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PACKETS: u32 = 200_000;

    /// Sends a packet every 10 ms. Returns each delivered one's number and delay, as delivered.
    fn deliveries(conditions: Conditions) -> Vec<(u32, f64)> {
        let mut link = Link::new(7, None);
        link.set_conditions(conditions);
        let sent_at = |number| Duration::from_millis(10) * number;
        let mut delivered = Vec::new();
        for number in 0..PACKETS {
            link.up.send(sent_at(number), number.to_le_bytes().to_vec());
            let until = if number + 1 == PACKETS { Duration::MAX } else { sent_at(number) };
            while let Some((due, payload)) = link.up.deliver(until) {
                let number = u32::from_le_bytes(payload.try_into().unwrap());
                delivered.push((number, (due - sent_at(number)).as_secs_f64() * 1000.0));
            }
        }
        delivered
    }

    #[test]
    fn by_default_nothing_happens() {
        assert_eq!(
            deliveries(Conditions::default()),
            Vec::from_iter((0..PACKETS).map(|n| (n, 0.0)))
        );
    }

    #[test]
    fn jitter_fills_its_range_and_reorders() {
        let got =
            deliveries(Conditions { latency_ms: 50.0, jitter_ms: 20.0, ..Conditions::default() });
        assert!(got.iter().all(|(_, delay)| (30.0..=70.0).contains(delay)));
        assert!(
            got.iter().any(|&(_, delay)| delay < 30.5)
                && got.iter().any(|&(_, delay)| delay > 69.5)
        );
        assert!(!got.is_sorted_by_key(|&(number, _)| number));
    }

    #[test]
    fn losses_have_the_set_share_and_run_length() {
        for (burst, expected_run) in [(1.0, 1.0 / 0.9), (5.0, 5.0)] {
            let got = deliveries(Conditions { loss_pct: 10.0, burst, ..Conditions::default() });
            let lost = f64::from(PACKETS) - got.len() as f64;
            let runs = got.windows(2).filter(|pair| pair[1].0 > pair[0].0 + 1).count() as f64;
            assert!((lost / f64::from(PACKETS) - 0.1).abs() < 0.015, "{lost}");
            assert!((lost / runs / expected_run - 1.0).abs() < 0.1, "{}", lost / runs);
        }
    }

    #[test]
    fn duplicates_have_the_set_share() {
        let got = deliveries(Conditions { duplicate_pct: 25.0, ..Conditions::default() });
        assert!((got.len() as f64 / f64::from(PACKETS) - 1.25).abs() < 0.01);
    }
}
