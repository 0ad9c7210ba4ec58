//! A trace: the recorded round trips of a real link, to be replayed on the simulated one.

use std::time::Duration;

use strum::{Display, EnumString, VariantNames};

/// The time between two probes of `ping`, unless it is told otherwise.
const DEFAULT_SPACING: Duration = Duration::from_secs(1);

/// How a packet's delay is taken from a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Replay {
    /// From the probe at the time when the packet is sent.
    Time,
    /// From a probe drawn at random.
    Samples,
}

/// A round trip, kept small because a trace may hold millions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundTrip {
    pub micros: u32,
}

impl RoundTrip {
    pub fn ms(self) -> f64 {
        f64::from(self.micros) / 1000.0
    }
}

/// When the probes were sent.
#[derive(Debug, Default)]
pub enum ProbeTimes {
    #[default]
    Unknown,
    Every(Duration),
    /// Each probe's time since the first, in order.
    Listed(Vec<Duration>),
}

impl ProbeTimes {
    /// The mean time from one probe to the next.
    pub fn spacing(&self) -> Duration {
        match self {
            Self::Every(spacing) => *spacing,
            Self::Listed(times) if let [_, .., last] = times[..] => last / (times.len() as u32 - 1),
            Self::Listed(_) | Self::Unknown => DEFAULT_SPACING,
        }
    }
}

#[derive(Debug)]
pub struct Trace {
    /// `None` for a lost probe. Never empty.
    pub probes: Vec<Option<RoundTrip>>,
    pub times: ProbeTimes,
    pub replay: Replay,
}

impl Trace {
    /// The delay of a packet sent at `now`, or `None` if it is lost. `random` is from 0 to under 1.
    pub fn one_way_delay(&self, now: Duration, random: f64) -> Option<Duration> {
        let index = match self.replay {
            Replay::Samples => (random * self.probes.len() as f64) as usize,
            Replay::Time => self.probe_index_at(now),
        };
        let round_trip = self.probes[index.min(self.probes.len() - 1)]?;
        // A probe does not say which way was the slower, so each gets half.
        Some(Duration::from_micros(round_trip.micros.into()) / 2)
    }

    /// The last probe sent by `now`. The trace repeats when it ends.
    fn probe_index_at(&self, now: Duration) -> usize {
        let nanos = now.as_nanos() % self.length().as_nanos().max(1);
        match &self.times {
            ProbeTimes::Listed(times) => times.partition_point(|time| time.as_nanos() <= nanos) - 1,
            _ => (nanos / self.times.spacing().as_nanos().max(1)) as usize,
        }
    }

    /// How long the trace lasts before it repeats.
    pub fn length(&self) -> Duration {
        match &self.times {
            ProbeTimes::Listed(times) if let [.., before, last] = times[..] => {
                last + (last - before)
            }
            _ => self.times.spacing().saturating_mul(self.probes.len() as u32),
        }
    }

    pub fn round_trips_ms(&self) -> impl Iterator<Item = f64> {
        self.probes.iter().flatten().map(|round_trip| round_trip.ms())
    }

    pub fn lost(&self) -> usize {
        self.probes.iter().filter(|probe| probe.is_none()).count()
    }
}
