//! Tests of whole pictures: what they say, that their text is tidy, and what can be clicked.

use std::time::Duration;

use glam::{Vec2, vec2};

use super::hud::help::key_list;
use super::{
    Area, Command, LessonNumber, Scene, ShownIn, View, WindowState, compose, report_missing,
};
use crate::client::Mode;
use crate::lab::PaneSet;
use crate::lab::scenario::{Scenario, built_in_lessons};
use crate::lab::settings::{Change, Lang, Setting, Settings, Step};
use crate::logs::NoFiles;
use crate::world::{EntityId, nth_instant};

const SMALL_SIZE: Vec2 = vec2(800.0, 450.0);
const WINDOW_SIZE: Vec2 = vec2(940.0, 560.0);
const CLIP_SIZE: Vec2 = vec2(960.0, 540.0);
const FULL_HD_SIZE: Vec2 = vec2(1920.0, 1080.0);
const SIZES: [Vec2; 7] = [
    SMALL_SIZE,
    vec2(925.0, 520.0),
    WINDOW_SIZE,
    CLIP_SIZE,
    vec2(800.0, 1000.0),
    vec2(1300.0, 460.0),
    FULL_HD_SIZE,
];
const CLIP: ShownIn = ShownIn::Clip { speed: 1.0 };
const REPLAY: ShownIn =
    ShownIn::Lab { speed: 0.25, is_paused: true, is_driven: false, is_tour: false };

fn scenario(toml: &str) -> Scenario {
    Scenario::from_toml(&format!("version = 1\n{toml}"), &NoFiles).unwrap()
}

fn run_until(seconds: f64, toml: &str) -> PaneSet {
    let mut panes = PaneSet::new(scenario(toml), 60);
    panes.go_to(Duration::from_secs_f64(seconds), |panes| panes.step(None));
    panes
}

fn picture(size: Vec2, panes: &PaneSet, shown_in: ShownIn, window: &WindowState) -> Scene {
    compose(size, &View::for_panes(panes, shown_in, window), None)
}

fn texts(scene: &Scene) -> Vec<&str> {
    scene.texts.iter().map(|text| text.text.as_str()).filter(|text| !text.is_empty()).collect()
}

/// All the texts of a clip's frame, with `|` between them.
fn text_at(seconds: f64, toml: &str) -> String {
    let scene = picture(CLIP_SIZE, &run_until(seconds, toml), CLIP, &WindowState::default());
    texts(&scene).join("|")
}

#[derive(Clone, Copy, PartialEq)]
enum Shortening {
    Never,
    InWindows,
}

/// Checks every so many frames of the run, in both languages.
fn assert_tidy(
    scenario: Scenario,
    sizes: &[Vec2],
    surroundings: &[(ShownIn, &WindowState)],
    shortening: Shortening,
) {
    let action = PaneSet::zoom_bounds(&scenario, 60);
    let mut panes = PaneSet::new(scenario, 60);
    while !panes.first_simulation().has_ended() {
        for _ in 0..23 {
            panes.step(None);
        }
        for lang in [Lang::En, Lang::Ja] {
            panes.override_setting(Change::Lang(lang));
            let changes = panes.scenario.settings.changes_from(&Settings::default());
            for &size in sizes {
                for &(shown_in, window) in surroundings {
                    let action = if shown_in == ShownIn::Live { None } else { action };
                    let scene = compose(size, &View::for_panes(&panes, shown_in, window), action);
                    let may_shorten = shortening == Shortening::InWindows && shown_in != CLIP;
                    let context = format!("at {size}, {shown_in:?}, {changes:?}");
                    assert_scene_is_tidy(&scene, size, may_shorten, &context);
                }
            }
        }
    }
}

fn assert_scene_is_tidy(scene: &Scene, size: Vec2, may_shorten: bool, context: &str) {
    let mut earlier: Vec<(Area, &str)> = Vec::new();
    for line in scene.texts.iter().filter(|line| !line.text.is_empty()) {
        let area = line.extent();
        let text = line.text.as_str();
        let is_inside = area.min.cmpge(Vec2::ZERO).all() && area.max.cmple(size).all();
        assert!(is_inside, "{text:?} {context} is cut off");
        assert!(may_shorten || !text.contains('…'), "{text:?} {context} is shortened");

        let covered = earlier.iter().find(|(other, _)| other.overlaps(area));
        assert!(covered.is_none(), "{text:?} {context} covers {covered:?}");
        assert_eq!(report_missing(text), None);
        earlier.push((area, text));
    }
}

