//! Refusing a bad output path before any work is done.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::export::FrameLog;
use crate::logs::{FileError, decode, is_latency_log, is_position_log};

/// How much of a file is read to tell what it holds.
const SAMPLE_BYTES: u64 = 64 * 1024;

#[derive(Debug, thiserror::Error)]
enum OutputError {
    #[error("must end in {}", list_extensions(.allowed))]
    WrongExtension { allowed: Vec<String> },
    #[error("cannot be written: there is no folder {}", .folder.display())]
    NoSuchFolder { folder: PathBuf },
    #[error("is a folder")]
    IsFolder,
    #[error("is an input of this run, and would be overwritten")]
    IsInput,
    #[error("holds {0}, which would be overwritten; name another file")]
    HoldsUserData(UserData),
}

/// What lerplab reads, and so must not replace with an output.
#[derive(Debug, PartialEq, strum::Display)]
enum UserData {
    #[strum(to_string = "a saved run")]
    SavedRun,
    #[strum(to_string = "a recorded motion")]
    Motion,
    #[strum(to_string = "a latency log")]
    LatencyLog,
}

/// Checks that `output` can be written, and that nothing of the user's would be lost by it.
///
/// With no `extensions`, any is allowed, as for a frame log.
pub fn check_output(
    output: Option<&Path>,
    extensions: &[&str],
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), FileError> {
    let Some(output) = output else { return Ok(()) };
    let refuse = |cause: OutputError| Err(FileError::new(output, cause));

    if !extensions.is_empty() && !has_extension(output, extensions) {
        let allowed = extensions.iter().map(|&extension| extension.to_owned()).collect();
        return refuse(OutputError::WrongExtension { allowed });
    }
    if let Some(folder) = output.parent()
        && !folder.as_os_str().is_empty()
        && !folder.is_dir()
    {
        return refuse(OutputError::NoSuchFolder { folder: folder.to_owned() });
    }
    if output.is_dir() {
        return refuse(OutputError::IsFolder);
    }

    // A new file holds nothing to lose, and a pipe must not be opened to look.
    if !output.is_file() {
        return Ok(());
    }
    let is_output = |input: &Path| same_file::is_same_file(input, output).unwrap_or(false);
    if inputs.into_iter().any(|input| is_output(input.as_ref())) {
        return refuse(OutputError::IsInput);
    }
    if let Some(text) = read_first_lines(output)
        && let Some(user_data) = recognise_user_data(&text)
    {
        return refuse(OutputError::HoldsUserData(user_data));
    }
    Ok(())
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(actual) = path.extension() else { return false };
    extensions.iter().any(|extension| actual.eq_ignore_ascii_case(extension))
}

/// `.png`, or `.gif, .png or .mp4`.
fn list_extensions(extensions: &[String]) -> String {
    match extensions {
        [] => String::new(),
        [only] => format!(".{only}"),
        [others @ .., last] => format!(".{} or .{last}", others.join(", .")),
    }
}

/// The whole lines in a file's first `SAMPLE_BYTES`. `None` if they cannot be read as text.
fn read_first_lines(path: &Path) -> Option<String> {
    let file = File::open(path).ok()?;
    let mut bytes = Vec::new();
    file.take(SAMPLE_BYTES).read_to_end(&mut bytes).ok()?;
    let is_whole_file = (bytes.len() as u64) < SAMPLE_BYTES;

    let mut text = decode(&bytes).ok()?;
    if !is_whole_file {
        let last_line_break = text.rfind('\n')?;
        text.truncate(last_line_break);
    }
    Some(text)
}

fn recognise_user_data(text: &str) -> Option<UserData> {
    // A frame log is a table of positions too, but lerplab wrote it.
    if text.starts_with(FrameLog::HEADER) {
        None
    } else if text.lines().any(|line| line.replace(' ', "").starts_with("version=")) {
        Some(UserData::SavedRun)
    } else if is_position_log(text) {
        Some(UserData::Motion)
    } else if is_latency_log(text) {
        Some(UserData::LatencyLog)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_of_several_hosts_is_kept_and_a_mention_of_the_flag_is_not_one() {
        let log = "192.0.2.1 : 2 3\n192.0.2.9 : 130 -\n";
        assert_eq!(recognise_user_data(log), Some(UserData::LatencyLog));
        assert_eq!(recognise_user_data("try --host next\n"), None);
    }
}
