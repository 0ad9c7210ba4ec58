//! Rounding figures for display.

const SIGNIFICANT_DIGITS: f64 = 3.0;
const MAX_DECIMALS: f64 = 9.0;

/// Rounds to so many decimal places.
pub fn round_to_decimals(value: f64, decimals: usize) -> f64 {
    let scale = 10f64.powi(decimals as i32);
    // Adding zero keeps a small negative value from showing as -0.
    (value * scale).round() / scale + 0.0
}

/// Formats three significant digits, for a distance whose unit may be a metre or a pixel.
pub fn format_significant(value: f64) -> String {
    let digits_before_point = value.abs().log10().floor() + 1.0;
    let decimals = (SIGNIFICANT_DIGITS - digits_before_point).clamp(0.0, MAX_DECIMALS);
    round_to_decimals(value, decimals as usize).to_string()
}
