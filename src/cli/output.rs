//! Refusing a bad output path before any work is done.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::logs::LatencyLog;
use crate::logs::{FileError, decode};

/// With no `endings`, the output is a frame log.
pub fn check_output(
    output: Option<&Path>,
    endings: &[&str],
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), FileError> {
    let Some(output) = output else { return Ok(()) };
    let refuse = |cause: &str| Err(FileError::new(output, cause));
    let has_ending =
        |ending: &&str| output.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty());
    let is_input = |input: &Path| same_file::is_same_file(input, output).unwrap_or(false);
    if let [others @ .., last] = endings
        && !endings.iter().any(has_ending)
    {
        let others =
            if others.is_empty() { String::new() } else { format!(".{} or ", others.join(", .")) };
        refuse(&format!("must end in {others}.{last}"))
    } else if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
        refuse(&format!("cannot be written: there is no folder {}", folder.display()))
    } else if output.is_dir() {
        refuse("is a folder")
    } else if output.is_file() && inputs.into_iter().any(|input| is_input(input.as_ref())) {
        refuse("is an input of this run, and would be overwritten")
    } else if let Some(kind) = precious_kind(output) {
        refuse(&format!("holds {kind}, which would be overwritten; name another file"))
    } else {
        Ok(())
    }
}

/// What a file holds, if it is something that lerplab reads and does not write.
fn precious_kind(path: &Path) -> Option<&'static str> {
    const ENOUGH_BYTES: u64 = 1 << 16;
    let mut start = Vec::new();
    File::open(Some(path).filter(|path| path.is_file())?)
        .ok()?
        .take(ENOUGH_BYTES)
        .read_to_end(&mut start)
        .ok()?;
    let is_whole = (start.len() as u64) < ENOUGH_BYTES;
    let text = decode(start).ok()?;
    let text = if is_whole { &text } else { text.rsplit_once('\n')?.0 };
    if text.starts_with(crate::export::FrameLog::HEADER) {
        None
    } else if text.lines().any(|line| line.replace(' ', "").starts_with("version=")) {
        Some("a saved run")
    } else if [crate::logs::TRUE_PLACE, crate::logs::DRAWN_PLACE]
        .into_iter()
        .any(|place| crate::logs::parse_positions(text, [place]).is_ok())
    {
        Some("a recorded motion")
    } else {
        let may_be_log = |fault: crate::logs::LineError| fault.cause.contains("--host");
        LatencyLog::parse(text, Default::default())
            .map_or_else(may_be_log, |_| true)
            .then_some("a latency log")
    }
}
