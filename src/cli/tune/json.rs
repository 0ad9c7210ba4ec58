//! `tune`'s report as JSON.

use serde_json::{Value, json};

use super::report::Report;
use crate::cli::json::{rounded, score_json};
use crate::lab::{BufferTrial, RateAdvice};
use crate::measure::Score;

pub fn report_json(report: &Report) -> Value {
    let advice = &report.advice;
    let asked = advice.asked();

    let mut recommended = recommended_json(asked);
    recommended["sync_hz"] = asked.sync_hz.into();
    let sweep: Vec<Value> = advice.trials.iter().copied().map(trial_json).collect();
    let rates: Vec<Value> = advice.rates.iter().map(rate_json).collect();

    json!({
        "trace": link_json(report),
        "budget_pct": report.budget_pct,
        "recommended": recommended,
        "smoother": advice.smoother.map(trial_json),
        "adaptive": score_json(asked.adaptive()),
        "adaptive_is_better": advice.is_adaptive_better(),
        "sweep": sweep,
        "rates": rates,
        "notes": report.notes,
        "command": report.show_command(),
        "check_command": report.check_command(),
    })
}

fn link_json(report: &Report) -> Value {
    let link = report.link_figures();
    let log = report.scenario.trace.as_ref();
    json!({
        "replies": link.replies,
        "lost": link.lost,
        "mean_rtt_ms": link.mean_round_trip_ms,
        "p99_rtt_ms": rounded(link.percentiles.map(|percentiles| percentiles.p99_ms)),
        "replay": log.map(|log| log.trace.replay.to_string()),
        "column": log.and_then(|log| log.column()),
    })
}

fn rate_json(rate: &RateAdvice) -> Value {
    json!({
        "sync_hz": rate.sync_hz,
        "bytes_per_second": rate.bytes_per_second.round(),
        "buffered": recommended_json(rate),
        "adaptive": score_json(rate.adaptive()),
    })
}

/// If no buffer is enough, the object has the same keys, and every value is `null`.
fn recommended_json(rate: &RateAdvice) -> Value {
    if let Some(trial) = rate.recommended {
        return trial_json(trial);
    }
    let mut object = score_json(Score::default());
    object["buffer_ms"] = Value::Null;
    object
}

fn trial_json(trial: BufferTrial) -> Value {
    let mut object = score_json(trial.score);
    object["buffer_ms"] = trial.buffer_ms.into();
    object
}
