//! The macroquad window: it opens, reads input, paces frames and paints scenes.

mod atlas;
mod input;
mod keyboard;
mod pacer;
mod painter;
mod shortcuts;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::bail;
use glam::{IVec2, Vec2};
use macroquad::input::{is_quit_requested, prevent_quit, utils};
use macroquad::miniquad;

use crate::live::Interrupt;
use crate::scene::{Command, Scene, font_for, key};
use pacer::Pacer;
use painter::Painter;

pub use input::{ArrowKeys, FrameInput};
pub use shortcuts::Shortcuts;

/// Two fit side by side on a screen 1920 wide, with their borders.
const SIZE: (i32, i32) = (940, 560);

/// After a longer rest, the keys that were read before it are too old to act on.
const STALE: Duration = Duration::from_millis(20);

pub struct WindowOptions {
    pub title: String,
    /// As for `place`.
    pub slot: Option<usize>,
    pub is_fullscreen: bool,
    /// `None` follows the display.
    pub fps: Option<u16>,
    pub duration: Option<Duration>,
}

pub trait App {
    fn frame(&mut self, frame: &mut FrameInput) -> anyhow::Result<Scene>;

    /// Esc closes the window, unless this has something else to leave.
    fn go_back(&mut self) -> bool {
        false
    }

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
        fullscreen: options.is_fullscreen,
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
    let advice = match std::env::consts::OS {
        "windows" => {
            "OpenGL 2 is not available; update the graphics driver, or leave Remote Desktop"
        }
        "macos" => "OpenGL is not available, as over ssh",
        _ => {
            "there is no display with OpenGL, or a library is missing (on Debian: libgl1 libxi6 libxkbcommon0)"
        }
    };
    advice.to_owned()
}

/// Left, right, and then each pair a little lower. Says whether it could: on macOS it cannot.
pub fn place(slot: usize) -> bool {
    let (column, step) = (slot as u32 % 2, slot as u32 / 2 % 8);
    let can = cfg!(any(target_os = "linux", windows));
    if can {
        miniquad::window::set_window_position(10 + column * 960, 80 + step * 50);
    }
    can
}

/// Windows and X11 take a window's size in pixels, however small those are.
fn scale_to_the_display() {
    let wanted = IVec2::from(SIZE).as_vec2() * miniquad::window::dpi_scale();
    if miniquad::window::screen_size().0 < wanted.x * 0.95 && miniquad::window::dpi_scale() > 1.0 {
        miniquad::window::set_window_size(wanted.x as u32, wanted.y as u32);
    }
}

async fn show(
    options: WindowOptions,
    mut app: impl App,
    interrupt: Interrupt,
) -> anyhow::Result<()> {
    prevent_quit();
    // Or else a Japanese or Chinese keyboard starts to compose a word from the shortcuts.
    miniquad::window::set_ime_enabled(false);
    if !options.is_fullscreen {
        scale_to_the_display();
        options.slot.map(place);
    }
    // Opening the kanji takes several frames' time, which a later key press should not have to.
    std::thread::spawn(|| font_for('あ'));
    let subscriber = utils::register_input_subscriber();
    let (mut frame, mut painter) = (FrameInput::default(), Painter::new()?);
    let start = Instant::now();
    let mut pacer = Pacer::new(options.fps);
    let (mut last_frame, mut requests_to_close) = (Duration::ZERO, 0);
    let (mut scene, mut is_fullscreen) = (Scene::default(), options.is_fullscreen);
    loop {
        let (now, before) = (start.elapsed(), (frame.size, frame.state.has_keyboard));
        frame.elapsed = now - std::mem::replace(&mut last_frame, now);
        frame.size = Vec2::from(miniquad::window::screen_size());
        utils::repeat_all_miniquad_input(&mut frame, subscriber);
        frame.read_commands(&scene);
        if frame.size != before.0
            || (before.1, frame.state.has_keyboard) == (Some(false), Some(true))
        {
            pacer.doubt();
        }
        for &command in &frame.commands {
            match command {
                Command::Key(key::HELP, _) => frame.state.shows_help ^= true,
                Command::Key(key::ESCAPE, _) => {
                    requests_to_close += u32::from(!frame.state.shows_help && !app.go_back())
                }
                Command::Key(key::F11, _) => {
                    is_fullscreen ^= true;
                    miniquad::window::set_fullscreen(is_fullscreen);
                }
                _ => {}
            }
            // Any other key leaves the list, so that what it does can be seen.
            frame.state.shows_help &= matches!(command, Command::Key(key::HELP, _));
        }
        requests_to_close += u32::from(is_quit_requested());
        let wants_to_close =
            requests_to_close > 0 || options.duration.is_some_and(|duration| now >= duration);
        if interrupt.is_raised() || requests_to_close > 1 || wants_to_close && !app.is_busy() {
            return Ok(());
        }

        scene = app.frame(&mut frame)?;
        painter.paint(&scene);
        macroquad::window::next_frame().await;
        let rest = pacer.rest(start.elapsed());
        std::thread::sleep(rest);
        if rest > STALE {
            // The only way to have macroquad read keys again is to finish another frame.
            painter.paint(&scene);
            macroquad::window::next_frame().await;
        }
    }
}
