//! No text covers another, leaves the picture or lacks a letter, at any size and in both languages.

use std::net::SocketAddr;

use strum::VariantArray;

use super::*;
use crate::lab::scenario::{built_in_lessons, preset_scenarios};
use crate::lab::settings::{Change, Lang, Settings};
use crate::net::protocol::{LinkReport, Outcome, SendRule, Subscription, Target, Verdict};
use crate::scene::{Area, LessonNumber, MoreTab, ServerView, Tip, compose_server, report_missing};
use crate::server::{JudgedShot, PlayerStatus};
use crate::world::{Arrows, EntityId, Input, Position, Tick};

const FULL_HD_SIZE: Vec2 = vec2(1920.0, 1080.0);
const SIZES: [Vec2; 9] = [
    FULL_HD_SIZE,
    SMALL_SIZE,
    vec2(800.0, 450.0),
    vec2(925.0, 520.0),
    WINDOW_SIZE,
    CLIP_SIZE,
    vec2(800.0, 1000.0),
    vec2(1300.0, 460.0),
    vec2(3840.0, 2160.0),
];
pub const PHONE_SIZES: [Vec2; 3] = [vec2(320.0, 480.0), vec2(375.0, 517.0), vec2(430.0, 800.0)];
const REPLAY: ShownIn =
    ShownIn::Lab { speed: 0.25, is_paused: true, is_driven: false, is_tour: false };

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
    while !panes.first().has_ended() {
        for _ in 0..23 {
            panes.step(&[]);
        }
        for lang in [Lang::En, Lang::Ja] {
            set_lang(&mut panes, lang);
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

fn set_lang(panes: &mut PaneSet, lang: Lang) {
    let mut scenario = panes.scenario.clone();
    scenario.override_setting(Change::Lang(lang));
    panes.set_scenario(scenario);
}

pub fn assert_scene_is_tidy(scene: &Scene, size: Vec2, may_shorten: bool, context: &str) {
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
    let unfocused = WindowState { has_keyboard: Some(false), ..host() };
    let mut hovering = WindowState { recording: Some(Duration::from_secs(61)), ..host() };
    hovering.pointer.position_px = Some(vec2(60.0, 90.0));
    let surroundings = [
        (CLIP, &unfocused),
        (ShownIn::Live, &unfocused),
        (REPLAY, &unfocused),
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
        "collide = true\n[[player]]\nkeys = 'none:1,left:2,up:1'\nlink = '4g'\nmode = 'predict'",
        "send = 'surprise'\nmode = 'adaptive'\nsync_hz = 60\ndiagram = true\ntimeline = true",
        "mode = 'adaptive'\npane = ['send=steady', 'send=surprise']",
        "mode = 'buffered'\ndiagram = true\ntimeline = true\nlag_bar = true\ndetails = true",
        "motion = 'ball'\nwatch = 'motion1'\npane = ['sync_hz=5', 'mode=hermite', 'link=wifi']",
    ] {
        check(settings, Shortening::Never);
    }
    check("lanes = 'snap'\nhud = false", Shortening::InWindows);

    let strip = scenario("keys = 'right:2,down:1'\ncaption = 'A strip'");
    let strip_sizes = [vec2(960.0, 200.0), vec2(1900.0, 460.0)];
    assert_tidy(strip, &strip_sizes, &[(CLIP, &unfocused)], Shortening::Never);
    let two = scenario("link = 'article'\nkeys = 'none:1,right:1'\n[[player]]\nkeys = 'none'");
    assert_tidy(two, &strip_sizes, &[(CLIP, &unfocused)], Shortening::Never);
}

#[test]
fn every_lesson_is_tidy_in_a_clip_in_a_window_and_on_a_phone() {
    let lessons = built_in_lessons().unwrap();
    let count = lessons.len();
    let tour = ShownIn::Lab { speed: 0.125, is_paused: false, is_driven: false, is_tour: true };
    let sizes = [SMALL_SIZE, WINDOW_SIZE, CLIP_SIZE, FULL_HD_SIZE];
    for (index, (_, lesson)) in lessons.into_iter().enumerate() {
        let window =
            WindowState { lesson: Some(LessonNumber { number: index + 1, count }), ..host() };
        let page = WindowState { is_page: true, is_upright: true, ..window.clone() };
        assert_tidy(lesson.clone(), &sizes, &[(CLIP, &window), (tour, &window)], Shortening::Never);
        assert_tidy(lesson, &PHONE_SIZES, &[(tour, &page)], Shortening::Never);
    }
}

#[test]
fn two_players_are_tidy_in_a_page_and_on_a_phone() {
    let scenario = scenario("link = 'article'\nplots = false\nbots = 1\n[[player]]");
    let mut game = PaneSet::new(scenario, 60);
    let mut windows = Vec::new();
    for tip in [Tip::Move, Tip::SlowSync, Tip::Predict, Tip::Tour] {
        windows.push(WindowState { is_page: true, tip: Some(tip), ..host() });
    }
    for &tab in MoreTab::VARIANTS {
        windows.push(WindowState { is_page: true, more: Some(tab), ..host() });
    }

    let [right, up, none] = [Arrows::RIGHT, Arrows::UP, Arrows::NONE].map(Input::from);
    for inputs in [[none, none], [right, none], [none, up], [right, up], [none, none]] {
        game.go_to(game.time() + Duration::from_millis(830), |game| game.step(&inputs));
        let mut occupied = Area::EMPTY;
        for player in &game.first().players {
            occupied.include(player.client.session().unwrap().own.green.drawn.position);
        }
        for lang in [Lang::En, Lang::Ja] {
            set_lang(&mut game, lang);
            for window in &windows {
                for &size in SIZES.iter().chain(&PHONE_SIZES) {
                    let is_upright = PHONE_SIZES.contains(&size);
                    let window = WindowState { is_upright, ..window.clone() };
                    let views = View::for_panes(&game, ShownIn::TwoPlayers, &window);
                    let draw = |size| compose(size, &views, Some(occupied.framed()));
                    // The page gives the picture the height that it asks for.
                    let size = size.with_y(size.y.max(draw(size).min_height_px));
                    let may_shorten = false;
                    let context = format!("at {size}, {:?}", window.more);
                    assert_scene_is_tidy(&draw(size), size, may_shorten, &context);
                }
            }
        }
    }
}

#[test]
fn the_fonts_have_every_letter_in_use_and_everyday_japanese_and_name_what_they_lack() {
    for text in [
        include_str!("../text/words/controls.rs"),
        include_str!("../text/words/hints.rs"),
        include_str!("../text/words/server.rs"),
        include_str!("../text/words/figures.rs"),
        include_str!("../text/words/general.rs"),
        include_str!("../text/words/keys.rs"),
        include_str!("../text/words/settings.rs"),
        "±×–…·【鬱憂曖昧】→！？〜①％",
    ] {
        assert_eq!(report_missing(text), None);
    }
    assert!(report_missing("a한").unwrap().contains("U+D55C"));
}

#[test]
fn more_and_every_tip_are_tidy() {
    let notice = Some(format!("saved /{}/lerplab-001.gif", "folder".repeat(9)));
    let mut windows = vec![WindowState { notice, has_unsaved_clip: true, ..host() }];
    for &tab in MoreTab::VARIANTS {
        windows.push(WindowState { more: Some(tab), tip: Some(Tip::SlowSync), ..host() });
        windows.push(WindowState { more: Some(tab), ..WindowState::default() });
    }
    for tip in [Tip::Move, Tip::SecondWindow, Tip::TwoScreens, Tip::Record, Tip::Predict, Tip::Tour]
    {
        windows.push(WindowState { tip: Some(tip), ..host() });
    }
    let surroundings: Vec<_> = windows.iter().map(|window| (ShownIn::Live, window)).collect();
    let run = "link = 'article'\nplots = false\nkeys = 'none:0.5,right:0.5,shove'";
    for settings in ["", "mode = 'extrapolate'\nsync_hz = 15\nbots = 1", "details = true"] {
        assert_tidy(
            scenario(&format!("{run}\n{settings}")),
            &SIZES,
            &surroundings,
            Shortening::Never,
        );
    }
}

#[test]
fn the_six_clips_are_tidy() {
    for (_, preset) in preset_scenarios().unwrap() {
        assert_tidy(preset, &[CLIP_SIZE], &[(CLIP, &host())], Shortening::Never);
    }
}

#[test]
fn the_server_s_window_is_tidy_and_has_each_link_shot_and_rule() {
    let link = Some(LinkReport { round_trip_ms: 148, loss_pct: 7 });
    let centre = Position::centre();
    let target = Target { id: EntityId::bot(1), judged: centre, present: centre, rewound_ms: 162 };
    let verdict = Verdict { number: 0, outcome: Outcome::Hit, target: Some(target) };
    let mut view = ServerView {
        address: SocketAddr::from(([127, 0, 0, 1], 17777)),
        tick: Tick(10),
        squares: Vec::new(),
        players: (1..=256)
            .map(|id| PlayerStatus {
                id: EntityId(id),
                subscription: Subscription {
                    sync_hz: 20,
                    send: SendRule::Surprise,
                    neighbours: false,
                    truth: None,
                },
                link,
            })
            .collect(),
        shots: vec![JudgedShot { tick: Tick(5), shooter: EntityId(2), aim: centre, verdict }; 8],
        ticks_per_second: Some(60.0),
        malformed: 0,
        settings: Settings::default(),
        was_asked_to_move: true,
    };
    let text = text_of(&compose_server(WINDOW_SIZE, &view, &host()));
    for expected in
        ["|7 %|148 ms|player1|", "|rewound 162 ms|player2 hit bot1|", "|Lag compensation|", "more|"]
    {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
    for lang in [Lang::En, Lang::Ja] {
        view.settings.lang = lang;
        for size in SIZES {
            let may_shorten = false;
            let scene = compose_server(size, &view, &host());
            assert_scene_is_tidy(&scene, size, may_shorten, &format!("at {size}"));
        }
    }
}
