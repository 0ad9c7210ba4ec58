//! One frame as a list of shapes and text. The window and the clip renderer both draw that list.

mod canvas;
mod chart;
mod chrome;
mod field;
mod font;
mod help;

mod hud;
mod labels;
mod lanes;
mod layout;
mod log_chart;
pub mod palette;
mod panel;
mod plots;
mod server_view;
mod shapes;
#[cfg(test)]
mod tests;
pub mod words;

use std::time::Duration;

use glam::Vec2;

use crate::client::{Client, Modes};
use crate::lab::Simulation;
use crate::measure::{History, Meters};
use crate::scenario::{Scenario, Settings};
use canvas::Canvas;
use layout::Layout;

pub use chart::delay_against_wobble;
pub use font::{Glyph, Typeface};

pub use log_chart::path_and_speed;
pub use panel::control_at;
pub use server_view::{ServerView, compose_server};
pub use shapes::{Area, Colour, Scene, Shape, Text};

/// Where the picture is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    Clip,
    Live,
    Replay { speed: f64, is_paused: bool, has_ended: bool },
}

/// The state of a window around the picture.
#[derive(Clone, Debug, Default)]
pub struct WindowState {
    /// `None` until the system has said.
    pub has_keyboard: Option<bool>,
    /// In pixels.
    pub pointer: Option<Vec2>,
    pub shows_help: bool,
    pub notice: Option<String>,
    /// Datagrams that were dropped before they could reach the client.
    pub rejected: u64,
}

/// All that a frame is drawn from.
pub struct View<'a> {
    pub client: &'a Client,
    pub meters: &'a Meters,
    pub history: &'a History,
    pub settings: &'a Settings,
    pub scenario: &'a Scenario,
    pub medium: Medium,
    pub window: &'a WindowState,
    /// The time at the plots' right edge.
    pub plot_time: Duration,
}

impl<'a> View<'a> {
    pub fn of(
        simulation: &'a Simulation,
        history: &'a History,
        medium: Medium,
        window: &'a WindowState,
    ) -> Self {
        let Simulation { client, meters, scenario, .. } = simulation;
        Self {
            client,
            meters,
            history,
            settings: simulation.settings(),
            scenario,
            medium,
            window,
            plot_time: client.now(),
        }
    }
}

/// Lays a frame out for a surface of `size` pixels.
pub fn compose(size: Vec2, view: &View) -> Scene {
    let mut canvas = Canvas::new(size, view.settings.lang);
    let layout = Layout::new(canvas.size, view.settings);
    chrome::draw_header(&mut canvas, &layout, view);
    if let Some(hud) = layout.hud {
        hud::draw(&mut canvas, hud, view);
    }
    if let Some(panel) = layout.panel {
        panel::draw(&mut canvas, panel, view);
    }
    if view.window.shows_help {
        help::draw(&mut canvas, layout.main, view.medium);
        return canvas.finish();
    }

    if chrome::explains_absence(view) {
        chrome::draw_absence(&mut canvas, layout.stage, view.client.status());
    } else if view.settings.lanes == Modes::NONE {
        field::draw(&mut canvas, layout.stage, view);
    } else {
        lanes::draw(&mut canvas, layout.stage, view);
    }
    if let Some(plots) = layout.plots {
        plots::draw(&mut canvas, plots, view);
    }
    chrome::draw_arrows(&mut canvas, layout.arrows, view);
    canvas.finish()
}
