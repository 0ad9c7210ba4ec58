use glam::vec2;

use super::*;
use crate::client::Mode;
use crate::lab::PaneSet;
use crate::lab::scenario::{Scenario, built_in_lessons};
use crate::lab::settings::{Change, Lang, Setting, Step};

const SIZES: [Vec2; 7] = [
    vec2(800.0, 450.0),
    vec2(925.0, 520.0),
    vec2(940.0, 560.0),
    vec2(960.0, 540.0),
    vec2(800.0, 1000.0),
    vec2(1300.0, 460.0),
    vec2(1920.0, 1080.0),
];
const CLIP: ShownIn = ShownIn::Clip { speed: 1.0 };
const REPLAY: ShownIn =
    ShownIn::Lab { speed: 0.25, is_paused: true, is_driven: false, lesson: None };

fn scenario(text: &str) -> Scenario {
    Scenario::from_toml(&format!("version = 1\n{text}"), &crate::logs::NoFiles).unwrap()
}

fn shown_at(seconds: f64, text: &str) -> PaneSet {
    let mut show = PaneSet::new(scenario(text), 60);
    show.go_to(std::time::Duration::from_secs_f64(seconds), |show| show.step(None));
    show
}

fn picture(size: Vec2, show: &PaneSet, shown_in: ShownIn, window: &WindowState) -> Scene {
    compose(size, &View::of(show, shown_in, window), None)
}

fn texts(scene: &Scene) -> Vec<(Area, &str)> {
    scene
        .texts
        .iter()
        .filter(|text| !text.text.is_empty())
        .map(|text| (text.extent(), &*text.text))
        .collect()
}

fn words_in(show: &PaneSet) -> String {
    let scene = picture(SIZES[3], show, CLIP, &WindowState::default());
    Vec::from_iter(texts(&scene).into_iter().map(|text| text.1)).join("|")
}

/// Checks every so many frames of the run, in both languages.
fn assert_tidy(
    scenario: Scenario,
    sizes: &[Vec2],
    surroundings: &[(ShownIn, &WindowState)],
    may_shorten: bool,
) {
    let (action, mut show) = (PaneSet::survey(&scenario, 60), PaneSet::new(scenario, 60));
    while !show.lead().has_ended() {
        (0..23).for_each(|_| show.step(None));
        for (lang, &size) in
            ["en", "ja"].into_iter().flat_map(|lang| sizes.iter().map(move |size| (lang, size)))
        {
            show.override_setting(Change::Lang(lang.parse().unwrap()));
            for &(shown_in, window) in surroundings {
                let scene = compose(
                    size,
                    &View::of(&show, shown_in, window),
                    action.filter(|_| shown_in != ShownIn::Live),
                );
                let texts = texts(&scene);
                for (index, &(area, text)) in texts.iter().enumerate() {
                    let context = || {
                        format!(
                            "{text:?} at {size}, {shown_in:?}, {:?}",
                            show.scenario.settings.changes_from(&Default::default())
                        )
                    };
                    assert!(
                        area.min.cmpge(Vec2::ZERO).all() && area.max.cmple(size).all(),
                        "{} is cut off",
                        context()
                    );
                    assert!(
                        may_shorten && shown_in != CLIP || !text.contains('…'),
                        "{} is shortened",
                        context()
                    );
                    let covered = texts[..index].iter().find(|other| other.0.overlaps(area));
                    assert!(covered.is_none(), "{} covers {covered:?}", context());
                    assert_eq!(report_missing(text), None);
                }
            }
        }
    }
}

#[test]
fn no_text_overlaps_another_or_leaves_the_picture() {
    let unfocused =
        WindowState { has_keyboard: Some(false), owns_world: true, ..WindowState::default() };
    let helping = WindowState { shows_help: true, ..WindowState::default() };
    let hovering = WindowState { pointer: Some(vec2(790.0, 75.0)), ..WindowState::default() };
    let surroundings = [
        (CLIP, &unfocused),
        (ShownIn::Live, &unfocused),
        (REPLAY, &unfocused),
        (ShownIn::Live, &helping),
        (REPLAY, &helping),
        (ShownIn::Live, &hovering),
    ];
    for settings in [
        "mode = 'extrapolate'\nsync_hz = 1",
        "mode = 'predict'\npreset = 4\nmovement = 'car'\ncollide = true",
        "lanes = 'all'",
        "lanes = 'snap'\nhud = false",
        "clean = true",
        "mode = 'buffered'\ndiagram = true\ntimeline = true\nlag_bar = true\ndetails = true",
        "motion = 'ball'\nwatch = 'motion1'\npane = ['sync_hz=5', 'mode=hermite', 'link=wifi']",
    ] {
        // It visits every wall on a bad link.
        let keys = "none:2, up+left:3, shoot, down:2.4, shove, right:4, shoot@nearest, up:2.3";
        let text = format!("bots = 5\nlink = 'awful'\nkeys = '{keys}'\n{settings}");
        assert_tidy(scenario(&text), &SIZES, &surroundings, settings.contains("hud = false"));
    }
    assert_tidy(
        scenario("keys = 'right:2,down:1'\ncaption = 'A strip'"),
        &[vec2(960.0, 200.0), vec2(1900.0, 460.0)],
        &surroundings[..1],
        false,
    );
}

#[test]
fn every_lesson_is_tidy_and_has_both_languages() {
    let window = WindowState { lesson: Some([13, 13]), owns_world: true, ..WindowState::default() };
    let tour = ShownIn::Lab { speed: 0.5, is_paused: false, is_driven: false, lesson: Some(13) };
    for (name, lesson) in built_in_lessons().unwrap() {
        assert!(
            lesson.settings.caption_in(Lang::En).is_ascii()
                && !lesson.settings.caption_in(Lang::Ja).is_ascii(),
            "{name}"
        );
        assert_tidy(
            lesson,
            &[SIZES[2], SIZES[3], SIZES[6]],
            &[(CLIP, &window), (tour, &window)],
            false,
        );
    }
}

