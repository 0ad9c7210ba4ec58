//! Everything can be done with a mouse alone.

use strum::VariantArray;

use super::*;
use crate::client::Mode;
use crate::lab::settings::{Change, Group, Screens, Setting, Step};
use crate::scene::{Command, Control, MoreTab, key};

/// What a click does on every fourth pixel of the smallest window.
fn all_clicks(toml: &str, shown_in: ShownIn, window: &WindowState) -> Vec<Command> {
    let scene = picture(SMALL_SIZE, &run_until(0.2, toml), shown_in, window);
    let mut commands = Vec::new();
    for y in (0..400).step_by(4) {
        for x in (0..640).step_by(4) {
            let pixel = vec2(x as f32, y as f32);
            commands.extend(scene.control_at(pixel).and_then(|control| control.command(pixel)));
        }
    }
    commands
}

fn clicks_under_more(shown_in: ShownIn, window: &WindowState) -> Vec<Command> {
    let in_tab =
        |&tab| all_clicks("", shown_in, &WindowState { more: Some(tab), ..window.clone() });
    MoreTab::VARIANTS.iter().flat_map(in_tab).collect()
}

#[test]
fn the_first_screen_has_the_views_the_modes_two_sliders_and_record() {
    let clicks = all_clicks("", ShownIn::Live, &host());
    let changes = [
        Change::Screen(Screens::All),
        Change::SyncHz(5),
        Change::Mode(Mode::Snap),
        Change::Mode(Mode::Predict),
        Change::Latency(0.0),
        Change::Latency(300.0),
        Change::Jitter(100.0),
    ];
    let others = [
        Command::ShowSquares(1),
        Command::ShowSquares(2),
        Command::ToggleRecording,
        Command::NextLesson,
        Command::ShowMore(Some(MoreTab::Link)),
    ];
    for command in changes.map(Command::Set).iter().chain(&others) {
        assert!(clicks.contains(command), "{command:?}");
    }
    let at_5_hz = all_clicks("sync_hz = 5", ShownIn::Live, &host());
    assert!((4..=6).all(|preset| at_5_hz.contains(&Command::ShowSquares(preset))));
}

#[test]
fn every_setting_is_under_more_and_only_the_host_can_change_the_world() {
    use Setting::{Caption, CaptionJa, Name, Preset, Screen, Title, TitleJa, Zoom};
    let by_host = clicks_under_more(ShownIn::Live, &host());
    let by_guest = clicks_under_more(ShownIn::Live, &WindowState::default());
    for setting in Setting::all() {
        let command = Command::Step(setting, Step::Up);
        let is_elsewhere = matches!(
            setting,
            Name | Preset | Screen | Title | TitleJa | Caption | CaptionJa | Zoom
        );
        assert_eq!(by_host.contains(&command), !is_elsewhere, "{setting}");
        let is_the_host_s = setting.group() == Group::World;
        assert_eq!(by_guest.contains(&command), !is_elsewhere && !is_the_host_s, "{setting}");
    }
}

#[test]
fn whatever_a_key_does_can_be_clicked_and_no_key_changes_the_world() {
    let lab =
        |is_driven, is_tour| ShownIn::Lab { speed: 1.0, is_paused: false, is_driven, is_tour };
    let kinds = [ShownIn::Live, lab(false, false), lab(true, false), lab(false, true)];
    let clicks: Vec<_> =
        kinds.into_iter().flat_map(|kind| clicks_under_more(kind, &host())).collect();
    for command in ('\0'..='~').filter_map(|key| key::command(key, Step::Up)) {
        match &command {
            Command::Set(change) => assert_eq!(change.setting(), Setting::Preset),
            Command::Step(setting, _) => assert!(setting.group() != Group::World),
            _ => assert!(clicks.contains(&command), "{command:?}"),
        }
    }
}

#[test]
fn a_button_looks_different_under_the_pointer_and_again_when_pressed() {
    let panes = run_until(0.2, "");
    let at_rest = picture(WINDOW_SIZE, &panes, ShownIn::Live, &host());
    for word in ["Record", "More", "5 Hz", "predict"] {
        let pixel = at_rest.texts.iter().find(|text| text.text == word).unwrap().extent().centre();
        assert!(matches!(at_rest.control_at(pixel), Some(Control::Button(_))));

        let mut window = host();
        window.pointer.position_px = Some(pixel);
        let hovered = picture(WINDOW_SIZE, &panes, ShownIn::Live, &window).shapes;
        window.pointer.pressed_at_px = Some(pixel);
        let pressed = picture(WINDOW_SIZE, &panes, ShownIn::Live, &window).shapes;
        assert!(hovered != at_rest.shapes && pressed != hovered && pressed != at_rest.shapes);
    }
}

#[test]
fn the_clean_view_has_no_buttons_until_the_pointer_looks_for_them() {
    assert_eq!(all_clicks("clean = true", ShownIn::Live, &host()), []);
    let mut window = host();
    window.pointer.position_px = Some(vec2(300.0, 10.0));
    let clicks = all_clicks("clean = true", ShownIn::Live, &window);
    assert!(clicks.contains(&Command::ShowMore(Some(MoreTab::Link))));
}
