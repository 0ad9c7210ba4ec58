//! Figures as JSON, for scripts. A figure that could not be measured is `null`.

use serde_json::{Value, json};

use crate::measure::{Score, round_to_decimals};
use crate::net::Traffic;

/// More than any figure here means.
const DECIMALS: usize = 3;
/// A distance may be in any unit, so one below 1 keeps more.
const SMALL_DISTANCE_DECIMALS: usize = 6;

pub fn rounded(value: Option<f64>) -> Value {
    json!(value.map(|value| round_to_decimals(value, DECIMALS)))
}

fn rounded_distance(distance: Option<f64>) -> Value {
    match distance {
        Some(distance) if distance < 1.0 => {
            json!(round_to_decimals(distance, SMALL_DISTANCE_DECIMALS))
        }
        _ => rounded(distance),
    }
}

/// Adds what the server sent to a report's `object`.
pub fn add_traffic(object: &mut Value, traffic: Option<Traffic>) {
    object["packets_per_second"] = rounded(traffic.map(|traffic| traffic.packets_per_second));
    object["bytes_per_second"] = rounded(traffic.map(|traffic| traffic.bytes_per_second));
}

pub fn score_json(score: Score) -> Value {
    json!({
        "delay_ms": rounded(score.delay_ms),
        "wobble_pct": rounded(score.wobble_pct),
        "off_path": rounded_distance(score.off_path),
        "path_error": rounded_distance(score.path_error),
        "judder_pct": rounded(score.judder_pct),
        "stalled_pct": rounded(score.stalled_pct),
    })
}
