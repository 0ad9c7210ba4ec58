//! Reports as JSON, for scripts. A figure that could not be measured is `null`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use crate::measure::round_to_decimals;

/// More than any figure here means.
const DECIMALS: usize = 3;
/// A distance may be in any unit, so one below 1 keeps more.
const SMALL_DISTANCE_DECIMALS: usize = 6;

/// Writes a report with its figures rounded.
pub fn write_json(out: &mut impl Write, report: &impl Serialize) -> io::Result<()> {
    let mut json = serde_json::to_value(report)?;
    round_figures("", &mut json);
    writeln!(out, "{json:#}")
}

fn round_figures(key: &str, json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| round_figures(key, item)),
        Value::Object(fields) => fields.iter_mut().for_each(|(key, item)| round_figures(key, item)),
        Value::Number(number) if number.is_f64() => match (key, number.as_f64()) {
            // These give back the user's own numbers.
            ("budget_pct" | "mean_rtt_ms", _) => {}
            ("off_path" | "path_error", Some(distance @ ..1.0)) => {
                *json = round_to_decimals(distance, SMALL_DISTANCE_DECIMALS).into();
            }
            (_, figure) => *json = figure.map(|figure| round_to_decimals(figure, DECIMALS)).into(),
        },
        _ => {}
    }
}
