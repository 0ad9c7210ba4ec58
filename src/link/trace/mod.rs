//! Recorded links: ping logs and tables of round trips, recognised by their content.

mod hosts;
mod ping;
mod ping_line;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use crate::files::{BadInput, Fault, quoted, read_text};

/// Rows further apart than this would turn one lost ping into a long outage.
const WIDEST_SPACING: Duration = Duration::from_millis(250);
/// What `ping` does unless told otherwise.
const DEFAULT_SPACING: Duration = Duration::from_secs(1);
/// A 1 % budget is about the worst hundredth, which must hold a few samples to mean anything.
const ENOUGH_ROWS: usize = 300;
const LONGEST_ROUND_TRIP_MS: f64 = 600_000.0;

/// How a packet's fate is taken from a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replay {
    /// From the row at the time when the packet is sent.
    Time,
    /// From a row drawn at random.
    Samples,
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Time { "time" } else { "samples" })
    }
}

impl FromStr for Replay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found =
            [Self::Time, Self::Samples].into_iter().find(|replay| replay.to_string() == text);
        found.ok_or_else(|| format!("{} is not one of time, samples", quoted(text)))
    }
}

/// What the user asks for, where the log itself would otherwise decide.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub replay: Option<Replay>,
    /// The name of the round trips' column.
    pub column: Option<String>,
    pub host: Option<String>,
}

/// A round trip, kept small because a log may hold millions.
#[derive(Clone, Copy, Debug, PartialEq)]
struct RoundTrip {
    micros: u32,
}

impl RoundTrip {
    fn from_ms(ms: f64) -> Result<Self, String> {
        if (0.0..=LONGEST_ROUND_TRIP_MS).contains(&ms) {
            Ok(Self { micros: (ms * 1000.0).round() as u32 })
        } else {
            Err(format!("a round trip of {ms} ms is not from 0 to {LONGEST_ROUND_TRIP_MS}"))
        }
    }

    fn ms(self) -> f64 {
        f64::from(self.micros) / 1000.0
    }
}

#[derive(Debug, Default)]
enum Timing {
    #[default]
    Unknown,
    Every(Duration),
    /// Each row's time since the first.
    Listed(Vec<Duration>),
}

/// What a reader finds in a file.
#[derive(Debug, Default)]
struct Log {
    /// `None` for a lost probe.
    rows: Vec<Option<RoundTrip>>,
    timing: Timing,
    notes: Vec<String>,
    column: Option<String>,
}

/// A log with at least one reply.
#[derive(Debug)]
pub struct Trace {
    pub path: PathBuf,
    pub chosen: Reading,
    pub replay: Replay,
    log: Log,
}

impl Trace {
    pub fn read(path: &Path, chosen: Reading) -> Result<Self, BadInput> {
        let trace = Self::parse(&read_text(path)?, chosen)
            .map_err(|fault| BadInput::in_file(path, fault))?;
        Ok(Self { path: path.to_owned(), ..trace })
    }

    pub fn parse(text: &str, chosen: Reading) -> Result<Self, Fault> {
        // A log that was pasted through a web page has its spaces changed.
        let spaced = text.contains('\u{a0}').then(|| text.replace('\u{a0}', " "));
        let text = spaced.as_deref().unwrap_or(text);
        let log = match chosen.column.is_none() && ping::recognises(text) {
            true => ping::read(text, chosen.host.as_deref())?,
            false => table::read(text, &chosen)?,
        };
        if log.rows.iter().all(Option::is_none) {
            let cause = match log.rows.len() {
                0 => "the file ends without a single round trip".to_owned(),
                lost => format!(
                    "no reply by the end: all {lost} probes were lost, so there is no link to replay"
                ),
            };
            return Err(Fault::at_byte(text, text.trim_end().len(), cause));
        }
        let fitting = if log.is_coarse() { Replay::Samples } else { Replay::Time };
        Ok(Self { path: PathBuf::new(), replay: chosen.replay.unwrap_or(fitting), chosen, log })
    }

