//! Numbers as spreadsheets write them, with a decimal point or a decimal comma.
//!
//! Most numbers show which they use: `31.5`, `31,5`, `1,234.5`. But `1,234` could be read either
//! way, so the other numbers of the file decide.

use super::error::TableError;

const MARKS: [char; 2] = ['.', ','];
/// The digits in a group of thousands.
const GROUP_LENGTH: usize = 3;
/// The typographic minus, U+2212.
const MINUS_SIGN: char = '−';

/// Which decimal marks a file has been seen to use. `learn` every cell, and then `parse` them.
#[derive(Clone, Copy)]
pub struct DecimalMarks {
    /// The mark that usually goes with the file's delimiter.
    customary: char,
    has_seen_point: bool,
    has_seen_comma: bool,
}

impl DecimalMarks {
    pub fn new(delimiter: u8) -> Self {
        let customary = if delimiter == b';' { ',' } else { '.' };
        Self { customary, has_seen_point: false, has_seen_comma: false }
    }

    pub fn learn(&mut self, cell: &str) {
        match decimal_mark_of(cell) {
            Mark::Decimal('.') if !self.has_seen_point => self.has_seen_point = is_number(cell),
            Mark::Decimal(',') if !self.has_seen_comma => self.has_seen_comma = is_number(cell),
            _ => {}
        }
    }

    pub fn parse(self, cell: &str) -> Result<f64, TableError> {
        if let Some(magnitude) = cell.strip_prefix(MINUS_SIGN)
            && !magnitude.starts_with(MINUS_SIGN)
        {
            return Ok(-self.parse(magnitude)?);
        }

        let decimal_mark = match decimal_mark_of(cell) {
            Mark::None => '.',
            Mark::Decimal(mark) => mark,
            Mark::Ambiguous(mark) => self
                .resolve(mark)
                .ok_or_else(|| TableError::AmbiguousNumber { cell: cell.to_owned(), mark })?,
        };
        parse_number(cell, decimal_mark)
            .ok_or_else(|| TableError::NotANumber { cell: cell.to_owned() })
    }

    /// The decimal mark for a number that has only an `ambiguous` one, if the file tells.
    fn resolve(self, ambiguous: char) -> Option<char> {
        match (self.has_seen_point, self.has_seen_comma) {
            (true, false) => Some('.'),
            (false, true) => Some(','),
            (false, false) if ambiguous == self.customary => Some(ambiguous),
            _ => None,
        }
    }
}

/// What one number shows of its decimal mark.
enum Mark {
    /// `1234`
    None,
    /// `12,5` and `1.234.567` both show that it is the comma.
    Decimal(char),
    /// `1,234`: this mark may be decimal, or may group thousands.
    Ambiguous(char),
}

fn decimal_mark_of(cell: &str) -> Mark {
    let Some(index) = cell.rfind(MARKS) else { return Mark::None };
    let last_mark = char::from(cell.as_bytes()[index]);
    let before = &cell[..index];
    let after = &cell[index + 1..];

    if before.contains(last_mark) {
        // A mark that comes twice groups thousands.
        Mark::Decimal(other_mark(last_mark))
    } else if is_first_group(before) && after.len() == GROUP_LENGTH && is_all_digits(after) {
        Mark::Ambiguous(last_mark)
    } else {
        Mark::Decimal(last_mark)
    }
}

fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

/// Whether a number with grouped thousands could begin so: `12` can, but not `0` or `1234`.
fn is_first_group(group: &str) -> bool {
    let digits = group.strip_prefix('-').unwrap_or(group);
    (1..=GROUP_LENGTH).contains(&digits.len()) && !digits.starts_with('0') && is_all_digits(digits)
}

fn is_all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the cell is a number with either decimal mark.
pub fn is_number(cell: &str) -> bool {
    MARKS.into_iter().any(|mark| parse_number(cell, mark).is_some())
}

/// A finite number with this decimal mark.
fn parse_number(cell: &str, decimal_mark: char) -> Option<f64> {
    if !cell.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let value = match cell.parse::<f64>() {
        Ok(value) if decimal_mark == '.' || !cell.contains('.') => value,
        _ => in_rust_notation(cell, decimal_mark)?.parse().ok()?,
    };
    if value.is_finite() { Some(value) } else { None }
}

/// `1.234,5`, `1 234,5` or `1'234,5` as `1234.5`. `None` if the groups are not thousands.
fn in_rust_notation(cell: &str, decimal_mark: char) -> Option<String> {
    let (whole, fraction) = cell.split_once(decimal_mark).unwrap_or((cell, "0"));
    let is_separator =
        |c: char| c == other_mark(decimal_mark) || c.is_whitespace() || c == '\'' || c == '’';
    let groups: Vec<&str> = whole.split(is_separator).collect();

    let are_thousands =
        is_first_group(groups[0]) && groups[1..].iter().all(|group| group.len() == GROUP_LENGTH);
    if groups.len() > 1 && !are_thousands {
        return None;
    }
    Some(format!("{}.{fraction}", groups.concat()))
}

/// The number at the start of `text`, with either decimal mark, and the text after it.
pub fn leading_number(text: &str) -> Option<(f64, &str)> {
    let whole_digits = count_leading_digits(text);
    if whole_digits == 0 {
        return None;
    }
    let fraction_digits = text[whole_digits..].strip_prefix(MARKS).map_or(0, count_leading_digits);
    let length = match fraction_digits {
        0 => whole_digits,
        _ => whole_digits + 1 + fraction_digits,
    };

    let (number, rest) = text.split_at(length);
    let value = number.parse().or_else(|_| number.replace(',', ".").parse()).ok()?;
    Some((value, rest))
}

fn count_leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Whether a line's first cell starts with a digit, as a row's does and a title's seldom does.
pub fn starts_with_digit(line: &str) -> bool {
    line.trim_start_matches([' ', '"']).starts_with(|c: char| c.is_ascii_digit())
}

/// `31.5 ms` as `31.5`.
pub fn strip_ms(cell: &str) -> &str {
    cell.strip_suffix("ms").unwrap_or(cell).trim_end()
}
