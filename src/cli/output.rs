//! Refusing a bad output path before any work is done.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::export::FrameLog;
use crate::logs::FileError;

/// How much of a file is read to tell what it holds.
const SAMPLE_BYTES: u64 = 4096;
/// What a frame log, a GIF, a PNG and an MP4 have at which byte.
const SIGNATURES: [(usize, &[u8]); 4] =
    [(0, FrameLog::SIGNATURE.as_bytes()), (0, b"GIF8"), (0, b"\x89PNG"), (4, b"ftyp")];

/// Checks that `output` can be written, and that nothing of the user's would be lost by it: only
/// a kind of file that lerplab writes is replaced, and not if the run reads it.
///
/// With no `extensions`, any is allowed, as for a frame log.
pub fn check_output(
    output: Option<&Path>,
    extensions: &[&str],
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), FileError> {
    let Some(output) = output else { return Ok(()) };
    let refuse = |cause: &str| Err(FileError::new(output, cause));

    let extension = output.extension().unwrap_or_default();
    if !extensions.is_empty() && !extensions.iter().any(|e| extension.eq_ignore_ascii_case(e)) {
        return refuse(&format!("must end in .{}", extensions.join(" or .")));
    }
    if !Path::new(".").join(output).parent().is_some_and(Path::is_dir) {
        return refuse("cannot be written: there is no folder of that name");
    }
    if output.is_dir() {
        return refuse("is a folder");
    }

    // A new file holds nothing to lose, and a pipe must not be opened to look.
    if !output.is_file() {
        return Ok(());
    }
    if inputs.into_iter().any(|input| same_file::is_same_file(input, output).unwrap_or(false)) {
        return refuse("is an input of this run, and would be overwritten");
    }
    let start = read_start(output).map_err(|error| FileError::new(output, error))?;
    let has = |&(at, bytes): &(usize, &[u8])| start.get(at..at + bytes.len()) == Some(bytes);
    if start.is_empty() || SIGNATURES.iter().any(has) {
        return Ok(());
    }
    refuse("is no frame log, clip or picture, and would be overwritten; name another file")
}

fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(SAMPLE_BYTES).read_to_end(&mut start)?;
    Ok(start)
}
