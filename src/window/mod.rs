//! The macroquad window: it opens, reads input, paces frames and paints scenes.

mod atlas;
mod input;
mod pacer;
mod painter;
mod shortcuts;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::bail;
use glam::Vec2;
use macroquad::input::{KeyCode, is_quit_requested, prevent_quit, utils};
use macroquad::miniquad;

use crate::interrupt::Interrupt;
use crate::scene::Scene;
use pacer::Pacer;
use painter::Painter;

pub use input::{Event, Frame};
pub use shortcuts::Shortcuts;

/// Two fit side by side on a screen 1920 wide, with their borders.
const SIZE: (i32, i32) = (940, 560);

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

pub struct WindowOptions {
    pub title: String,
    pub side: Option<Side>,
    /// `None` follows the display.
    pub fps: Option<u16>,
    pub duration: Option<Duration>,
}

pub trait App {
    fn frame(&mut self, frame: &mut Frame) -> anyhow::Result<Scene>;

    /// While this holds, a request to close waits. A second request does not.
    fn is_busy(&self) -> bool {
        false
    }
}

/// Opens a window, then makes the app, and runs it until the window closes.
pub fn run<A: App>(
    options: WindowOptions,
    make: impl FnOnce() -> anyhow::Result<A> + 'static,
) -> anyhow::Result<()> {
    let interrupt = Interrupt::on_ctrl_c()?;
    let miniquad_conf = miniquad::conf::Conf {
        window_title: options.title.clone(),
        window_width: SIZE.0,
        window_height: SIZE.1,
        high_dpi: true,
        ..Default::default()
    };
    let conf = macroquad::conf::Conf {
        miniquad_conf,
        draw_call_vertex_capacity: painter::BATCH + painter::BATCH_SLACK,
        draw_call_index_capacity: painter::BATCH + painter::BATCH_SLACK,
        ..Default::default()
    };

    // macroquad panics when it cannot open a window. Until it has one, a panic is only an error.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = Rc::new(Cell::new(None));
    let shared = Rc::clone(&outcome);
    let frames = async move {
        panic::set_hook(usual_hook);
        shared.set(Some(Ok(())));
        shared.set(Some(async { show(options, make()?, interrupt).await }.await));
    };
    let ended =
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, frames)));
    match (ended, outcome.take()) {
        (Ok(()), outcome) => outcome.unwrap_or(Ok(())),
        (Err(panic), Some(_)) => panic::resume_unwind(panic),
        (Err(panic), None) => {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            bail!("cannot open a window: {}", explain(cause.unwrap_or("")))
        }
    }
}

fn explain(cause: &str) -> String {
    if cause.contains("XOpenDisplay") {
        let display = std::env::var("DISPLAY")
            .map_or("DISPLAY is not set".to_owned(), |name| format!("DISPLAY is `{name}`"));
        return format!("there is no display ({display}); sim, render and --role server need none");
    }
    "there is no display with OpenGL, or a library is missing (on Debian: libgl1 libxi6 libxkbcommon0)".to_owned()
}

/// Works on X11 and Windows. Elsewhere the system places windows.
pub fn place(side: Side) {
    if cfg!(any(target_os = "linux", windows)) {
        miniquad::window::set_window_position(
            if matches!(side, Side::Left) { 10 } else { 970 },
            80,
        );
    }
}

async fn show(
    options: WindowOptions,
    mut app: impl App,
    interrupt: Interrupt,
) -> anyhow::Result<()> {
    prevent_quit();
    options.side.into_iter().for_each(place);
    let subscriber = utils::register_input_subscriber();
    let (mut frame, mut painter) = (Frame::default(), Painter::new()?);
    let start = Instant::now();
    let mut pacer = Pacer::new(options.fps);
    let (mut last_frame, mut requests_to_close) = (Duration::ZERO, 0);
    loop {
        let now = start.elapsed();
        frame.elapsed = now - std::mem::replace(&mut last_frame, now);
        frame.size = Vec2::from(miniquad::window::screen_size());
        frame.events.clear();
        utils::repeat_all_miniquad_input(&mut frame, subscriber);
        for key in frame.events.iter().filter_map(|event| event.fresh_key()) {
            match key {
                KeyCode::H | KeyCode::F1 | KeyCode::Slash => frame.state.shows_help ^= true,
                KeyCode::Escape if frame.state.shows_help => frame.state.shows_help = false,
                KeyCode::Escape => requests_to_close += 1,
                _ => {}
            }
        }
        requests_to_close += u32::from(is_quit_requested());
        let wants_to_close =
            requests_to_close > 0 || options.duration.is_some_and(|duration| now >= duration);
        if interrupt.is_raised() || requests_to_close > 1 || wants_to_close && !app.is_busy() {
            return Ok(());
        }

        painter.paint(&app.frame(&mut frame)?);
        macroquad::window::next_frame().await;
        std::thread::sleep(pacer.rest(start.elapsed()));
    }
}
