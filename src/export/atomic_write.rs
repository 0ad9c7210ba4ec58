//! Writing a file whole or not at all.

use std::path::Path;

use anyhow::{Context, anyhow};
use tempfile::NamedTempFile;

use crate::logs::FileError;

/// Has `write` fill a temporary file beside `path`, and renames that to `path` only on success.
///
/// A link at `path` stays a link, and a file that is replaced keeps its permissions.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&NamedTempFile) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let temporary = temporary_file_beside(&target).map_err(|cause| FileError::new(path, cause))?;

    let not_written = || format!("{} was not written", path.display());
    write(&temporary).map_err(without_echo).with_context(not_written)?;
    temporary.as_file().sync_all().with_context(not_written)?;
    if let Ok(old) = target.metadata() {
        temporary.as_file().set_permissions(old.permissions()).with_context(not_written)?;
    }
    temporary.persist(&target).map_err(|failure| failure.error).with_context(not_written)?;
    Ok(())
}

/// An encoder's error repeats the words of the one that it wraps.
fn without_echo(error: anyhow::Error) -> anyhow::Error {
    let mut causes: Vec<String> = error.chain().map(ToString::to_string).collect();
    causes.dedup();
    anyhow!(causes.join(": "))
}

fn temporary_file_beside(path: &Path) -> Result<NamedTempFile, String> {
    if path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err("is not an ordinary file or a link to one, and would be replaced".to_owned());
    }

    let mut builder = tempfile::Builder::new();
    builder.prefix(".lerplab-");
    // A temporary file is private by default, and a clip is made to be shared.
    #[cfg(unix)]
    if !path.exists() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }

    let folder = path.parent().unwrap_or(Path::new("."));
    // Only the kind is kept, because the whole error names the temporary file.
    builder.tempfile_in(folder).map_err(|error| format!("cannot be written: {}", error.kind()))
}
