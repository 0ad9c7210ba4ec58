//! Numbers as spreadsheets write them, with either decimal mark.

use super::quoted;

/// Which decimal marks a file is seen to use. `1,234` alone could be read either way, so the
/// rest of the file decides.
#[derive(Clone, Copy)]
pub struct DecimalMarks {
    /// The mark that goes with the file's delimiter.
    customary: char,
    point: bool,
    comma: bool,
}

enum Mark {
    None,
    Decimal(char),
    /// One mark, followed by exactly three digits.
    Either(char),
}

fn other(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

fn mark_of(cell: &str) -> Mark {
    let Some(at) = cell.rfind(['.', ',']) else { return Mark::None };
    let (whole, mark, fraction) = (&cell[..at], char::from(cell.as_bytes()[at]), &cell[at + 1..]);
    if whole.contains(mark) {
        Mark::Decimal(other(mark))
    } else if fraction.len() == 3
        && is_first_group(whole)
        && fraction.bytes().all(|byte| byte.is_ascii_digit())
    {
        Mark::Either(mark)
    } else {
        Mark::Decimal(mark)
    }
}

fn is_first_group(digits: &str) -> bool {
    let digits = digits.strip_prefix('-').unwrap_or(digits);
    (1..=3).contains(&digits.len())
        && !digits.starts_with('0')
        && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_spacer(c: char) -> bool {
    c.is_whitespace() || c == '\'' || c == '’'
}

/// Reads `cell` with `decimal` as its decimal mark. Any other mark must group thousands.
fn parse_with(cell: &str, decimal: char) -> Option<f64> {
    cell.find(|c: char| c.is_ascii_digit())?;
    if let Ok(value) = cell.parse::<f64>()
        && (decimal == '.' || !cell.contains('.'))
    {
        return Some(value).filter(|value| value.is_finite());
    }
    let (whole, fraction) = cell.split_once(decimal).unwrap_or((cell, "0"));
    let groups: Vec<_> = whole.split(|c| c == other(decimal) || is_spacer(c)).collect();
    let is_grouped = is_first_group(groups[0]) && groups[1..].iter().all(|group| group.len() == 3);
    let plain =
        (groups.len() == 1 || is_grouped).then(|| format!("{}.{fraction}", groups.concat()))?;
    plain.parse().ok().filter(|value: &f64| value.is_finite())
}

pub fn looks_numeric(cell: &str) -> bool {
    parse_with(cell, '.').or_else(|| parse_with(cell, ',')).is_some()
}

impl DecimalMarks {
    pub fn new(delimiter: u8) -> Self {
        Self { customary: if delimiter == b';' { ',' } else { '.' }, point: false, comma: false }
    }

    pub fn learn(&mut self, cell: &str) {
        match mark_of(cell) {
            Mark::Decimal('.') if !self.point => self.point = looks_numeric(cell),
            Mark::Decimal(',') if !self.comma => self.comma = looks_numeric(cell),
            _ => {}
        }
    }

    pub fn parse(self, cell: &str) -> Result<f64, String> {
        if let Some(size) = cell.strip_prefix('−').filter(|size| !size.starts_with('−')) {
            return self.parse(size).map(|size| -size);
        }
        let decimal = match (mark_of(cell), (self.point, self.comma)) {
            (Mark::None, _) | (Mark::Either(_), (true, false)) => '.',
            (Mark::Either(_), (false, true)) => ',',
            (Mark::Decimal(mark), _) => mark,
            (Mark::Either(mark), (false, false)) if mark == self.customary => mark,
            (Mark::Either(mark), _) => {
                return Err(format!(
                    "{} is ambiguous: `{mark}` could be a decimal mark or group thousands; write it as {} or {}0",
                    quoted(cell),
                    cell.replace(mark, ""),
                    cell.replace(mark, "."),
                ));
            }
        };
        parse_with(cell, decimal).ok_or_else(|| format!("{} is not a number", quoted(cell)))
    }
}

/// The number at the start of `text`, with a decimal point or comma, and the rest.
pub fn leading_number(text: &str) -> Option<(f64, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = Some(digits(text)).filter(|&count| count > 0)?;
    let fraction = text[whole..].strip_prefix(['.', ',']).map_or(0, digits);
    let end = if fraction > 0 { whole + 1 + fraction } else { whole };
    Some((text[..end].replace(',', ".").parse().ok()?, &text[end..]))
}
