//! The ways to draw a remote entity. Each has a file that opens with its idea, its formula and its
//! price. They build on each other in this order: `snap`, `lerp`, `buffered`, `hermite`,
//! `extrapolate`, `adaptive`.
//!
//! A technique answers two questions in every frame: how far behind to play (`playback`), and where
//! an entity is at that time (`draw`). This file passes on the first, and `state.rs` the second.
//! `hermite` and `adaptive` share their curves: `path.rs`, `spline.rs` and `curve.rs`.

pub(super) mod adaptive;
pub(super) mod buffered;
mod curve;
pub(super) mod extrapolate;
pub(super) mod hermite;
pub(super) mod lerp;
mod path;
pub(super) mod snap;
mod spline;
mod state;

use std::fmt::Debug;

pub(super) use state::{Moment, State};

use super::timeline::Link;
use super::{
    AdaptiveConfig, BufferedConfig, ConfigError, ExtrapolateConfig, HermiteConfig, LerpConfig,
    Pacing, Seconds, SnapConfig,
};

/// The commonest physics step, for a game that does not give its own.
pub(super) const DEFAULT_TICK: Seconds = Seconds(1.0 / 60.0);

/// A way to draw a remote entity: any of the configs, or an [`AnyConfig`].
pub trait Technique: Copy + Debug + Into<AnyConfig> {}

impl<K: Copy + Debug + Into<AnyConfig>> Technique for K {}

macro_rules! any_config {
    ($($variant:ident($config:ident)),*) => {
        /// A technique that is chosen at run time, as from a menu. Every config converts to it.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum AnyConfig {
            $(#[doc = concat!("See [`", stringify!($config), "`].")] $variant($config),)*
        }

        $(impl From<$config> for AnyConfig {
            fn from(config: $config) -> Self {
                Self::$variant(config)
            }
        })*
    };
}

any_config!(
    Snap(SnapConfig),
    Lerp(LerpConfig),
    Buffered(BufferedConfig),
    Hermite(HermiteConfig),
    Extrapolate(ExtrapolateConfig),
    Adaptive(AdaptiveConfig)
);

impl Default for AnyConfig {
    fn default() -> Self {
        AdaptiveConfig::default().into()
    }
}

impl AnyConfig {
    /// Returns the config, if it can work.
    ///
    /// # Errors
    ///
    /// If a time in it is negative or not finite, or a share is not from 0 to 1.
    pub fn check(self) -> Result<Self, ConfigError> {
        let zero = Seconds::ZERO;
        let times = match self {
            Self::Snap(_) | Self::Lerp(_) => [zero; 3],
            Self::Buffered(config) => [config.buffer.or_auto(zero), zero, zero],
            Self::Hermite(config) => [config.buffer.or_auto(zero), config.tick, zero],
            Self::Extrapolate(config) => [config.latency, config.longest_guess, zero],
            Self::Adaptive(config) => {
                let is_share = (0.0..=1.0).contains(&config.coverage);
                ConfigError::unless(is_share, "`coverage` must be from 0 to 1")?;
                [config.longest_guess.or_auto(zero), config.fade, config.tick]
            }
        };
        let are_spans = times.into_iter().all(Seconds::is_span);
        ConfigError::unless(are_spans, "a config's times must be finite, and not negative")?;
        Ok(self)
    }

    pub(super) fn playback(&self, link: &Link, pacing: Pacing, has_level: bool) -> Playback {
        match self {
            Self::Snap(_) | Self::Lerp(_) => Playback::NO_CLOCK,
            Self::Buffered(config) => config.playback(link, pacing),
            Self::Hermite(config) => config.playback(link, pacing),
            Self::Extrapolate(config) => config.playback(link, pacing),
            Self::Adaptive(config) => config.playback(link, pacing, has_level),
        }
    }
}

/// How a technique plays on the link as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Playback {
    /// What to subtract from the client's clock to get the playback time. It is the interpolation
    /// delay, plus the difference between the two machines' clocks.
    pub delay: Option<Seconds>,
    /// How far past an entity's newest sample it may draw. Nothing else decides whether to guess.
    pub longest_guess: Seconds,
    /// It eases to a stop over this last part of a guess.
    pub braking_time: Seconds,
    /// Whether it makes up the time that a stall has lost. If not, it skips that.
    pub catches_up: bool,
    /// How much longer than usual it can wait for a sample, without more delay. `None` if it never
    /// waits for one.
    pub spare_time: Option<Seconds>,
    /// The error of a wrong guess shrinks by a factor of e in this time.
    pub fade: Seconds,
    /// The server's tick, unless the updates say.
    pub tick: Seconds,
}

impl Playback {
    /// That of a technique that only follows the newest sample.
    const NO_CLOCK: Self = Self {
        delay: None,
        longest_guess: Seconds::ZERO,
        braking_time: Seconds::ZERO,
        catches_up: false,
        spare_time: None,
        fade: Seconds::ZERO,
        tick: DEFAULT_TICK,
    };
}
