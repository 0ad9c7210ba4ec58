//! Writing a file whole or not at all.

use std::io;
use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

use crate::logs::FileError;

/// Why a file cannot be written at the path that the user named.
#[derive(Debug, thiserror::Error)]
enum DestinationError {
    #[error("is a folder")]
    IsFolder,
    /// Only the kind is kept, because the whole error names the temporary file.
    #[error("cannot be written: {0}")]
    Unwritable(io::ErrorKind),
}

/// Has `write` fill a temporary file beside `path`, and renames that to `path` only on success.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&NamedTempFile) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let temporary = temporary_file_beside(path).map_err(|cause| FileError::new(path, cause))?;

    let not_written = || format!("{} was not written", path.display());
    write(&temporary).with_context(not_written)?;
    temporary.as_file().sync_all().with_context(not_written)?;
    temporary.persist(path).map_err(|failure| failure.error).with_context(not_written)?;
    Ok(())
}

fn temporary_file_beside(path: &Path) -> Result<NamedTempFile, DestinationError> {
    if path.is_dir() {
        return Err(DestinationError::IsFolder);
    }

    let mut builder = tempfile::Builder::new();
    builder.prefix(".lerplab-");
    // A temporary file is private by default, and a clip is made to be shared.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));

    let folder = path.parent().unwrap_or(Path::new("."));
    builder.tempfile_in(folder).map_err(|error| DestinationError::Unwritable(error.kind()))
}
