//! The simulated link: it delays, loses and duplicates packets, the same way for the same seed.
//!
//! Each packet gets a delay of its own and waits in a queue until it is due. So with enough jitter,
//! packets overtake each other, as real ones do.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;

use super::conditions::Conditions;
use super::trace::Trace;
use crate::net::protocol::Datagram;

/// Like a real router, a full queue drops what comes next.
const MAX_IN_FLIGHT: usize = 16_384;
const NANOS_PER_MS: f64 = 1e6;

pub struct Link {
    /// From the client to the server.
    pub up: OneWayLink,
    /// From the server to the client.
    pub down: OneWayLink,
}

impl Link {
    /// A perfect link, or one that replays `trace`. Conditions add to either.
    pub fn new(seed: u64, trace: Option<Arc<Trace>>) -> Self {
        // Each direction has its own random numbers, so the keys pressed cannot change what happens
        // to a snapshot.
        let mut seeds = Rng::with_seed(seed);
        let up = OneWayLink::new(seeds.u64(..), trace.clone());
        let down = OneWayLink::new(seeds.u64(..), trace);
        Self { up, down }
    }

    pub fn set_conditions(&mut self, conditions: Conditions) {
        self.up.conditions = conditions;
        self.down.conditions = conditions;
    }
}

/// One direction of a link.
pub struct OneWayLink {
    conditions: Conditions,
    trace: Option<Arc<Trace>>,
    rng: Rng,
    was_last_lost: bool,
    packets_queued: u64,
    /// By when they are due, and then in the order sent.
    in_flight: BTreeMap<(Duration, u64), Vec<u8>>,
}

impl OneWayLink {
    fn new(seed: u64, trace: Option<Arc<Trace>>) -> Self {
        Self {
            conditions: Conditions::default(),
            trace,
            rng: Rng::with_seed(seed),
            was_last_lost: false,
            packets_queued: 0,
            in_flight: BTreeMap::new(),
        }
    }

    pub fn send(&mut self, now: Duration, payload: Vec<u8>) {
        // Every packet takes all five, so that changing one setting leaves the others' alone.
        let trace_roll = self.roll();
        let loss_roll = self.roll();
        let jitter_roll = self.roll();
        let duplicate_roll = self.roll();
        let copy_jitter_roll = self.roll();

        self.was_last_lost = loss_roll < self.chance_of_loss();
        // A trace has losses of its own.
        let trace_delay = match &self.trace {
            _ if self.was_last_lost => None,
            Some(trace) => trace.one_way_delay(now, trace_roll),
            None => Some(Duration::ZERO),
        };
        let Some(trace_delay) = trace_delay else { return };

        let is_duplicated = duplicate_roll * 100.0 < self.conditions.duplicate_pct;
        if is_duplicated {
            self.enqueue(now + self.delay(trace_delay, copy_jitter_roll), payload.clone());
        }
        self.enqueue(now + self.delay(trace_delay, jitter_roll), payload);
    }

    /// The next packet that is due by `now`. Its arrival is the time at which it fell due.
    pub fn deliver(&mut self, now: Duration) -> Option<Datagram> {
        let packet = self.in_flight.first_entry()?;
        let &(due, _) = packet.key();
        (due <= now).then(|| Datagram { arrival: due, payload: packet.remove() })
    }

    pub fn next_due(&self) -> Option<Duration> {
        self.in_flight.keys().next().map(|&(due, _)| due)
    }

    /// A random number from 0 to under 1, made of as many bits as an `f64` holds.
    fn roll(&mut self) -> f64 {
        let bits = self.rng.u64(..) >> (u64::BITS - f64::MANTISSA_DIGITS);
        bits as f64 / (1u64 << f64::MANTISSA_DIGITS) as f64
    }

