//! Vectors as engines print them: `(1.5, 2)`, `Vector3(1, 2, 3)`, `[1, 2]` or `X=1 Y=2`.

const OPENING: [char; 4] = ['(', '[', '<', '{'];
const CLOSING: [char; 4] = [')', ']', '>', '}'];

/// A vector's numbers. An engine groups no thousands, so either mark in one is a decimal mark.
pub fn components(cell: &str) -> Option<Vec<f64>> {
    let inside = match cell.split_once(OPENING) {
        Some((_type_name, rest)) => rest.strip_suffix(CLOSING)?.trim(),
        None => cell,
    };
    let separator = if inside.contains(' ') { ' ' } else { ',' };
    let words = inside.split(separator).filter_map(|word| word.rsplit(['=', ':']).next());
    let numbers = words.filter(|word| !word.is_empty());
    numbers
        .map(|number| number.trim_end_matches([',', ';']).replace(',', ".").parse().ok())
        .collect()
}

pub fn is_unclosed(cell: &str) -> bool {
    cell.contains(OPENING) && !cell.ends_with(CLOSING)
}
