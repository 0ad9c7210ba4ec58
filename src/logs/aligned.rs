//! Tables that a shell lays out with spaces, over a line of dashes, as PowerShell does.

use std::ops::Range;

/// The same lines with tabs between the cells, and all but the tables left empty.
pub fn with_tabs(text: &str) -> Option<String> {
    let is_rule = |line: &str| {
        line.trim().contains("- ")
            && line.contains("--")
            && line.chars().all(|c| c == '-' || c == ' ')
    };
    text.lines().take(super::MAX_TITLE_LINES).find(|line| is_rule(line))?;
    let lines = Vec::from_iter(text.lines());
    let mut tabbed = String::new();
    for block in lines.split_inclusive(|line| line.trim().is_empty()) {
        let Some(rule) = block.iter().position(|line| is_rule(line)) else {
            tabbed += &"\n".repeat(block.len());
            continue;
        };
        let columns = Vec::from_iter(words(block[rule]).map(|(span, _)| span));
        // A name may go on, with its unit, in a second line.
        let has_units = rule >= 2 && block[rule - 1].trim_start().starts_with('(');
        tabbed += &"\n".repeat(rule);
        tabbed += &row(&block[rule.saturating_sub(1 + usize::from(has_units))..rule], &columns);
        tabbed.extend(block[rule + 1..].iter().map(|line| row(&[line], &columns)));
    }
    Some(tabbed)
}

/// A word belongs to the last column that begins before it ends.
fn row(lines: &[&str], columns: &[Range<usize>]) -> String {
    let mut cells = vec![Vec::new(); columns.len()];
    for (span, word) in lines.iter().flat_map(|line| words(line)) {
        cells[columns.partition_point(|column| column.start < span.end).saturating_sub(1)]
            .push(word);
    }
    Vec::from_iter(cells.iter().map(|cell| cell.join(" "))).join("\t") + "\n"
}

fn words(line: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let spans = line.split(' ').scan(0, |next, word| {
        let span = *next..*next + word.chars().count();
        *next = span.end + 1;
        Some((span, word))
    });
    spans.filter(|(_, word)| !word.is_empty())
}
