//! A wrong command line. Like a bad file, it makes the exit status 2.

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// A `UsageError`, written as for `format!`.
macro_rules! usage {
    ($($message:tt)*) => {
        $crate::cli::error::UsageError(format!($($message)*))
    };
}
pub(super) use usage;

pub fn no_such_screen(cause: anyhow::Error) -> UsageError {
    usage!("{cause:#}; --player adds one")
}

/// clap's cause and its tip on one line, without the usage text that follows them.
pub fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let mut lines = Vec::new();
    for line in text.lines().map(str::trim) {
        if line.starts_with("Usage:") || line.starts_with("For more") {
            break;
        }
        if !line.is_empty() {
            lines.push(line);
        }
    }
    let message = lines.join(" ");
    message.trim_start_matches("error: ").replace(" tip:", ";")
}
