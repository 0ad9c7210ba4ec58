//! The tour and the two players' window, driven by keys and clicks in virtual time.

use std::time::Duration;

use glam::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::*;
use crate::lab::scenario::{OtherPlayer, Scenario, built_in_lessons};
use crate::lab::settings::{Change, Lang};
use crate::logs::NoFiles;
use crate::scene::{Command, Control, Scene, Shape, SliderRange, Transcript, palette};

const SIZE: Vec2 = vec2(940.0, 630.0);

struct User<A> {
    app: A,
    input: FrameInput,
    scene: Scene,
}

impl<A: App> User<A> {
    fn of(app: A) -> Self {
        let mut user = Self { app, input: FrameInput::default(), scene: Scene::default() };
        user.input.size = SIZE;
        user.wait(0.0);
        user
    }

    /// Runs at least one frame, at 20 a second.
    fn wait(&mut self, seconds: f64) {
        self.input.delta_time = Duration::from_millis(50);
        for _ in 0..((seconds * 20.0) as u32).max(1) {
            self.input.read_commands(&self.scene);
            self.scene = self.app.frame(&mut self.input).unwrap();
        }
    }

    fn ask(&mut self, command: Command) {
        self.input.commands = vec![command];
        self.scene = self.app.frame(&mut self.input).unwrap();
    }

    fn hold(&mut self, key: KeyCode, seconds: f64) {
        let is_repeat = false;
        self.input.key_down_event(key, KeyMods::default(), is_repeat);
        self.wait(seconds);
        self.input.key_up_event(key, KeyMods::default());
    }

    /// Presses the mouse on a slider of this kind, at a fraction of its length.
    fn press_slider(&mut self, is_wanted: fn(&SliderRange) -> bool, fraction: f32) {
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

    fn release(&mut self) {
        self.input.mouse_button_up_event(MouseButton::Left, 0.0, 0.0);
        self.wait(0.0);
    }

    fn shows(&self, words: &str) -> bool {
        self.scene.texts.iter().any(|text| text.text.contains(words))
    }

    /// Each green square's height and width, in pixels. The legend's is left out.
    fn green_squares(&self) -> Vec<(f32, f32)> {
        let squares = self.scene.shapes.iter().filter_map(|shape| match shape {
            Shape::Rect(area, palette::GREEN) if area.width() > 8.0 => {
                assert!(area.min.x > 0.0 && area.max.x < SIZE.x);
                Some((area.centre().y.round(), area.width().round()))
            }
            _ => None,
        });
        squares.collect()
    }
}

impl User<Tour> {
    fn at_lesson(name: &str) -> Self {
        let (names, lessons): (Vec<_>, Vec<_>) = built_in_lessons().unwrap().into_iter().unzip();
        Self::of(Tour::new(lessons, names.iter().position(|own| own.ends_with(name)).unwrap()))
    }

    fn transcript(&self) -> Transcript {
        Transcript::of(&self.app.window.views(&self.input.state))
    }

