//! What a clip shows, and the article's six above all.

use super::figures::number_after;
use super::*;
use crate::client::Mode;
use crate::lab::scenario::preset_scenarios;
use crate::lab::settings::{Change, Lang};
use crate::scene::{Colour, Shape, palette};
use crate::world::{EntityId, nth_instant};

/// How far blue moves in each frame of a clip at 50 frames a second, from a client at 60.
fn steps_in_clip(mode: Mode) -> Vec<f32> {
    let mut panes = run_until(1.5, &format!("mode = '{mode}'\nkeys = 'none:1,right:2'"));
    let window = WindowState::default();
    let mut xs = Vec::new();
    for frame in 75..125 {
        panes.go_to(nth_instant(frame, 50), |panes| panes.step(&[]));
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
fn presets_choose_the_squares_and_the_clean_view_hides_all_but_the_mode_and_rate() {
    let text_in = |preset: u8| window_text_at(0.2, &format!("clean = true\npreset = {preset}"));
    assert_eq!(text_in(1), "|lerp|20 Hz|client|local|");
    assert_eq!(text_in(2), "|20 Hz|server|local|");
    assert_eq!(text_in(3), "|lerp|20 Hz|client|server|local|");
    assert_eq!(text_in(4), "|lerp|5 Hz|client|local|");
    assert_eq!(text_in(5), "|5 Hz|server|local|");
    assert_eq!(text_in(6), "|lerp|5 Hz|client|server|local|");

    let panes = text_at(0.2, "clean = true\npane = ['sync_hz=20', 'sync_hz=5']");
    assert_eq!(panes.matches("|client|server|local|").count(), 2, "{panes}");
}

#[test]
fn a_clip_has_no_controls_and_names_only_what_applies_and_is_not_at_its_default() {
    let cases = [
        ("", "buffer", "mode = 'hermite'"),
        ("preset = 2", "Wobble", "preset = 1"),
        ("reconcile = false", "reconciliation", "reconcile = false\nmode = 'predict'"),
        ("", "collisions", "collide = true"),
        ("", "latency", "latency = 5"),
        ("title = 'A'", "lerp", "title = 'A'\nmode = 'snap'\nlanes = 'lerp'"),
    ];
    for (without, word, with) in cases {
        assert!(!text_at(0.2, without).contains(word), "{word}");
        assert!(text_at(0.2, with).contains(word), "{word}");
    }
    for control in ["Record", "More", "predict", "All three"] {
        assert!(window_text_at(0.2, "").contains(control) && !text_at(0.2, "").contains(control));
    }
}

/// Every fifth frame of a clip.
fn frames_of(scenario: Scenario) -> Vec<Scene> {
    let bounds = PaneSet::zoom_bounds(&scenario, 60);
    let mut time = scenario.from.unwrap();
    let mut panes = PaneSet::new(scenario, 60);
    let mut scenes = Vec::new();
    while time < panes.scenario.length() {
        panes.go_to(time, |panes| panes.step(&[]));
        scenes.push(compose(CLIP_SIZE, &View::for_panes(&panes, CLIP, &host()), bounds));
        time += Duration::from_millis(100);
    }
    scenes
}

#[test]
fn the_six_clips_have_the_link_s_wobble_and_every_figure_from_their_first_frame() {
    for (name, preset) in preset_scenarios().unwrap() {
        assert!(preset.length() - preset.from.unwrap() <= Duration::from_secs(7), "350 frames");
        let has_blue = preset.settings.preset().shows_client;
        let mut wobbles_pct = Vec::new();
        for scene in frames_of(preset) {
            let text = text_of(&scene);
            assert!(!text.contains('–'), "{name}: {text}");
            wobbles_pct.extend(number_after(&text, "Wobble", " %"));
        }
        let mean_pct = wobbles_pct.iter().sum::<f32>() / wobbles_pct.len() as f32;
        assert!(wobbles_pct.iter().all(|&pct| pct < 50.0), "{name}");
        assert_eq!(mean_pct > 5.0, has_blue, "{name}");
    }
}

#[test]
fn at_a_bump_each_label_is_nearer_to_its_own_square_than_to_the_other_player() {
    for (keys, start) in [("right", "600, 270"), ("left", "360, 270"), ("down", "480, 350")] {
        let toml = format!(
            "collide = true\nclean = true\nscreen = 1\nkeys = 'none:1,{keys}:0.8'\n\
             [[player]]\nstart = [{start}]\nkeys = 'none'"
        );
        let scene = picture(CLIP_SIZE, &run_until(2.5, &toml), CLIP, &host());
        let other = centre_of(&scene, palette::OTHER).unwrap();
        for (word, colour) in [("server", palette::RED), ("client", palette::BLUE)] {
            let label =
                scene.texts.iter().find(|text| text.text == word).unwrap().extent().centre();
            let own = centre_of(&scene, colour).unwrap();
            assert!(label.distance(own) < label.distance(other), "{word} after going {keys}");
        }
    }
}

#[test]
fn each_screen_has_its_name_its_settings_and_its_own_figures() {
    let run = "keys = 'none:1,right:1.5'\nlatency = 20\n";
    let other = "[[player]]\nkeys = 'none'\nlatency = 150\nsync_hz = 10\n";
    let text = text_at(2.4, &format!("{run}{other}"));
    for expected in [
        "|Player 1|lerp · 20 Hz · ping 40 ms, loss 0 %|Input lag|",
        "|1P sync delay|50 ms|±0|between snapshots|2P sync delay|100 ms|±0|",
        "|Player 2|lerp · 10 Hz · ping 300 ms, loss 0 %|Delay|",
    ] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
    assert!((number_after(&text, "Delay", " ms").unwrap() - (150.0 + 100.0)).abs() < 3.0);
    // The way up and a tick's wait, and then the way down and one interval.
    let (_, after) = text.split_once("1P's keys to 2P's screen: ").unwrap();
    let keys_to_screen_ms: f32 = after.split(' ').next().unwrap().parse().unwrap();
    assert!((keys_to_screen_ms - (20.0 + 250.0)).abs() < 17.0, "{text}");
    assert!(text_at(0.5, &format!("name = 'Ben'\n{other}")).contains("|Ben|"));

    let alone = text_at(2.4, &format!("{run}screen = 2\nname = 'Ben'\n{other}name = 'Aiko'"));
    assert!(alone.starts_with("|Aiko|lerp|10 Hz|") && !alone.contains("Player 1"), "{alone}");
}

#[test]
fn a_pane_s_name_or_caption_is_its_own_and_not_the_picture_s() {
    let text =
        text_at(0.2, "title = 'Both'\npane = ['mode=lerp,caption=Old', 'name=New,sync_hz=5']");
    assert_eq!(
        ["|Both|", "|Old|", "|New|"].map(|name| text.matches(name).count()),
        [1; 3],
        "{text}"
    );
}

fn centre_of(scene: &Scene, colour: Colour) -> Option<Vec2> {
    let areas = scene.shapes.iter().filter_map(|shape| match shape {
        Shape::Rect(area, own_colour) if *own_colour == colour => Some(*area),
        _ => None,
    });
    areas.reduce(|a, b| a.union(b)).map(|area| area.centre())
}

#[test]
fn each_label_is_nearer_to_its_own_square_than_to_the_one_at_the_other_end() {
    for (name, mut preset) in preset_scenarios().unwrap() {
        preset.override_setting(Change::Clean(true));
        preset.override_setting(Change::Lang(Lang::Ja));
        preset.override_setting(Change::Title(String::new()));
        for scene in frames_of(preset) {
            let green = centre_of(&scene, palette::GREEN).unwrap();
            let (word, follower) = match centre_of(&scene, palette::BLUE) {
                Some(blue) => ("クライアント", blue),
                None => ("サーバ", centre_of(&scene, palette::RED).unwrap()),
            };
            for (word, own, other) in [("ローカル", green, follower), (word, follower, green)] {
                let label = scene.texts.iter().find(|text| text.text == word).unwrap().extent();
                let distance_to = |square: Vec2| label.nearest_to(square).distance(square);
                assert!(distance_to(own) <= distance_to(other) + 10.0, "{word} in {name} at {own}");
            }
        }
    }
}