    /// Gilbert's model: one loss makes the next more likely, and the overall share stays as set.
    fn chance_of_loss(&self) -> f64 {
        let share = self.conditions.loss_pct / 100.0;
        if share <= 0.0 || share >= 1.0 {
            return share;
        }

        // Independent losses already come in bursts by chance, so bursts are never shorter than
        // theirs.
        let burst_continues = (1.0 - 1.0 / self.conditions.burst).max(share);
        // Bursts must start as often as they end.
        let burst_starts = share * (1.0 - burst_continues) / (1.0 - share);
        if self.was_last_lost { burst_continues } else { burst_starts }
    }

    /// delay = the trace's delay + latency ± jitter, and never less than none.
    fn delay(&self, trace_delay: Duration, jitter_roll: f64) -> Duration {
        let jitter_ms = self.conditions.jitter_ms * (2.0 * jitter_roll - 1.0);
        let added_ms = self.conditions.latency_ms + jitter_ms;
        let nanos = trace_delay.as_nanos() as f64 + added_ms * NANOS_PER_MS;
        Duration::from_nanos(nanos.round().max(0.0) as u64)
    }

    fn enqueue(&mut self, due: Duration, payload: Vec<u8>) {
        if self.in_flight.len() >= MAX_IN_FLIGHT {
            return;
        }
        self.packets_queued += 1;
        self.in_flight.insert((due, self.packets_queued), payload);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PACKETS: u32 = 200_000;

    #[derive(Debug, PartialEq)]
    struct Delivery {
        number: u32,
        delay_ms: f64,
    }

    /// Sends a packet every 10 ms, and returns those that are delivered, in that order.
    fn deliveries(conditions: Conditions) -> Vec<Delivery> {
        let mut link = Link::new(7, None);
        link.set_conditions(conditions);
        let sent_at = |number| Duration::from_millis(10) * number;

        let mut delivered = Vec::new();
        for number in 0..PACKETS {
            link.up.send(sent_at(number), number.to_le_bytes().to_vec());
            let until = if number + 1 == PACKETS { Duration::MAX } else { sent_at(number) };
            while let Some(Datagram { arrival, payload }) = link.up.deliver(until) {
                let number = u32::from_le_bytes(payload.try_into().unwrap());
                let delay_ms = (arrival - sent_at(number)).as_secs_f64() * 1000.0;
                delivered.push(Delivery { number, delay_ms });
            }
        }
        delivered
    }

    #[test]
    fn by_default_nothing_happens() {
        let expected: Vec<_> =
            (0..PACKETS).map(|number| Delivery { number, delay_ms: 0.0 }).collect();
        assert_eq!(deliveries(Conditions::default()), expected);
    }

    #[test]
    fn jitter_fills_its_range_and_reorders() {
        let got =
            deliveries(Conditions { latency_ms: 50.0, jitter_ms: 20.0, ..Conditions::default() });
        assert!(got.iter().all(|packet| (30.0..=70.0).contains(&packet.delay_ms)));
        assert!(got.iter().any(|packet| packet.delay_ms < 30.5));
        assert!(got.iter().any(|packet| packet.delay_ms > 69.5));
        assert!(!got.is_sorted_by_key(|packet| packet.number));
    }

    #[test]
    fn losses_have_the_set_share_and_burst_length() {
        for (burst, expected_length) in [(1.0, 1.0 / 0.9), (5.0, 5.0)] {
            let got = deliveries(Conditions { loss_pct: 10.0, burst, ..Conditions::default() });
            let lost = f64::from(PACKETS) - got.len() as f64;
            let bursts = got.array_windows().filter(|[a, b]| b.number > a.number + 1).count();
            let mean_length = lost / bursts as f64;
            assert!((lost / f64::from(PACKETS) - 0.1).abs() < 0.015, "{lost}");
            assert!((mean_length / expected_length - 1.0).abs() < 0.1, "{mean_length}");
        }
    }

    #[test]
    fn duplicates_have_the_set_share() {
        let got = deliveries(Conditions { duplicate_pct: 25.0, ..Conditions::default() });
        assert!((got.len() as f64 / f64::from(PACKETS) - 1.25).abs() < 0.01);
    }
}
