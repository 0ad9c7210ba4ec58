//! What a simulated link does to packets, and a few links by name.

/// Each applies in each direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    pub latency_ms: f64,
    /// Uniform within plus or minus this.
    pub jitter_ms: f64,
    pub loss_pct: f64,
    /// The mean length of a run of losses.
    pub burst: f64,
    pub duplicate_pct: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NamedLink {
    pub name: &'static str,
    pub conditions: Conditions,
}

const fn named(name: &'static str, values: [f64; 5]) -> NamedLink {
    let [latency_ms, jitter_ms, loss_pct, burst, duplicate_pct] = values;
    NamedLink {
        name,
        conditions: Conditions { latency_ms, jitter_ms, loss_pct, burst, duplicate_pct },
    }
}

macro_rules! links {
    ($($name:literal: $values:expr,)*) => {
        pub const LINK_NAMES: [&str; [$($name),*].len()] = [$($name),*];
        pub const NAMED_LINKS: [NamedLink; LINK_NAMES.len()] = [$(named($name, $values)),*];
    };
}

// Round figures in the spirit of each kind of link, not measurements of one.
links! {
    "none": [0.0, 0.0, 0.0, 1.0, 0.0],
    "lan": [1.0, 0.5, 0.0, 1.0, 0.0],
    "wifi": [15.0, 12.0, 1.0, 2.0, 0.0],
    "4g": [45.0, 20.0, 1.0, 1.0, 0.0],
    "satellite": [300.0, 15.0, 1.0, 1.0, 0.0],
    "awful": [150.0, 80.0, 15.0, 3.0, 5.0],
}

impl Default for Conditions {
    fn default() -> Self {
        NAMED_LINKS[0].conditions
    }
}

impl Conditions {
    pub fn named(&self) -> Option<NamedLink> {
        NAMED_LINKS.into_iter().find(|link| link.conditions == *self)
    }
}