#[test]
fn presets_choose_the_squares_and_the_clean_view_hides_all_but_the_mode_and_rate() {
    let expected: [&[&str]; 3] =
        [&["local", "client"], &["local", "server"], &["local", "server", "client"]];
    for preset in 1..=6 {
        let show = shown_at(0.2, &format!("clean = true\npreset = {preset}"));
        let scene = picture(SIZES[0], &show, ShownIn::Live, &WindowState::default());
        let header = ["lerp", if preset <= 3 { "20 Hz" } else { "5 Hz" }];
        let header = &header[usize::from(preset % 3 == 2)..];
        assert_eq!(
            Vec::from_iter(texts(&scene).into_iter().map(|text| text.1)),
            [header, expected[(preset - 1) % 3]].concat()
        );
    }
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
        assert!(
            !words_in(&shown_at(0.2, without)).contains(word)
                && words_in(&shown_at(0.2, with)).contains(word),
            "{word}"
        );
    }
}

#[test]
fn a_caption_changes_on_time_and_its_figures_are_measured() {
    let text = "mode = 'buffered'\nlatency = 40\ncaption = 'First {x'\n[[change]]\nat = 2\ncaption = 'It is {delay} late'";
    assert!(
        words_in(&shown_at(1.9, text)).contains("|First {x|")
            && words_in(&shown_at(2.1, text)).contains("|It is 140\u{a0}ms late|")
    );
}

#[test]
fn the_formula_s_numbers_add_up() {
    for mode in ["lerp", "buffered"] {
        let words = words_in(&shown_at(
            2.93,
            &format!(
                "mode = '{mode}'\ndiagram = true\nlink = '4g'\nsync_hz = 5\nkeys = 'none:2,right:2'"
            ),
        ));
        let line = words.split('|').find(|text| text.starts_with('(')).unwrap();
        let numbers = Vec::from_iter(
            line.split(|c: char| !c.is_ascii_digit() && c != '.')
                .filter_map(|word| word.parse::<f32>().ok()),
        );
        let [p, _, rest, p1, _, t, p2, _] = numbers[..] else { panic!("{line}") };
        assert!(
            p1 < p
                && p < p2
                && (p - p1 - t * (p2 - p1)).abs() < 0.4
                && (rest + t - 1.0).abs() < 0.011,
            "{line}"
        );
    }
}

#[test]
fn a_clip_between_frames_moves_as_evenly_as_the_window_and_keeps_snap_s_steps() {
    let steps = |mode: Mode| {
        let (mut show, window) = (
            shown_at(1.5, &format!("mode = '{mode}'\nkeys = 'none:1,right:2'")),
            WindowState::default(),
        );
        let xs = Vec::from_iter((75..125).map(|frame| {
            show.go_to(crate::world::nth_instant(frame, 50), |show| show.step(None));
            View::of(&show, CLIP, &window)[0].blue(crate::world::EntityId(1)).unwrap().position.x
        }));
        Vec::from_iter(xs.windows(2).map(|pair| pair[1] - pair[0]))
    };
    assert!(steps(Mode::Lerp).iter().all(|step| (step - 4.8).abs() < 0.01));
    assert!(steps(Mode::Snap).iter().all(|step| [0.0, 12.0].contains(step)));
}

#[test]
fn the_fonts_have_every_letter_in_use_and_everyday_japanese_and_name_what_they_lack() {
    assert_eq!(
        report_missing(&format!("{}±×–…·【鬱憂曖昧】→！？〜①％", include_str!("words.rs"))),
        None
    );
    assert!(report_missing("a한").unwrap().contains("U+D55C"));
}

#[test]
fn every_row_and_every_key_can_be_clicked_unless_the_panel_is_hidden() {
    let clicks = |settings: &str, shows_help| {
        let window = WindowState { shows_help, owns_world: true, ..WindowState::default() };
        let scene = picture(SIZES[0], &shown_at(0.2, settings), ShownIn::Live, &window);
        let pixels = (0..450)
            .step_by(5)
            .flat_map(|y| (0..800).step_by(5).map(move |x| vec2(x as f32, y as f32)));
        Vec::from_iter(pixels.filter_map(|pixel| scene.command_at(pixel)))
    };
    let panels = ["mode = 'buffered'", "mode = 'predict'"].map(|mode| clicks(mode, false));
    let (panel, list) = (Vec::from_iter(panels.into_iter().flatten()), clicks("", true));
    for (setting, way) in Setting::all()
        .filter(|setting| setting.spec().panel_row.is_some())
        .flat_map(|setting| [(setting, Step::Up), (setting, Step::Down)])
    {
        assert!(panel.iter().any(|click| matches!(*click, Command::Step(found, turn) if found == setting && turn == way)), "{}", setting.name());
    }
    for (key, _) in help::keys(ShownIn::Live) {
        assert!(
            list.iter().any(|click| matches!(*click, Command::Key(found, _) if found == key)),
            "{key:?}"
        );
    }
    assert!(clicks("clean = true", false).iter().all(|click| matches!(click, Command::Shoot(_))));
}

#[test]
fn every_key_has_words_and_one_meaning() {
    let keys = help::keys(ShownIn::Live);
    for (key, meaning) in &keys {
        assert_ne!(meaning.text(Lang::Ja), meaning.text(Lang::En));
        assert_eq!(keys.iter().filter(|other| other.0 == *key).count(), 1, "{key}");
    }
}
