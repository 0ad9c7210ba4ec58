//! Real time: the server loop, the network thread and the windows.

mod action_queue;
mod demo;
mod interrupt;
mod lab_window;
mod laminar;
mod server_log;
mod server_loop;
mod udp;

mod client_window;
mod load;
mod network_thread;

mod run_saver;
mod server_window;

pub use demo::Demo;
pub use interrupt::{Interrupt, Worker};
pub use laminar::LaminarTransport;
pub use server_loop::ServerLoop;

pub use client_window::{LiveOptions, play_live};
pub use lab_window::{LabContent, open_lab};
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
