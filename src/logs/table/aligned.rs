//! Tables that a shell lays out with spaces, as PowerShell does. A *ruler* of dashes shows where
//! the columns are:
//!
//! ```text
//! Ping Address   Latency Status
//!                   (ms)
//! ---- -------   ------- ------
//!    1 192.0.2.1      31 Success
//! ```

/// The same lines with tabs between the cells. `None` if the text has no ruler.
///
/// Lines that are no header or row are left empty, so that every line keeps its number.
pub fn aligned_to_tabs(text: &str) -> Option<String> {
    text.lines().find(|line| is_ruler(line))?;

    let lines: Vec<&str> = text.lines().collect();
    let mut tabbed = String::new();
    for paragraph in lines.split_inclusive(|line| line.trim().is_empty()) {
        let ruler = paragraph.iter().find(|line| is_ruler(line));
        for line in paragraph {
            if let Some(ruler) = ruler
                && !is_ruler(line)
                && !line.trim_start().starts_with("(ms)")
            {
                tabbed += &with_tabs(line, ruler);
            }
            tabbed.push('\n');
        }
    }
    Some(tabbed)
}

fn is_ruler(line: &str) -> bool {
    line.chars().all(|c| c == '-' || c == ' ') && line.contains(" --") && line.contains("-- ")
}

/// Each column begins after the last space before its dashes.
fn with_tabs(line: &str, ruler: &str) -> String {
    let mut chars: Vec<char> = line.chars().collect();
    for (before_dashes, _) in ruler.match_indices(" -") {
        let Some(earlier) = chars.get_mut(..=before_dashes) else { break };
        if let Some(space) = earlier.iter_mut().rfind(|c| **c == ' ') {
            *space = '\t';
        }
    }
    chars.into_iter().collect()
}
