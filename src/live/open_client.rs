//! Opens a client's window, with a title and a position that tell it from the others.

use super::client_window::{ClientWindow, ClientWindowOptions};
use super::frame_loop::run_window;
use super::placement::{LEFT_SLOT, RIGHT_SLOT};
use crate::window::WindowOptions;

/// Runs a client in a window until that closes. The title and the slot of `window` are set here.
pub fn run_client_window(
    options: ClientWindowOptions,
    mut window: WindowOptions,
) -> anyhow::Result<()> {
    let server = options.server;
    match &options.demo {
        Some(demo) if demo.is_hosting() => {
            window.title = format!("lerplab demo {server} (first window, runs the server)");
            window.slot = Some(LEFT_SLOT);
        }
        Some(_) => {
            window.title = format!("lerplab demo {server} (guest)");
            window.slot = Some(RIGHT_SLOT);
        }
        None => {
            window.title = format!("lerplab client {server}");
            window.slot = None;
        }
    }
    let is_placed = window.slot == Some(LEFT_SLOT) || window.is_fullscreen;
    run_window(window, move || ClientWindow::new(options, is_placed))
}
