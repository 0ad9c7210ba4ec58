//! `App`, which turns input into a scene, and `AppRunner`, which connects one to the window.

use std::time::Duration;

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad;

use super::fullscreen::Fullscreen;
use super::input::FrameInput;
use super::options::WindowOptions;
use super::painter::Painter;
use crate::lab::settings::Lang;
use crate::measure::Series;
use crate::scene::{Command, MoreTab, Scene};

const FRAME_RATE_WINDOW_MS: u32 = 1500;

/// What a window runs.
pub trait App {
    /// Runs one frame, and returns its picture.
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene>;

    /// Called for Esc. Returns true if the app had something to leave, or else the window closes.
    fn go_back(&mut self) -> bool {
        false
    }

    /// The language of its notices.
    fn lang(&self) -> Lang {
        Lang::En
    }
}

/// The steps of a frame. Its owner has the clock and the loop, and in each pass calls
/// `read_input`, `run_app` and `present`.
pub struct AppRunner<A> {
    painter: Painter,
    pub app: A,
    pub input: FrameInput,
    /// macroquad's id for the queue of events that fills `input`.
    input_subscriber: usize,
    /// The app's last picture.
    scene: Scene,
    /// The time of the last frame.
    now: Duration,
    /// One sample for each frame. Only their times matter.
    frames: Series<FRAME_RATE_WINDOW_MS>,
    close_at: Option<Duration>,
    fullscreen: Fullscreen,
    was_resized_or_refocused: bool,
}

impl<A: App> AppRunner<A> {
    /// The window must already be open.
    pub fn new(app: A, options: &WindowOptions) -> anyhow::Result<Self> {
        // The close button only asks, and the owner of the loop decides.
        prevent_quit();
        // Or else a Japanese or Chinese keyboard starts to compose a word from the shortcuts.
        miniquad::window::set_ime_enabled(false);

        Ok(Self {
            painter: Painter::new()?,
            app,
            input: FrameInput::default(),
            input_subscriber: register_input_subscriber(),
            scene: Scene::default(),
            now: Duration::ZERO,
            frames: Series::default(),
            close_at: options.duration,
            fullscreen: Fullscreen::new(options.is_fullscreen),
            was_resized_or_refocused: false,
        })
    }

    /// Starts a frame. `now` is the time since the first one.
    pub fn read_input(&mut self, now: Duration) {
        let previous_size = self.input.size;
        let was_unfocused = self.input.state.has_keyboard == Some(false);
        let was_pressed = self.input.state.pointer.pressed_at_px.is_some();

        self.input.delta_time = now.saturating_sub(self.now);
        self.now = now;
        self.frames.push(now.into(), 1.0);
        self.input.state.frames_per_second = self.frames.samples_per_second();
        self.input.size = Vec2::from(miniquad::window::screen_size());
        self.input.state.display_scale = Some(miniquad::window::dpi_scale());
        repeat_all_miniquad_input(&mut self.input, self.input_subscriber);
        // On Windows, miniquad misses a release outside the window. So a held pointer stays inside.
        let is_pressed = self.input.state.pointer.pressed_at_px.is_some();
        if cfg!(windows) && is_pressed != was_pressed {
            miniquad::window::set_cursor_grab(is_pressed);
        }
        self.input.read_commands(&self.scene);

        let was_resized = self.input.size != previous_size;
        let was_refocused = was_unfocused && self.input.state.has_keyboard == Some(true);
        self.was_resized_or_refocused = was_resized || was_refocused;

        self.handle_window_commands();
        let is_time_up = self.close_at.is_some_and(|close_at| now >= close_at);
        self.input.is_closing |= is_quit_requested() || is_time_up;
    }

    /// More, Esc and F11 do the same in every app.
    fn handle_window_commands(&mut self) {
        let more = &mut self.input.state.more;
        for command in &self.input.commands {
            match *command {
                Command::ShowMore(tab) => *more = tab,
                Command::ToggleKeyList if *more == Some(MoreTab::Keys) => *more = None,
                Command::ToggleKeyList => *more = Some(MoreTab::Keys),
                Command::Back if more.is_some() => *more = None,
                Command::Back => self.input.is_closing |= !self.app.go_back(),
                Command::ToggleFullscreen => self.fullscreen.toggle(),
                _ => {}
            }
        }
    }

    /// Whether either happened just before this frame.
    pub fn was_resized_or_refocused(&self) -> bool {
        self.was_resized_or_refocused
    }

    pub fn run_app(&mut self) -> anyhow::Result<()> {
        self.scene = self.app.frame(&mut self.input)?;
        Ok(())
    }

    /// Shows the app's last picture, and lets macroquad collect new events.
    pub async fn present(&mut self) {
        self.painter.paint(&self.scene);
        macroquad::window::next_frame().await;
    }
}