    fn seconds(&self) -> f64 {
        self.app.window.views(&self.input.state)[0].plot_time.as_secs_f64()
    }
}

#[test]
fn the_slider_changes_the_figure_at_once_and_the_story_waits_until_it_is_put_back() {
    let mut user = User::at_lesson("sync-rate");
    let story = user.transcript();
    assert_eq!(story.figures, ["20 Hz: delay 80 ms", "5 Hz: delay 228 ms"]);

    let is_control = |range: &SliderRange| matches!(range, SliderRange::Choices(_));
    user.press_slider(is_control, 4.0 / 6.0);
    user.release();
    assert_eq!(user.transcript().figures, ["20 Hz: delay 80 ms"; 2]);
    assert!(user.transcript().caption.starts_with("Drag the"));
    user.ask(Command::Seek(Duration::from_millis(11_100)));
    assert!(!user.shows("turns late"));

    user.press_slider(is_control, 2.0 / 6.0);
    assert!(user.shows("turns late") && user.transcript().caption.starts_with("When you turn"));
}

#[test]
fn the_time_bar_holds_the_lesson_where_it_is_dragged_and_a_moment_is_slowed() {
    let mut user = User::at_lesson("authority");
    let is_time_bar = |range: &SliderRange| matches!(range, SliderRange::Time(_));
    for (fraction, seconds) in [(1.0, 17.5), (0.0, 1.6), (8.15 / 15.9, 9.75)] {
        user.release();
        user.press_slider(is_time_bar, fraction);
        user.wait(1.0);
        assert!((user.seconds() - seconds).abs() < 0.02, "{}", user.seconds());
    }
    assert!(user.shows("shoved by the server") && user.shows("0.25×"));
    user.release();
    user.wait(0.95);
    assert!((user.seconds() - 10.0).abs() < 0.02, "{}", user.seconds());
}

#[test]
fn taking_over_keeps_the_layout_and_the_square_in_view_until_a_restart() {
    for name in ["prediction", "reconciliation", "collision"] {
        let mut user = User::at_lesson(name);
        let before = user.green_squares();
        assert!(!before.is_empty());
        user.hold(KeyCode::Left, 3.0);
        assert!(user.app.window.is_driven());
        assert_eq!(user.green_squares(), before, "{name}");

        user.ask(Command::Reset);
        assert!(!user.app.window.is_driven() && !user.input.state.is_lesson_altered);
    }
}

#[test]
fn whoever_keeps_pushing_into_the_bot_still_sees_it() {
    let mut user = User::at_lesson("collision");
    user.hold(KeyCode::Right, 2.5);
    assert!(user.shows("server") && user.shows("client") && !user.shows("local"));
}

#[test]
fn a_lesson_waits_for_its_reader_and_the_tour_ends_with_the_language_that_was_chosen() {
    let mut user = User::at_lesson("lag-compensation");
    user.ask(Command::Set(Change::Lang(Lang::Ja)));
    user.wait(50.0);
    assert!(user.shows("16/17") && user.app.window.times_played == 2);

    for _ in 0..2 {
        user.ask(Command::NextLesson);
        assert!(user.shows("17/17") && user.shows("終了") && !user.shows("次へ"));
    }
    user.ask(Command::ShowLesson(9));
    assert!(user.shows("9/17") && user.shows("次へ"));
}

#[test]
fn keys_that_come_before_next_in_one_frame_leave_the_next_lesson_alone() {
    for earlier in [KeyCode::Space, KeyCode::Down] {
        let mut user = User::at_lesson("authority");
        for key in [earlier, KeyCode::PageDown] {
            let is_repeat = false;
            user.input.key_down_event(key, KeyMods::default(), is_repeat);
            user.input.key_up_event(key, KeyMods::default());
        }
        user.wait(0.0);
        assert!(user.shows("2/17"));
        assert!(user.app.window.paused_at().is_none() && !user.app.window.is_driven());
    }
}

#[test]
fn a_teacher_s_lessons_without_a_control_go_on_by_themselves() {
    let lesson = Scenario::from_toml("version = 1\nduration = 9", &NoFiles).unwrap();
    let mut user = User::of(Tour::new(vec![lesson; 2], 0));
    user.wait(17.0);
    assert!(user.shows("1/2"));
    user.wait(2.0);
    assert!(user.shows("2/2"));
}

#[test]
fn each_of_two_players_has_its_own_keys_and_both_screens_watch_the_one_who_moves() {
    let scenario = Scenario::from_toml("version = 1\nlink = 'article'", &NoFiles).unwrap();
    let mut user = User::of(LabWindow::new(
        LabKind::FreePlay,
        Scenario { others: vec![OtherPlayer::default()], ..scenario },
    ));
    let positions = |user: &User<LabWindow>| {
        let pairing = user.app.views(&user.input.state)[0].pairing.unwrap();
        let squares = pairing.server_squares.at(pairing.server_time);
        squares.iter().map(|(_, square)| square.position).collect::<Vec<Vec2>>()
    };
    let watched = |user: &User<LabWindow>| {
        Vec::from_iter(
            user.app.views(&user.input.state).iter().map(|it| it.screen.unwrap().watched.0),
        )
    };
    let start = positions(&user);

    user.hold(KeyCode::Right, 1.0);
    user.wait(0.5);
    assert_eq!(positions(&user), [start[0] + vec2(240.0, 0.0), start[1]]);
    assert!(watched(&user) == [1, 1]);

    user.wait(0.5);
    user.hold(KeyCode::A, 0.5);
    user.wait(0.5);
    assert_eq!(positions(&user)[1], start[1] - vec2(120.0, 0.0));
    assert!(watched(&user) == [2, 2]);

    user.ask(Command::Reset);
    user.wait(0.5);
    assert_eq!(positions(&user), start);
}

#[test]
fn a_click_on_a_view_keeps_the_sync_rate() {
    let scenario = Scenario::from_toml("version = 1\nsync_hz = 10", &NoFiles).unwrap();
    let mut user = User::of(LabWindow::new(LabKind::FreePlay, scenario));
    let label =
        user.scene.texts.iter().find(|text| text.text == "server").unwrap().extent().centre();
    user.input.mouse_button_down_event(MouseButton::Left, label.x, label.y);
    user.release();
    assert_eq!((user.app.settings().preset, user.app.settings().sync_hz), (2, 10));
}

#[test]
fn two_players_on_one_keyboard_are_recorded_together() {
    let scenario = Scenario::from_toml("version = 1\n[[player]]\nlink = '4g'", &NoFiles).unwrap();
    let mut user = User::of(LabWindow::new(LabKind::FreePlay, scenario));
    user.ask(Command::ToggleRecording);
    user.hold(KeyCode::Right, 1.0);
    user.hold(KeyCode::A, 0.5);
    user.wait(1.0);
    user.ask(Command::ToggleRecording);

    let SaveRequest { scenario, clip, .. } = user.input.save_requests.pop().unwrap();
    let keys = Vec::from_iter(scenario.scripts().map(ToString::to_string));
    assert!(keys[0].ends_with("right:1") && keys[1].ends_with("left:0.5"), "{keys:?}");
    assert_eq!(scenario.others[0].settings[0].to_string(), "4g");
    let texts = &clip.unwrap().scenes[0].texts;
    assert!(
        ["Player 1", "Server", "Player 2"]
            .iter()
            .all(|name| texts.iter().any(|it| it.text == *name))
    );
}
