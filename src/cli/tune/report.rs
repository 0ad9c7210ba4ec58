//! What `tune` reports, as text or as JSON. docs/scripting.md says what each key holds.

use serde::Serialize;

use crate::cli::table::figure;
use crate::lab::scenario::Scenario;
use crate::lab::{BufferTrial, RateAdvice};
use crate::measure::{LinkMeter, Score, percentile};

#[derive(Serialize)]
pub struct Report {
    pub trace: LinkFigures,
    pub budget_pct: f64,
    pub recommended: Recommendation,
    pub smoother: Option<BufferTrial>,
    pub adaptive: Score,
    pub adaptive_is_better: bool,
    pub sweep: Vec<BufferTrial>,
    pub rates: Vec<RateFigures>,
    pub notes: Vec<String>,
    pub command: String,
    pub check_command: String,
}

/// The figures of the trace's probes or, without a trace, of the simulated snapshots.
#[derive(Default, Serialize)]
pub struct LinkFigures {
    pub replies: u64,
    pub lost: u64,
    pub mean_rtt_ms: Option<f64>,
    pub p99_rtt_ms: Option<f64>,
    replay: Option<String>,
    column: Option<String>,
    /// How the round trips lie about their mean, in words.
    #[serde(skip)]
    pub spread: String,
}

impl LinkFigures {
    pub fn new(scenario: &Scenario, simulated: &LinkMeter) -> Self {
        let Some(log) = &scenario.trace else {
            let round_trip_ms = &simulated.round_trip_ms.whole_run;
            return Self {
                replies: simulated.received,
                lost: simulated.lost(),
                mean_rtt_ms: round_trip_ms.mean(),
                spread: format!("spread {}", figure(round_trip_ms.standard_deviation(), 1, "ms")),
                ..Self::default()
            };
        };

        // A trace has at least one reply.
        let trace = &log.trace;
        let replies = trace.round_trips_ms().count();
        let [median, p99, worst] = [0.5, 0.99, 1.0]
            .map(|fraction| percentile(trace.round_trips_ms(), fraction).unwrap_or_default());
        Self {
            replies: replies as u64,
            lost: trace.lost() as u64,
            mean_rtt_ms: Some(trace.round_trips_ms().sum::<f64>() / replies as f64),
            p99_rtt_ms: Some(p99),
            replay: Some(trace.replay.to_string()),
            column: log.column.clone(),
            spread: format!("median {median:.1}, 99th percentile {p99:.1}, worst {worst:.1}"),
        }
    }
}

/// The least buffer at one sync rate. If none is enough, its length and its score are empty.
#[derive(Serialize)]
pub struct Recommendation {
    pub sync_hz: u8,
    pub buffer_ms: Option<u32>,
    #[serde(flatten)]
    pub score: Score,
}

impl Recommendation {
    pub fn new(rate: &RateAdvice) -> Self {
        Self {
            sync_hz: rate.sync_hz,
            buffer_ms: rate.recommended.map(|trial| trial.buffer_ms),
            score: rate.recommended.map(|trial| trial.score).unwrap_or_default(),
        }
    }
}

#[derive(Serialize)]
pub struct RateFigures {
    pub sync_hz: u8,
    pub bytes_per_second: f64,
    pub buffered: Recommendation,
    pub adaptive: Score,
}

impl RateFigures {
    pub fn new(rate: &RateAdvice) -> Self {
        Self {
            sync_hz: rate.sync_hz,
            bytes_per_second: rate
                .comparison
                .traffic
                .map_or(0.0, |traffic| traffic.bytes_per_second.round()),
            buffered: Recommendation::new(rate),
            adaptive: rate.adaptive(),
        }
    }
}
