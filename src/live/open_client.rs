//! Opens a client's window, with a title and a position that tell it from the others.

use std::net::SocketAddr;
use std::path::PathBuf;

use super::client_window::ClientWindow;
use super::demo::Demo;
use super::frame_loop::run_window;
use super::placement::{LEFT_SLOT, RIGHT_SLOT};
use crate::lab::scenario::Scenario;
use crate::window::WindowOptions;

/// Runs a client in a window until that closes. The title and the slot of `window` are set here.
/// `frames` is where to write the frame log.
pub fn run_client_window(
    scenario: Scenario,
    server: SocketAddr,
    demo: Option<Demo>,
    frames: Option<PathBuf>,
    mut window: WindowOptions,
) -> anyhow::Result<()> {
    (window.title, window.slot) = match demo.as_ref().map(Demo::is_hosting) {
        Some(true) => {
            (format!("lerplab demo {server} (first window, runs the server)"), Some(LEFT_SLOT))
        }
        Some(false) => (format!("lerplab demo {server} (guest)"), Some(RIGHT_SLOT)),
        None => (format!("lerplab client {server}"), None),
    };
    let is_placed = window.slot == Some(LEFT_SLOT) || window.is_fullscreen;
    run_window(window, move || ClientWindow::new(scenario, server, demo, frames, is_placed))
}
