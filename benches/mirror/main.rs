//! Every mode beside a model of Mirror's rule, and sending on surprise beside steady sending.
//!
//! `cargo bench --bench mirror` uses the built-in motions and links. `cargo bench --bench mirror --
//! FOLDER` uses the files in `FOLDER/motions` and `FOLDER/traces`. It runs in virtual time, so its
//! figures are the same on any machine.

mod cases;
mod equal_bytes;
mod sim;
mod versus_mirror;

use std::path::Path;

use cases::Cases;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, but without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let folder = arguments.iter().find(|argument| !argument.starts_with("--"));
    let cases = match folder {
        Some(folder) => Cases::in_folder(Path::new(folder))?,
        None => Cases::built_in()?,
    };
    versus_mirror::print(&cases.all())?;
    equal_bytes::print(&cases.all())
}
