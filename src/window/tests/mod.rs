//! The tour and the two players' window, driven by keys and clicks in virtual time.

pub mod user;

use std::time::Duration;

use glam::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

use super::*;
use crate::client::Mode;
use crate::lab::scenario::{OtherPlayer, Scenario, built_in_lessons};
use crate::lab::settings::{Change, Lang};
use crate::logs::NO_FILES;
use crate::scene::{Command, Shape, SliderRange, Transcript, palette};
use user::{SIZE, User};

impl<A: App> User<A> {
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
    assert!(user.shows("turns late") && user.transcript().caption.starts_with("At each turn"));
}

#[test]
fn a_moment_that_is_gone_back_to_has_the_figures_that_it_had() {
    for (name, _) in built_in_lessons().unwrap() {
        let mut user = User::at_lesson(&name);
        let time = user.app.window.scenario().played_time().end.mul_f64(0.8);
        user.app.window.pause_at(time);
        let first_time = user.transcript();
        user.ask(Command::Seek(time + Duration::from_millis(100)));
        user.ask(Command::Seek(time));
        assert_eq!(user.transcript(), first_time, "{name}");
    }
}

#[test]
fn the_time_bar_holds_the_lesson_where_it_is_dragged_and_a_moment_is_slowed() {
    let mut user = User::at_lesson("authority");
    let is_time_bar = |range: &SliderRange| matches!(range, SliderRange::Time(_));
    for (fraction, seconds) in [(1.0, 18.5), (0.0, 2.6), (8.15 / 15.9, 10.75)] {
        user.release();
        user.press_slider(is_time_bar, fraction);
        user.wait(1.0);
        assert!((user.seconds() - seconds).abs() < 0.02, "{}", user.seconds());
    }
    assert!(user.shows("shoved by the server") && user.shows("0.25×"));
    user.release();
    user.wait(0.95);
    assert!((user.seconds() - 11.0).abs() < 0.02, "{}", user.seconds());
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
fn a_shooter_who_walks_off_stays_in_view() {
    let mut user = User::at_lesson("lag-compensation");
    user.hold(KeyCode::Right, 3.0);
    assert!(user.scene.texts.iter().any(|text| text.text == "you"));
}

#[test]
fn whoever_keeps_pushing_into_the_bot_still_sees_it() {
    let mut user = User::at_lesson("collision");
    user.hold(KeyCode::Right, 2.5);
    let has_label = |name| user.scene.texts.iter().any(|text| text.text == name);
    assert!(has_label("server") && has_label("client") && !has_label("local"));

    // Each prediction runs into the bot for a round trip and a sync interval, however long one pushes.
    let figure = user.transcript().figures.remove(0);
    let units: f32 = figure.split(' ').nth(1).unwrap().parse().unwrap();
    assert!((units - crate::world::SPEED * 0.4).abs() < 10.0, "{figure}");
}

#[test]
fn a_control_that_the_lesson_itself_changes_can_be_put_back_at_any_moment() {
    for (name, before, after) in [
        ("curves", Change::Mode(Mode::Buffered), Change::Mode(Mode::Hermite)),
        ("lag-compensation", Change::Rewind(false), Change::Rewind(true)),
    ] {
        for (seconds, written, other) in [(7, &before, &after), (14, &after, &before)] {
            let mut user = User::at_lesson(name);
            user.app.window.pause_at(Duration::from_secs(seconds));
            let story = user.transcript();
            user.ask(Command::Set(other.clone()));
            assert_ne!(user.transcript().caption, story.caption, "{name}");
            user.ask(Command::Set(written.clone()));
            assert_eq!(user.transcript(), story, "{name}");
        }
    }
}

#[test]
fn a_finger_that_rests_holds_an_arrow_but_presses_no_button_and_moves_no_slider() {
    let mut user = User::at_lesson("jitter");
    let mut times_driven = 0;
    for x in (0..940).step_by(20) {
        user.input.touch_event(TouchPhase::Started, 0, x as f32, 608.0);
        user.wait(0.0);
        user.release();
        assert!(user.shows("5/21") && user.app.changes().is_empty());
        if user.app.window.is_driven() {
            times_driven += 1;
            user.ask(Command::Reset);
        }
    }
    assert!(times_driven >= 3);
}

#[test]
fn a_lesson_waits_for_its_reader_and_the_tour_ends_with_the_language_that_was_chosen() {
    let mut user = User::at_lesson("lag-compensation");
    user.ask(Command::Set(Change::Lang(Lang::Ja)));
    user.wait(50.0);
    assert!(user.shows("16/21") && user.app.window.times_played == 2);

    user.ask(Command::ShowLesson(20));
    for _ in 0..2 {
        user.ask(Command::NextLesson);
        assert!(user.shows("21/21") && user.shows("終了") && !user.shows("次へ"));
    }
    user.ask(Command::ShowLesson(9));
    assert!(user.shows("9/21") && user.shows("次へ"));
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
        assert!(user.shows("2/21"));
        assert!(user.app.window.paused_at().is_none() && !user.app.window.is_driven());
    }
}

#[test]
fn a_teacher_s_lessons_without_a_control_go_on_by_themselves() {
    let lesson = Scenario::from_toml("version = 1\nduration = 9", &NO_FILES).unwrap();
    let mut user = User::of(Tour::new(vec![lesson; 2], 0));
    user.wait(17.0);
    assert!(user.shows("1/2"));
    user.wait(2.0);
    assert!(user.shows("2/2"));
}

#[test]
fn each_of_two_players_has_its_own_keys_and_both_screens_watch_the_one_who_moves() {
    let scenario = Scenario::from_toml("version = 1\nlink = 'article'", &NO_FILES).unwrap();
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
    let scenario = Scenario::from_toml("version = 1\nsync_hz = 10", &NO_FILES).unwrap();
    let mut user = User::of(LabWindow::new(LabKind::FreePlay, scenario));
    let label =
        user.scene.texts.iter().find(|text| text.text == "server").unwrap().extent().centre();
    user.input.mouse_button_down_event(MouseButton::Left, label.x, label.y);
    user.release();
    assert_eq!((user.app.settings().preset, user.app.settings().sync_hz), (2, 10));
}

#[test]
fn two_players_on_one_keyboard_are_recorded_together() {
    let scenario = Scenario::from_toml("version = 1\n[[player]]\nlink = '4g'", &NO_FILES).unwrap();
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