#[test]
fn no_text_overlaps_another_or_leaves_the_picture() {
    let unfocused =
        WindowState { has_keyboard: Some(false), owns_world: true, ..WindowState::default() };
    let helping = WindowState { shows_help: true, ..WindowState::default() };
    let hovering = WindowState { pointer_px: Some(vec2(790.0, 75.0)), ..WindowState::default() };
    let surroundings = [
        (CLIP, &unfocused),
        (ShownIn::Live, &unfocused),
        (REPLAY, &unfocused),
        (ShownIn::Live, &helping),
        (REPLAY, &helping),
        (ShownIn::Live, &hovering),
    ];
    let check = |settings: &str, shortening| {
        // It visits every wall on a bad link.
        let keys = "none:2, up+left:3, shoot, down:2.4, shove, right:4, shoot@nearest, up:2.3";
        let toml = format!("bots = 5\nlink = 'awful'\nkeys = '{keys}'\n{settings}");
        assert_tidy(scenario(&toml), &SIZES, &surroundings, shortening);
    };
    for settings in [
        "mode = 'extrapolate'\nsync_hz = 1",
        "mode = 'predict'\npreset = 4\nmovement = 'car'\ncollide = true",
        "lanes = 'all'",
        "clean = true",
        "mode = 'buffered'\ndiagram = true\ntimeline = true\nlag_bar = true\ndetails = true",
        "motion = 'ball'\nwatch = 'motion1'\npane = ['sync_hz=5', 'mode=hermite', 'link=wifi']",
    ] {
        check(settings, Shortening::Never);
    }
    check("lanes = 'snap'\nhud = false", Shortening::InWindows);

    let strip = scenario("keys = 'right:2,down:1'\ncaption = 'A strip'");
    let strip_sizes = [vec2(960.0, 200.0), vec2(1900.0, 460.0)];
    assert_tidy(strip, &strip_sizes, &[(CLIP, &unfocused)], Shortening::Never);
}

#[test]
fn every_lesson_is_tidy_and_has_both_languages() {
    let window = WindowState {
        lesson: Some(LessonNumber { number: 13, count: 13 }),
        owns_world: true,
        ..WindowState::default()
    };
    let tour = ShownIn::Lab { speed: 0.5, is_paused: false, is_driven: false, is_tour: true };
    let sizes = [WINDOW_SIZE, CLIP_SIZE, FULL_HD_SIZE];
    for (name, lesson) in built_in_lessons().unwrap() {
        assert!(lesson.settings.caption_in(Lang::En).is_ascii(), "{name}");
        assert!(!lesson.settings.caption_in(Lang::Ja).is_ascii(), "{name}");
        assert_tidy(lesson, &sizes, &[(CLIP, &window), (tour, &window)], Shortening::Never);
    }
}

#[test]
fn presets_choose_the_squares_and_the_clean_view_hides_all_but_the_mode_and_rate() {
    let texts_in = |preset: u8| {
        let panes = run_until(0.2, &format!("clean = true\npreset = {preset}"));
        let scene = picture(SMALL_SIZE, &panes, ShownIn::Live, &WindowState::default());
        texts(&scene).join("|")
    };
    assert_eq!(texts_in(1), "lerp|20 Hz|local|client");
    assert_eq!(texts_in(2), "20 Hz|local|server");
    assert_eq!(texts_in(3), "lerp|20 Hz|local|server|client");
    assert_eq!(texts_in(4), "lerp|5 Hz|local|client");
    assert_eq!(texts_in(5), "5 Hz|local|server");
    assert_eq!(texts_in(6), "lerp|5 Hz|local|server|client");
}

#[test]
fn only_what_applies_is_shown() {
    let cases = [
        ("", "buffer", "mode = 'hermite'"),
        ("sync_hz = 5", "preset", ""),
        ("preset = 2", "wobble", "preset = 1"),
        ("", "reconcile", "mode = 'predict'"),
    ];
    for (without, word, with) in cases {
        assert!(!text_at(0.2, without).contains(word), "{word}");
        assert!(text_at(0.2, with).contains(word), "{word}");
    }
}

#[test]
fn a_caption_changes_on_time_and_its_figures_are_measured() {
    let toml = "
        mode = 'buffered'
        latency = 40
        caption = 'First {x'
        [[change]]
        at = 2
        caption = 'It is {delay} late'";
    assert!(text_at(1.9, toml).contains("|First {x|"));
    assert!(text_at(2.1, toml).contains("|It is 140\u{a0}ms late|"));
}

