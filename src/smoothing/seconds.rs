//! The unit of time.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};
use std::time::Duration;

/// An instant or a span in seconds. Unlike a [`Duration`] it may be negative, as the difference
/// between two machines' clocks often is.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Seconds(pub f64);

impl Seconds {
    /// No time at all.
    pub const ZERO: Self = Self(0.0);

    /// Earlier than any real instant, for something that has not happened yet.
    pub(crate) const LONG_AGO: Self = Self(f64::MIN);

    /// False for NaN, infinity and anything else that no clock shows: 30,000 years or more.
    #[inline]
    pub(crate) fn is_plausible(self) -> bool {
        self.0.abs() < 1e12
    }

    #[cfg(feature = "app")]
    pub(crate) fn from_ms(ms: f64) -> Self {
        Self(ms / 1000.0)
    }

    #[cfg(feature = "app")]
    pub(crate) fn ms(self) -> f64 {
        self.0 * 1000.0
    }

    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}

impl From<Duration> for Seconds {
    fn from(duration: Duration) -> Self {
        Self(duration.as_secs_f64())
    }
}

impl Add for Seconds {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Seconds {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Seconds {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Seconds {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<f64> for Seconds {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div for Seconds {
    type Output = f64;
    #[inline]
    fn div(self, other: Self) -> f64 {
        self.0 / other.0
    }
}
