//! The desktop: real time, sockets and threads, around the client, the server and the window.
//!
//! Start at `client_window.rs` for the client's side, and at `server_loop.rs` for the server's.

mod client_window;
mod demo;
mod frame_loop;
mod in_front;
mod interrupt;
mod laminar;
mod load;
mod network_thread;
mod open_client;
mod pacer;
mod placement;
mod run_saver;
mod save_job;
mod server_log;
mod server_loop;
mod server_window;
mod status_printer;
mod udp;
mod worker;

pub use demo::Demo;
pub use frame_loop::run_window;
pub use interrupt::Interrupt;
pub use laminar::LaminarTransport;
pub use load::{LoadReport, run_load};
pub use open_client::run_client_window;
pub use server_loop::ServerLoop;
pub use server_window::serve_with_window;
use worker::Worker;

/// Prints a line. Unlike `println!` it does not panic when the terminal has closed.
fn print_line(line: impl std::fmt::Display) {
    use std::io::Write;
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// A seed that differs in every run, and cannot be guessed from outside.
fn secret_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(())
}
