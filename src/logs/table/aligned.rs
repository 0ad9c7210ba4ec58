//! Tables that a shell lays out with spaces, as PowerShell does. A *ruler* of dashes shows where
//! the columns are:
//!
//! ```text
//! Ping Address   Latency Status
//!                   (ms)
//! ---- -------   ------- ------
//!    1 192.0.2.1      31 Success
//! ```

use super::rows::MAX_TITLE_LINES;

/// The same lines with tabs between the cells. `None` if the text has no ruler.
///
/// Lines outside the tables are left empty, so that every line keeps its number.
pub fn aligned_to_tabs(text: &str) -> Option<String> {
    if !text.lines().take(MAX_TITLE_LINES).any(is_ruler) {
        return None;
    }

    let lines: Vec<&str> = text.lines().collect();
    let mut tabbed = String::new();
    for paragraph in lines.split_inclusive(|line| line.trim().is_empty()) {
        match paragraph.iter().position(|line| is_ruler(line)) {
            Some(ruler_index) => push_table(&mut tabbed, paragraph, ruler_index),
            None => tabbed += &"\n".repeat(paragraph.len()),
        }
    }
    Some(tabbed)
}

fn is_ruler(line: &str) -> bool {
    let has_several_columns = line.trim().contains("- ");
    has_several_columns && line.contains("--") && line.chars().all(|c| c == '-' || c == ' ')
}

fn push_table(tabbed: &mut String, lines: &[&str], ruler_index: usize) {
    let column_starts: Vec<usize> = words(lines[ruler_index]).map(|word| word.start).collect();

    // A name may go on, with its unit, in a second line.
    let has_units = ruler_index >= 2 && lines[ruler_index - 1].trim_start().starts_with('(');
    let header_height = if has_units { 2 } else { 1 };
    let header = &lines[ruler_index.saturating_sub(header_height)..ruler_index];

    // The header takes the ruler's line.
    *tabbed += &"\n".repeat(ruler_index);
    *tabbed += &tabbed_row(header, &column_starts);
    for line in &lines[ruler_index + 1..] {
        *tabbed += &tabbed_row(&[line], &column_starts);
    }
}

/// One row from the words of `lines`. A word belongs to the last column that starts before it ends.
fn tabbed_row(lines: &[&str], column_starts: &[usize]) -> String {
    let mut cells = vec![String::new(); column_starts.len()];
    for word in lines.iter().flat_map(|line| words(line)) {
        let columns_started = column_starts.partition_point(|&start| start < word.end);
        let cell = &mut cells[columns_started.saturating_sub(1)];
        if !cell.is_empty() {
            cell.push(' ');
        }
        cell.push_str(word.text);
    }
    cells.join("\t") + "\n"
}

/// A word, and where it stands on its line, in characters.
struct AlignedWord<'a> {
    text: &'a str,
    start: usize,
    end: usize,
}

fn words(line: &str) -> impl Iterator<Item = AlignedWord<'_>> {
    let mut next_start = 0;
    let pieces = line.split(' ').map(move |text| {
        let start = next_start;
        let end = start + text.chars().count();
        next_start = end + 1;
        AlignedWord { text, start, end }
    });
    pieces.filter(|word| !word.text.is_empty())
}
