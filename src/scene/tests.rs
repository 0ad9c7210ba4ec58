use std::path::Path;

use glam::vec2;

use super::*;
use crate::scenario::{Change, SETTINGS, Turn};

const SIZES: [Vec2; 7] = [
    vec2(800.0, 450.0),
    vec2(925.0, 520.0),
    vec2(940.0, 560.0),
    vec2(960.0, 540.0),
    vec2(800.0, 1000.0),
    vec2(1900.0, 460.0),
    vec2(1920.0, 1080.0),
];

fn texts(scene: &Scene) -> Vec<(Area, &str)> {
    let extent = |text: &Text| {
        let size = f32::from(text.size);
        Area::new(
            text.origin.x,
            text.origin.y - 0.85 * size,
            font::width(&text.text, text.size),
            size,
        )
    };
    scene
        .texts
        .iter()
        .filter(|text| !text.text.is_empty())
        .map(|text| (extent(text), &*text.text))
        .collect()
}

/// Calls `check` with frames of a run that visits every wall on a bad link.
fn tour(settings: &str, mut check: impl FnMut(&mut Simulation, &History)) {
    let keys = "none:2, up+left:3, down:2.4, shove, right:4, up:2.3";
    let text = format!("version = 1\nbots = 5\nlink = 'awful'\nkeys = '{keys}'\n{settings}");
    let mut simulation = Simulation::new(Scenario::from_toml(&text, Path::new("")).unwrap(), 60);
    let mut history = History::default();
    while simulation.step_within_scenario() {
        history.record(&simulation.client);
        if simulation.frames_run % 23 == 1 {
            check(&mut simulation, &history);
        }
    }
}

#[test]
fn no_text_overlaps_another_or_leaves_the_picture() {
    let playback = Medium::Replay { speed: 0.25, is_paused: true, has_ended: false };
    let unfocused = WindowState { has_keyboard: Some(false), ..WindowState::default() };
    let helping = WindowState { shows_help: true, ..WindowState::default() };
    let surroundings = [
        (Medium::Clip, &unfocused),
        (Medium::Live, &unfocused),
        (playback, &unfocused),
        (Medium::Live, &helping),
        (playback, &helping),
    ];
    for settings in [
        "mode = 'extrapolate'\nsync_hz = 1",
        "mode = 'predict'\npreset = 4",
        "lanes = 'all'",
        "lanes = 'snap'\nhud = false",
        "clean = true",
    ] {
        tour(settings, |simulation, history| {
            for (lang, size) in
                ["en", "ja"].into_iter().flat_map(|lang| SIZES.map(|size| (lang, size)))
            {
                simulation.overrule(Change::parse("lang", lang).unwrap());
                for (medium, window) in surroundings {
                    let scene = compose(size, &View::of(simulation, history, medium, window));
                    let texts = texts(&scene);
                    for (index, &(area, text)) in texts.iter().enumerate() {
                        let context = || format!("{text:?} at {size}, {medium:?}, {settings}");
                        assert!(
                            area.min.cmpge(Vec2::ZERO).all() && area.max.cmple(size).all(),
                            "{} is cut off",
                            context()
                        );
                        let may_shorten = !simulation.settings().hud && medium != Medium::Clip;
                        assert!(may_shorten || !text.contains('…'), "{} is shortened", context());
                        let covered = texts[..index].iter().find(|other| other.0.overlaps(area));
                        assert!(covered.is_none(), "{} covers {covered:?}", context());
                    }
                }
            }
        });
    }
}

#[test]
fn presets_choose_the_squares_and_the_clean_view_hides_the_rest() {
    let expected: [&[&str]; 3] =
        [&["local", "client"], &["local", "server"], &["local", "server", "client"]];
    for preset in 1..=6 {
        let scenario = Scenario::from_toml(
            &format!("version = 1\nclean = true\npreset = {preset}"),
            Path::new(""),
        )
        .unwrap();
        let mut simulation = Simulation::new(scenario, 60);
        (0..10).for_each(|_| simulation.step());
        let scene = compose(
            SIZES[0],
            &View::of(&simulation, &History::default(), Medium::Live, &WindowState::default()),
        );
        assert_eq!(
            Vec::from_iter(texts(&scene).into_iter().map(|text| text.1)),
            expected[(preset - 1) % 3]
        );
        assert_eq!(simulation.settings().sync_hz, if preset <= 3 { 20 } else { 5 });
    }
}

#[test]
fn the_font_has_every_letter_in_use() {
    let typeface = Typeface::new();
    let letters = include_str!("words.rs")
        .chars()
        .chain("±×–…·".chars())
        .filter(|letter| !letter.is_control());
    assert_eq!(String::from_iter(letters.filter(|&letter| !typeface.has(letter))), "");
}

#[test]
fn every_knob_can_be_clicked_both_ways_unless_the_panel_is_hidden() {
    let mut settings = Settings::default();
    let controls = |settings: &Settings| {
        let pixels = (0..450)
            .step_by(5)
            .flat_map(|y| (0..800).step_by(5).map(move |x| vec2(x as f32, y as f32)));
        Vec::from_iter(
            pixels
                .filter_map(|pixel| control_at(SIZES[0], settings, pixel))
                .map(|(setting, turn)| (setting.name, turn)),
        )
    };
    let found = controls(&settings);
    assert!(
        SETTINGS
            .iter()
            .filter(|setting| setting.offer.row.is_some())
            .map(|setting| setting.name)
            .all(|knob| found.contains(&(knob, Turn::Up)) && found.contains(&(knob, Turn::Down)))
    );
    settings.apply(&Change::parse("clean", "true").unwrap());
    assert_eq!(controls(&settings), []);
}

#[test]
fn every_setting_with_a_key_has_words_and_the_key_to_itself() {
    for setting in SETTINGS.iter().filter(|setting| setting.offer.key.is_some()) {
        assert_ne!(words::of_setting(setting.name).text(crate::scenario::Lang::Ja), setting.name);
        assert_eq!(SETTINGS.iter().filter(|other| other.offer.key == setting.offer.key).count(), 1);
    }
}
