//! Numbers as spreadsheets write them, with a decimal point or a decimal comma.
//!
//! Most numbers can be read in only one way: `31.5`, `31,5`, `1,234.5`. But `1,234` can be read in
//! both, so the other numbers of the file decide.

use anyhow::{Result, bail};

use crate::logs::quoting::quoted;

/// The digits in a group of thousands.
const GROUP_LENGTH: usize = 3;

/// Which decimal marks a file has been seen to use. `learn` every cell, and then `parse` them.
#[derive(Clone, Copy, Default)]
pub struct Numbers {
    /// Spreadsheets separate cells by semicolons where decimals have commas.
    pub(super) has_semicolons: bool,
    pub(super) has_points: bool,
    pub(super) has_commas: bool,
}

impl Numbers {
    pub(super) fn learn(&mut self, cell: &str) {
        let (by_point, by_comma) = readings(cell);
        self.has_points |= by_point.is_some() && by_comma.is_none();
        self.has_commas |= by_comma.is_some() && by_point.is_none();
    }

    pub fn parse(self, cell: &str) -> Result<f64> {
        let (by_point, by_comma) = match readings(cell) {
            (Some(by_point), Some(by_comma)) if by_point != by_comma => (by_point, by_comma),
            (Some(value), _) | (_, Some(value)) => return Ok(value),
            (None, None) => bail!("{} is not a number", quoted(cell)),
        };
        Ok(match (self.has_points, self.has_commas) {
            (true, false) => by_point,
            (false, true) => by_comma,
            (false, false) if cell.contains('.') && !self.has_semicolons => by_point,
            (false, false) if cell.contains(',') && self.has_semicolons => by_comma,
            _ => bail!("{} is ambiguous; write it as {by_point:.4} or {by_comma:.4}", quoted(cell)),
        })
    }
}

pub fn is_number(cell: &str) -> bool {
    readings(cell) != (None, None)
}

/// The cell's value if its decimal mark is a point, and if that is a comma.
fn readings(cell: &str) -> (Option<f64>, Option<f64>) {
    (read(cell, '.', ','), read(cell, ',', '.'))
}

fn read(cell: &str, decimal_mark: char, thousands_mark: char) -> Option<f64> {
    let (whole, fraction) = cell.split_once(decimal_mark).unwrap_or((cell, ""));
    if let Some((first, rest)) = whole.trim_start_matches('-').split_once(thousands_mark) {
        let are_thousands = (1..=GROUP_LENGTH).contains(&first.len())
            && !first.starts_with('0')
            && rest.split(thousands_mark).all(|group| group.len() == GROUP_LENGTH);
        if !are_thousands {
            return None;
        }
    }
    let plain = if cell.contains([',', thousands_mark]) {
        &format!("{}.{fraction}", whole.replace(thousands_mark, ""))
    } else {
        cell
    };
    plain.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The number at the start of `text`, with either decimal mark, and the text after it.
pub fn leading_number(text: &str) -> Option<(f64, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let after_whole = text.strip_prefix(is_digit)?.trim_start_matches(is_digit);
    let rest =
        after_whole.strip_prefix(['.', ',']).unwrap_or(after_whole).trim_start_matches(is_digit);
    let number = &text[..text.len() - rest.len()];
    Some((number.replace(',', ".").parse().ok()?, rest))
}

/// `31.5 ms` as `31.5`.
pub fn strip_ms(cell: &str) -> &str {
    cell.trim_end_matches("ms").trim_end()
}
