//! Real time: the server loop, the network thread and the windows.

mod demo;
mod host;
mod interrupt;
mod load;
mod network_thread;
mod playback;
mod player;
mod server_window;
mod sharing;
mod shortcuts;
mod window;

pub use demo::Demo;
pub use host::Host;
pub use interrupt::Interrupt;
pub use load::{LoadReport, run_load};
pub use playback::play_back;
pub use player::{PlayerOptions, play_live};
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
