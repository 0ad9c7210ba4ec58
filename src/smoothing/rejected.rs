//! What the library could not use, so that no mistake is silent.

use std::fmt;

use super::Seconds;

/// A setting that cannot work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConfigError(&'static str);

impl ConfigError {
    /// `rule` says what a setting must be.
    pub(super) fn unless(is_possible: bool, rule: &'static str) -> Result<(), Self> {
        if is_possible { Ok(()) } else { Err(Self(rule)) }
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl std::error::Error for ConfigError {}

/// How many snapshots, samples or settings have been ignored as faulty, by cause. Repeats and
/// reordered ones are ordinary, and are not counted. Print it for a sentence that names the likely
/// mistake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejected {
    /// A time or a value held NaN or infinity, or a quaternion was all zeros.
    pub not_finite: u32,
    /// A time was too far ahead of the others, as happens when it is not in seconds.
    pub too_far_ahead: u32,
    /// A time was more than 20 s behind the newest, or too old for its position: a late sample did not
    /// fit the path, or an entity was recorded in two places at one time.
    pub too_far_behind: u32,
    /// The server claimed to have applied more inputs than the client had made.
    pub impossible_count: u32,
    /// A config, a rate or a [`Pacing`](super::Pacing) could not work.
    pub impossible_config: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    NotFinite,
    TooFarAhead,
    TooFarBehind,
    ImpossibleCount,
    ImpossibleConfig,
}

impl Rejected {
    /// All the causes together.
    pub fn total(&self) -> u64 {
        self.causes().into_iter().map(|(count, _)| u64::from(count)).sum()
    }

    #[cold]
    pub(super) fn count(&mut self, fault: Fault) {
        let count = match fault {
            Fault::NotFinite => &mut self.not_finite,
            Fault::TooFarAhead => &mut self.too_far_ahead,
            Fault::TooFarBehind => &mut self.too_far_behind,
            Fault::ImpossibleCount => &mut self.impossible_count,
            Fault::ImpossibleConfig => &mut self.impossible_config,
        };
        *count = count.saturating_add(1);
    }

    /// Counts a config whose `times` are not all lengths of time, and puts the default in its place.
    pub(super) fn check<Config: Default>(&mut self, times: &[Seconds], config: &mut Config) {
        if !times.iter().all(|time| time.is_span()) {
            self.count(Fault::ImpossibleConfig);
            *config = Config::default();
        }
    }

    fn causes(&self) -> [(u32, &'static str); 5] {
        [
            (self.not_finite, "held NaN, infinity or a zero quaternion"),
            (self.too_far_ahead, "had a time too far ahead (is it in seconds?)"),
            (self.too_far_behind, "had a time too far behind, or the same time in two places"),
            (self.impossible_count, "counted inputs that were never made"),
            (self.impossible_config, "had an impossible config, rate or pacing"),
        ]
    }
}

impl fmt::Display for Rejected {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} rejected", self.total())?;
        for (count, cause) in self.causes() {
            if count > 0 {
                write!(formatter, "; {count} {cause}")?;
            }
        }
        Ok(())
    }
}
