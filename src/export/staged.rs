//! Writing a file whole or not at all.

use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

use crate::logs::FileError;

/// Has `write` fill a temporary file beside `path`, which takes its place only on success.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&NamedTempFile) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    if path.is_dir() {
        return Err(FileError::new(path, "is a folder").into());
    }
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default, and a clip is made to be shared.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let staged = builder.prefix(".lerplab-").tempfile_in(path.parent().unwrap_or(Path::new(".")));
    let staged = staged
        .map_err(|error| FileError::new(path, format!("cannot be written: {}", error.kind())))?;

    let written = write(&staged).and_then(|()| {
        staged.as_file().sync_all()?;
        staged.persist(path).map_err(|failure| failure.error)?;
        Ok(())
    });
    written.with_context(|| format!("{} was not written", path.display()))
}