    /// The delay of a packet sent at `now`, or `None` if it is lost. `roll` is from 0 to under 1.
    pub fn one_way(&self, now: Duration, roll: f64) -> Option<Duration> {
        let count = self.log.rows.len();
        let into_log = || now.as_nanos() % self.length().as_nanos().max(1);
        let row = match (self.replay, &self.log.timing) {
            (Replay::Samples, _) => (roll * count as f64) as usize,
            (Replay::Time, Timing::Listed(times)) => {
                let now = into_log();
                times.partition_point(|time| time.as_nanos() <= now) - 1
            }
            (Replay::Time, _) => (into_log() / self.log.spacing().as_nanos().max(1)) as usize,
        };
        let round_trip = self.log.rows[row.min(count - 1)]?;
        Some(Duration::from_micros(round_trip.micros.into()) / 2)
    }

    /// How long the log lasts before it repeats.
    pub fn length(&self) -> Duration {
        match &self.log.timing {
            Timing::Listed(times) if let [.., before, last] = times[..] => last + (last - before),
            _ => self.log.spacing().saturating_mul(self.log.rows.len() as u32),
        }
    }

    pub fn round_trips_ms(&self) -> impl Iterator<Item = f64> {
        self.log.rows.iter().flatten().map(|round_trip| round_trip.ms())
    }

    pub fn lost(&self) -> usize {
        self.log.rows.iter().filter(|row| row.is_none()).count()
    }

    pub fn column(&self) -> Option<&str> {
        self.log.column.as_deref()
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What a user must know before trusting this log.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = self.log.notes.clone();
        caveats.extend(self.column().map(|name| {
            format!(
                "The round trips are those in the column {}; --column names another.",
                quoted(name)
            )
        }));
        if self.replay == Replay::Samples {
            let why = match self.log.timing {
                _ if self.chosen.replay.is_some() => {
                    "As asked, the log is not replayed by time".to_owned()
                }
                Timing::Unknown => {
                    "The log has no times, so it is too coarse to replay by time".to_owned()
                }
                _ => format!(
                    "The rows are {:.2} s apart, too coarse to replay by time",
                    self.log.spacing().as_secs_f64()
                ),
            };
            caveats.push(format!(
                "{why}: each packet's fate is drawn at random from its samples, which hides bursts. \
                 For a better log, run `ping -D -O -i 0.05 -c 1200 HOST` (Linux or WSL) or \
                 `sudo ping --apple-time -i 0.05 -c 1200 HOST` (macOS)."
            ));
        }
        if self.log.rows.len() < ENOUGH_ROWS {
            caveats.push(format!(
                "The log is too short to trust: {} probes can miss the spikes and losses that \
                 matter. Take at least {ENOUGH_ROWS}.",
                self.log.rows.len()
            ));
        }
        caveats.push(
            "Each direction is given half the round trip, which understates a spike that was all \
             in one direction."
                .to_owned(),
        );
        caveats
    }
}

impl Log {
    /// The mean time from one row to the next.
    fn spacing(&self) -> Duration {
        match &self.timing {
            Timing::Every(spacing) => *spacing,
            Timing::Listed(times) if let [_, .., last] = times[..] => {
                last / (times.len() as u32 - 1)
            }
            _ => DEFAULT_SPACING,
        }
    }

    fn is_coarse(&self) -> bool {
        /// A few rows, or rows at uneven times, were written to describe a link, not sampled from one.
        const FEWEST_SAMPLES: usize = 10;
        let Timing::Listed(times) = &self.timing else { return self.spacing() > WIDEST_SPACING };
        if times.len() < FEWEST_SAMPLES {
            return false;
        }
        let mut gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let middle = gaps.len() / 2;
        let usual = *gaps.select_nth_unstable(middle).1;
        let regular = gaps.iter().filter(|gap| gap.abs_diff(usual) <= usual / 4).count();
        usual > WIDEST_SPACING && regular * 4 >= gaps.len() * 3
    }
}

impl Reading {
    /// Each choice that was made, under the name of its flag and its scenario key.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, String)> {
        let all = [
            ("replay", self.replay.map(|replay| replay.to_string())),
            ("column", self.column.clone()),
            ("host", self.host.clone()),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }
}
