//! Writing a file whole or not at all.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

use crate::logs::FileError;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Why a file cannot be written at the path that the user named.
#[derive(Debug, thiserror::Error)]
enum DestinationError {
    #[error("is a folder")]
    IsFolder,
    #[error("is not an ordinary file, and would be replaced by one")]
    IsSpecial,
    /// Only the kind is kept, because the whole error names the temporary file.
    #[error("cannot be written: {0}")]
    Unwritable(io::ErrorKind),
}

/// Has `write` fill a temporary file beside `path`, and renames that to `path` only on success.
///
/// A link at `path` stays a link, and a file that is replaced keeps its permissions.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&NamedTempFile) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let target = follow_links(path);
    let temporary = temporary_file_beside(&target).map_err(|cause| FileError::new(path, cause))?;

    let not_written = || format!("{} was not written", path.display());
    write(&temporary).with_context(not_written)?;
    temporary.as_file().sync_all().with_context(not_written)?;
    if let Ok(old) = target.metadata() {
        temporary.as_file().set_permissions(old.permissions()).with_context(not_written)?;
    }
    temporary.persist(&target).map_err(|failure| failure.error).with_context(not_written)?;
    Ok(())
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    path
}

fn temporary_file_beside(path: &Path) -> Result<NamedTempFile, DestinationError> {
    if path.is_dir() {
        return Err(DestinationError::IsFolder);
    }
    if path.is_symlink() || (path.exists() && !path.is_file()) {
        return Err(DestinationError::IsSpecial);
    }

    let mut builder = tempfile::Builder::new();
    builder.prefix(".lerplab-");
    // A temporary file is private by default, and a clip is made to be shared.
    #[cfg(unix)]
    if !path.exists() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }

    let folder = path.parent().unwrap_or(Path::new("."));
    builder.tempfile_in(folder).map_err(|error| DestinationError::Unwritable(error.kind()))
}
