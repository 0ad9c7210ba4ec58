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

/// Round figures in the spirit of each kind of link, not measurements of one.
pub const NAMED_LINKS: [NamedLink; 6] = [
    named("none", [0.0, 0.0, 0.0, 1.0, 0.0]),
    named("lan", [1.0, 0.5, 0.0, 1.0, 0.0]),
    named("wifi", [15.0, 12.0, 1.0, 2.0, 0.0]),
    named("4g", [45.0, 20.0, 1.0, 1.0, 0.0]),
    named("satellite", [300.0, 15.0, 1.0, 1.0, 0.0]),
    named("awful", [150.0, 80.0, 15.0, 3.0, 5.0]),
];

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
