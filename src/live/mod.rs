//! Real time: the server loop, the network thread and the windows.

mod demo;
mod hands;
mod host;
mod lab_window;

mod client_window;
mod load;
mod network_thread;

mod server_window;
mod sharing;

pub use demo::Demo;
pub use host::Host;

pub use client_window::{LiveOptions, play_live};
pub use lab_window::{Programme, open_lab};
pub use load::{LoadReport, run_load};
pub use server_window::serve_with_window;

/// Prints a line for whoever is watching. A closed terminal is no reason to stop.
fn say(line: impl std::fmt::Display) {
    use std::io::Write;
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// Different in every run, and not to be guessed from outside.
fn secret_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(())
}
