//! What a simulated link does to packets, and a few links by name.

use strum::{Display, EnumIter, EnumString, IntoEnumIterator, VariantNames};

/// What a link does to packets. Each condition applies in each direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    /// The delay one way, so a round trip takes twice this.
    pub latency_ms: f64,
    /// Each packet's delay is spread evenly within plus or minus this.
    pub jitter_ms: f64,
    pub loss_pct: f64,
    /// The mean length of a run of losses.
    pub burst: f64,
    pub duplicate_pct: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Display, EnumIter, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum NamedLink {
    None,
    /// Mild, like the link in the article's clips: a plain lag, and a faint wobble.
    Article,
    Lan,
    Wifi,
    #[strum(serialize = "4g")]
    FourG,
    Satellite,
    Awful,
}

impl NamedLink {
    /// Round figures in the spirit of each kind of link, not measurements of one.
    pub fn conditions(self) -> Conditions {
        let perfect = Conditions::default();
        match self {
            Self::None => perfect,
            Self::Article => Conditions { latency_ms: 74.0, jitter_ms: 8.0, ..perfect },
            Self::Lan => Conditions { latency_ms: 1.0, jitter_ms: 0.5, ..perfect },
            Self::Wifi => Conditions {
                latency_ms: 15.0,
                jitter_ms: 12.0,
                loss_pct: 1.0,
                burst: 2.0,
                ..perfect
            },
            Self::FourG => {
                Conditions { latency_ms: 45.0, jitter_ms: 20.0, loss_pct: 1.0, ..perfect }
            }
            Self::Satellite => {
                Conditions { latency_ms: 300.0, jitter_ms: 15.0, loss_pct: 1.0, ..perfect }
            }
            Self::Awful => Conditions {
                latency_ms: 150.0,
                jitter_ms: 80.0,
                loss_pct: 15.0,
                burst: 3.0,
                duplicate_pct: 5.0,
            },
        }
    }
}

/// A perfect link.
impl Default for Conditions {
    fn default() -> Self {
        Self { latency_ms: 0.0, jitter_ms: 0.0, loss_pct: 0.0, burst: 1.0, duplicate_pct: 0.0 }
    }
}

impl Conditions {
    /// The named link that has just these conditions, if any does.
    pub fn named(&self) -> Option<NamedLink> {
        NamedLink::iter().find(|link| link.conditions() == *self)
    }
}
