//! The unit of time.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use std::time::{Duration, TryFromFloatSecsError};

/// An instant or a span in seconds. Unlike a [`Duration`] it may be negative, as the difference
/// between two machines' clocks often is.
///
/// ```
/// use lerplab::smoothing::Seconds;
/// use std::time::Duration;
///
/// let round_trip = Seconds::from(Duration::from_millis(250));
/// assert_eq!(round_trip / 2.0, Seconds::from_millis(125.0));
/// assert_eq!(Seconds(1.0) / round_trip, 4.0);
/// assert_eq!(Duration::try_from(round_trip), Ok(Duration::from_millis(250)));
/// assert_eq!(format!("{round_trip:.1}"), "0.2 s");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Seconds(pub f64);

impl Seconds {
    /// No time at all.
    pub const ZERO: Self = Self(0.0);

    /// For a config's field: leaves the choice to the library.
    pub const AUTO: Self = Self(f64::MAX);

    /// Earlier than any real instant, for something that has not happened yet.
    pub(super) const LONG_AGO: Self = Self(f64::MIN);

    /// Two times that are nearer than this are of the same tick.
    pub(super) const ROUNDING: Self = Self(0.001);

    /// From milliseconds.
    pub const fn from_millis(millis: f64) -> Self {
        Self(millis / 1000.0)
    }

    /// In milliseconds.
    pub const fn as_millis(self) -> f64 {
        self.0 * 1000.0
    }

    /// In seconds, to multiply a velocity by. Use it for spans: an `f32` is too coarse for an instant.
    pub const fn as_f32(self) -> f32 {
        self.0 as f32
    }

    /// The earlier or shorter of the two.
    #[must_use]
    pub const fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// The later or longer of the two.
    #[must_use]
    pub const fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// The span without its sign.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// This, unless it is [`AUTO`](Self::AUTO).
    pub(super) fn or_auto(self, chosen: Self) -> Self {
        if self == Self::AUTO { chosen } else { self }
    }

    /// Whether it can be a length of time.
    pub(super) fn is_span(self) -> bool {
        self >= Self::ZERO && self.is_plausible()
    }

    /// False for NaN, infinity and anything else that no clock shows: 30,000 years or more.
    pub(super) fn is_plausible(self) -> bool {
        self.0.abs() < 1e12
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)?;
        formatter.write_str(" s")
    }
}

impl From<Duration> for Seconds {
    fn from(duration: Duration) -> Self {
        Self(duration.as_secs_f64())
    }
}

/// It fails if the time is negative or not finite.
impl TryFrom<Seconds> for Duration {
    type Error = TryFromFloatSecsError;

    fn try_from(seconds: Seconds) -> Result<Self, Self::Error> {
        Self::try_from_secs_f64(seconds.0)
    }
}

impl Add for Seconds {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Seconds {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Seconds {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl SubAssign for Seconds {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Neg for Seconds {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<f64> for Seconds {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<f64> for Seconds {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self(self.0 / divisor)
    }
}

impl Div for Seconds {
    type Output = f64;
    fn div(self, other: Self) -> f64 {
        self.0 / other.0
    }
}
