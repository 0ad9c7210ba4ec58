//! A user for tests, who drives an app with keys and clicks in virtual time.

use std::time::Duration;

use glam::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::scene::{Command, Control, Scene, SliderRange};
use crate::window::{App, FrameInput};

pub const SIZE: Vec2 = vec2(940.0, 630.0);

pub struct User<A> {
    pub app: A,
    pub input: FrameInput,
    pub scene: Scene,
}

impl<A: App> User<A> {
    pub fn of(app: A) -> Self {
        let mut user = Self { app, input: FrameInput::default(), scene: Scene::default() };
        user.input.size = SIZE;
        user.wait(0.0);
        user
    }

    /// Runs at least one frame, at 20 a second.
    pub fn wait(&mut self, seconds: f64) {
        self.input.delta_time = Duration::from_millis(50);
        for _ in 0..((seconds * 20.0) as u32).max(1) {
            self.input.read_commands(&self.scene);
            self.scene = self.app.frame(&mut self.input).unwrap();
        }
    }

    pub fn ask(&mut self, command: Command) {
        self.input.commands = vec![command];
        self.scene = self.app.frame(&mut self.input).unwrap();
    }

    pub fn hold(&mut self, key: KeyCode, seconds: f64) {
        let is_repeat = false;
        self.input.key_down_event(key, KeyMods::default(), is_repeat);
        self.wait(seconds);
        self.input.key_up_event(key, KeyMods::default());
    }

    /// Presses the mouse on a slider of this kind, at a fraction of its length.
    pub fn press_slider(&mut self, is_wanted: fn(&SliderRange) -> bool, fraction: f32) {
        let pixels = (0..630).step_by(4).map(|y| vec2(SIZE.x / 2.0, y as f32));
        let track = pixels.filter_map(|pixel| match self.scene.control_at(pixel)? {
            Control::Slider { range, track_px } if is_wanted(range) => Some(*track_px),
            _ => None,
        });
        let track = track.into_iter().next().unwrap();
        let pixel = track.left_middle().lerp(track.right_middle(), fraction);
        self.input.mouse_button_down_event(MouseButton::Left, pixel.x, pixel.y);
        self.wait(0.0);
    }

    pub fn release(&mut self) {
        self.input.mouse_button_up_event(MouseButton::Left, 0.0, 0.0);
        self.wait(0.0);
    }

    pub fn shows(&self, words: &str) -> bool {
        self.scene.texts.iter().any(|text| text.text.contains(words))
    }
}