#[test]
fn the_formula_s_numbers_add_up() {
    for mode in ["lerp", "buffered"] {
        let settings = "diagram = true\nlink = '4g'\nsync_hz = 5\nkeys = 'none:2,right:2'";
        let text = text_at(2.93, &format!("mode = '{mode}'\n{settings}"));
        let line = text.split('|').find(|text| text.starts_with('(')).unwrap();
        let numbers: Vec<f32> = line
            .split(|letter: char| !letter.is_ascii_digit() && letter != '.')
            .filter_map(|word| word.parse().ok())
            .collect();

        // Only each position's x is checked.
        let [p, _, one_minus_t, p1, _, t, p2, _] = numbers[..] else { panic!("{line}") };
        assert!(p1 < p && p < p2, "{line}");
        assert!((p - p1 - t * (p2 - p1)).abs() < 0.4, "{line}");
        assert!((one_minus_t + t - 1.0).abs() < 0.011, "{line}");
    }
}

/// How far blue moves in each frame of a clip at 50 frames a second, from a client at 60.
fn steps_in_clip(mode: Mode) -> Vec<f32> {
    let mut panes = run_until(1.5, &format!("mode = '{mode}'\nkeys = 'none:1,right:2'"));
    let window = WindowState::default();
    let mut xs = Vec::new();
    for frame in 75..125 {
        panes.go_to(nth_instant(frame, 50), |panes| panes.step(None));
        let blue = View::for_panes(&panes, CLIP, &window)[0].blue(EntityId(1)).unwrap();
        xs.push(blue.position.x);
    }
    xs.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn a_clip_between_frames_moves_as_evenly_as_the_window_and_keeps_snap_s_steps() {
    assert!(steps_in_clip(Mode::Lerp).iter().all(|step| (step - 4.8).abs() < 0.01));
    assert!(steps_in_clip(Mode::Snap).iter().all(|step| [0.0, 12.0].contains(step)));
}

#[test]
fn the_fonts_have_every_letter_in_use_and_everyday_japanese_and_name_what_they_lack() {
    for text in [
        include_str!("text/words/figures.rs"),
        include_str!("text/words/general.rs"),
        include_str!("text/words/keys.rs"),
        include_str!("text/words/settings.rs"),
        "±×–…·【鬱憂曖昧】→！？〜①％",
    ] {
        assert_eq!(report_missing(text), None);
    }
    assert!(report_missing("a한").unwrap().contains("U+D55C"));
}

/// What a click does on every fifth pixel of a window.
fn all_clicks(toml: &str, window: &WindowState) -> Vec<Command> {
    let scene = picture(SMALL_SIZE, &run_until(0.2, toml), ShownIn::Live, window);
    let mut commands = Vec::new();
    for y in (0..450).step_by(5) {
        for x in (0..800).step_by(5) {
            commands.extend(scene.command_at(vec2(x as f32, y as f32)));
        }
    }
    commands
}

#[test]
fn every_row_and_every_key_can_be_clicked_unless_the_panel_is_hidden() {
    let host = WindowState { owns_world: true, ..WindowState::default() };
    let mut panel_clicks = all_clicks("mode = 'buffered'", &host);
    panel_clicks.extend(all_clicks("mode = 'predict'", &host));
    for setting in Setting::all().filter(|setting| setting.spec().panel_row.is_some()) {
        for step in [Step::Up, Step::Down] {
            let is_this_step = |click: &Command| match *click {
                Command::Step(clicked, direction) => clicked == setting && direction == step,
                _ => false,
            };
            assert!(panel_clicks.iter().any(is_this_step), "{setting}");
        }
    }

    let help_clicks = all_clicks("", &WindowState { shows_help: true, ..host.clone() });
    for (key, _) in key_list(ShownIn::Live) {
        let is_this_key =
            |click: &Command| matches!(*click, Command::Key(found, _) if found == key);
        assert!(help_clicks.iter().any(is_this_key), "{key:?}");
    }

    let clean_clicks = all_clicks("clean = true", &host);
    assert!(clean_clicks.iter().all(|click| matches!(click, Command::Shoot(_))));
}

#[test]
fn every_key_has_words_and_one_meaning() {
    let list = key_list(ShownIn::Live);
    for (key, meaning) in &list {
        assert_ne!(meaning.text(Lang::Ja), meaning.text(Lang::En));
        assert_eq!(list.iter().filter(|(other, _)| other == key).count(), 1, "{key}");
    }
}
