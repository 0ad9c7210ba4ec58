//! The simulated link, and the traces that can drive it.

mod conditions;
mod simulated;
mod trace;

pub use conditions::{Conditions, NamedLink};
pub use simulated::Link;
pub use trace::{ProbeTimes, Replay, RoundTrip, Trace};
