//! Vectors as engines print them: `(1.5, 2)`, `Vector3(1, 2, 3)`, `[1, 2]` or `X=1 Y=2`.

use csv::StringRecord;

const OPENING: [char; 4] = ['(', '[', '<', '{'];
const CLOSING: [char; 4] = [')', ']', '>', '}'];

/// A vector's numbers, as text. `None` if its bracket is never closed.
pub fn components(cell: &str) -> Option<Vec<&str>> {
    let inside = match cell.split_once(OPENING) {
        Some((_type_name, rest)) => rest.strip_suffix(CLOSING)?.trim(),
        None => cell,
    };
    // Where spaces or semicolons part the numbers, a comma within one is a decimal mark.
    let separators: &[char] = if inside.contains([' ', ';']) { &[' ', ';'] } else { &[','] };

    let mut numbers = Vec::new();
    for word in inside.split(separators) {
        let after_label = word.rsplit(['=', ':']).next().unwrap_or(word);
        let number = after_label.trim_end_matches(',');
        if !number.is_empty() {
            numbers.push(number);
        }
    }
    Some(numbers)
}

/// A vector that is printed under `x,y` leaves a bracket in its first cell and in its last.
pub fn without_brackets(cell: &str) -> &str {
    // To a spreadsheet `(1.5)` is negative, so it must not be read as 1.5.
    if cell.starts_with(OPENING) && cell.ends_with(CLOSING) {
        return cell;
    }
    cell.trim_start_matches(OPENING).trim_end_matches(CLOSING)
}

/// Joins the cells of each vector that was printed with no quotes, and so split at its commas.
pub fn with_vectors_rejoined(record: &StringRecord, delimiter: u8) -> StringRecord {
    let mut cells: Vec<String> = Vec::new();
    for cell in record {
        match cells.last_mut() {
            Some(open) if open.contains(OPENING) && !open.contains(CLOSING) => {
                open.push(delimiter.into());
                open.push_str(cell);
            }
            _ => cells.push(cell.to_owned()),
        }
    }
    let mut rejoined = StringRecord::from(cells);
    rejoined.set_position(record.position().cloned());
    rejoined
}
