//! The binary, used as a person or a script would use it.

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod article;
#[cfg(target_os = "linux")]
mod desktop;
mod errors;
#[cfg(unix)]
mod loopback;
mod offline;
mod render;
mod score;
#[cfg(unix)]
mod unix;
#[cfg(target_os = "linux")]
mod window;

use std::path::Path;
use std::process::Command;

/// The binary, run in `folder`.
fn lerplab_in(folder: &Path, arguments: &str) -> Command {
    let mut command = support::lerplab(arguments);
    command.current_dir(folder);
    command
}

/// Asserts that the command fails with this status and one line that names `cause`.
fn assert_fails(command: &mut Command, status: i32, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{command:?}: {message}");
    assert!(message.lines().count() == 1 && message.contains(cause), "{command:?}: {message}");
}

fn files_in(folder: &Path) -> Vec<String> {
    let names =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    std::collections::BTreeSet::from_iter(names).into_iter().collect()
}
