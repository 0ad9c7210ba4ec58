//! The simulated link, and the latency logs that can drive it.

mod conditions;
mod simulated;
mod trace;

pub use conditions::{Conditions, LINK_NAMES, NAMED_LINKS, NamedLink};
pub use simulated::Link;
pub use trace::{Reading, Replay, Trace};
