//! Whatever a window accepts, it saves as a file that opens as the same run.

use std::fs;
use std::path::Path;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use tempfile::TempDir;

use super::rig::{Rig, settings};
use crate::lab::Recorder;
use crate::lab::scenario::{OtherPlayer, ReadOptions, Scenario, Script, parse_panes};
use crate::lab::settings::{Change, Setting, ValueKind};
use crate::logs::{Files, Folder, NO_FILES, read_text_file};
use crate::seeded;
use crate::world::{Arrows, Body, Heading, Motion, Position, Tick};

const MOTION: &str = "time_s,x,y\n0,10,10\n2,500,300\n";
/// Each is a file in the folder of `with_motions`.
const MOTION_FILES: [&str; 6] =
    ["./car", "./none", "a,b=c.csv", "logs/走 る.csv", "./ 007", "it's #1.csv"];

fn with_motions() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("logs")).unwrap();
    for name in MOTION_FILES {
        fs::write(folder.path().join(name), MOTION).unwrap();
    }
    folder
}

fn reopened(scenario: &Scenario, folder: &Path) -> Scenario {
    let saved = scenario.to_toml(folder);
    fs::write(folder.join("run.toml"), &saved).unwrap();
    let file = read_text_file(&folder.join("run.toml")).unwrap();
    let options = ReadOptions { is_utf8: file.is_utf8, ..ReadOptions::default() };
    Scenario::parse(&file.text, &Files { source: &Folder(folder), ..NO_FILES }, options)
        .unwrap_or_else(|error| panic!("{error}:\n{saved}"))
}

/// Text for the setting's flag. Some of it is out of range.
fn any_value(setting: Setting) -> BoxedStrategy<String> {
    let motion_names = [&MOTION_FILES[..], &["car", "ball"]].concat();
    let motions = prop::collection::vec(select(motion_names), 0..3);
    match setting.spec().kind {
        _ if setting == Setting::Watch => "auto|me|bot[12]|motion1|player7".boxed(),
        _ if setting == Setting::Screen => "auto|all|[1-4]".boxed(),
        ValueKind::Number { .. } => "[1-6]|[0-9]{1,2}\\.[0-9]{1,17}|1e-[0-9]{1,2}|auto".boxed(),
        ValueKind::Modes => "all|none|lerp(,snap)?(,predict)?".boxed(),
        ValueKind::Motions => motions.prop_map(|names| names.join("\n")).boxed(),
        ValueKind::Text => prop_oneof![
            "007|1\\.|\\+1|1e3|0x1f|inf|nan|true|2026-01-01|\\[1\\]",
            "[ a1,=\"'#\\\\{}\n\r\t\u{1b}\u{a0}\u{feff}“青]{0,8}",
            "\\PC{0,8}",
        ]
        .boxed(),
        kind => select(kind.choices()).boxed(),
    }
}

fn any_flags(max_count: usize) -> impl Strategy<Value = Vec<(Setting, String)>> {
    let setting = select(Vec::from_iter(Setting::all()));
    let flag = setting.prop_flat_map(|setting| (Just(setting), any_value(setting)));
    prop::collection::vec(flag, 1..max_count)
}

fn accepted(flags: &[(Setting, String)], files: &Files) -> Vec<Change> {
    flags.iter().filter_map(|(setting, text)| setting.parse(text, files).ok()).collect()
}

/// What follows `--pane`.
fn pane_text(flags: &[(Setting, String)]) -> String {
    let cell = |(setting, text): &(Setting, String)| {
        format!("\"{setting}={}\"", text.replace('"', "\"\""))
    };
    Vec::from_iter(flags.iter().map(cell)).join(",")
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_settings_panes_changes_and_keys_open_as_the_same_run(
        flags in any_flags(60),
        later in prop::collection::vec((1..5000u64, any_flags(5)), 0..4),
        panes in prop::collection::vec(any_flags(5), 2..4),
        keys in "(((none|up|down\\+right):[0-2]\\.[0-9]{1,3}|shove|reset|shoot@bot2|shoot@30\\.5/7),){0,9}",
        (seed, bots, phase) in (any::<u64>(), 0..9u16, -9999..9999i64),
        (x, y) in (16.0..900.0f32, 16.0..500.0f32),
    ) {
        let folder = with_motions();
        let files = Files { source: &Folder(folder.path()), ..NO_FILES };
        let heading = Heading::default().turned(phase as i16);
        let start = Body { heading, ..Body::at(Position::nearest(glam::vec2(x, y))) };
        let script = keys.parse().unwrap();
        let mut scenario = Scenario { seed: Some(seed), bots, phase, start, script, ..Scenario::default() };
        for change in accepted(&flags, &files) {
            scenario.settings.apply(&change);
        }
        for (at_ms, flags) in later {
            let at = Duration::from_millis(at_ms);
            scenario.changes.extend(accepted(&flags, &files).into_iter().map(|change| (at, change)));
        }
        scenario.changes.sort_by_key(|&(at, _)| at);
        let pane_texts = Vec::from_iter(panes.iter().map(|flags| pane_text(flags)));
        scenario.panes = parse_panes(&pane_texts, &files).unwrap_or_default();

        let mut own = accepted(&flags, &files);
        own.retain(|change| change.setting().is_per_player() || change.setting().is_name());
        own.sort_by_key(Change::setting);
        own.dedup_by_key(|change| change.setting());
        let changes = vec![(Duration::from_secs(2), Change::SyncHz(7))];
        let spawn = Some(Position::centre());
        let other = OtherPlayer { script: Some(Script::default()), start: Some(start), spawn, settings: own, changes };
        scenario.others = vec![other, OtherPlayer::default()];

        let again = reopened(&scenario, folder.path());
        prop_assert_eq!(&again.others, &scenario.others);
        let stages = |scenario: &Scenario| {
            Vec::from_iter(scenario.stages().map(|(at, settings)| ((at.as_secs_f64() * 1e3).round(), settings)))
        };
        prop_assert_eq!(stages(&again), stages(&scenario));
        prop_assert_eq!(&again.panes, &scenario.panes);
        for tick in (0..scenario.script.length().0 + 10).map(Tick) {
            prop_assert_eq!(again.script.input_at(tick), scenario.script.input_at(tick));
        }
        prop_assert_eq!((again.seed(), again.bots, again.phase, again.start), (seed, bots, phase, start));
    }
}

#[test]
fn a_pane_takes_a_list_with_no_quotes() {
    let texts = ["lanes=lerp,predict,sync_hz=5", "motion=car,ball,title=Slow, but even"];
    let panes = parse_panes(&texts, &NO_FILES).unwrap();
    let values = Vec::from_iter(panes.concat().iter().map(Change::to_string));
    assert_eq!(values, ["5", "lerp,predict", "car\nball", "Slow, but even"]);
}

#[test]
fn a_pane_s_own_motion_is_where_it_was_at_the_first_key() {
    let panes = parse_panes(&["motion=car", "motion=ball"], &NO_FILES).unwrap();
    let first_key = Tick(600);
    let mut recorder = Recorder::default();
    recorder.own.record(first_key, Arrows::UP.into(), Scenario::default().start);

    let saved = recorder.run_so_far(&Scenario { panes, ..Scenario::default() });
    let replayed_key = (0..).find(|&tick| saved.script.input_at(Tick(tick)).arrows == Arrows::UP);
    assert_eq!(saved.phase + replayed_key.unwrap() as i64, first_key.0 as i64);
}

#[test]
fn a_scenario_finds_its_files_after_a_move_and_from_any_system() {
    let folder = with_motions();
    let files = Files { source: &Folder(folder.path()), ..NO_FILES };
    let recorded = files.source.motion("logs/走 る.csv", &Default::default()).unwrap();
    let motion = Change::Motion(vec![recorded]);
    let mut scenario = Scenario { panes: vec![vec![motion.clone()]; 2], ..Scenario::default() };
    scenario.settings.apply(&motion);
    let saved = scenario.to_toml(folder.path());
    assert_eq!(saved.matches("=logs/走").count(), 2, "{saved}");

    let elsewhere = with_motions();
    let from_windows = saved.replace("logs/", r"logs\\");
    for text in [saved, from_windows] {
        let again =
            Scenario::from_toml(&text, &Files { source: &Folder(elsewhere.path()), ..NO_FILES })
                .unwrap();
        assert_eq!(again.input_files().filter(|path| path.starts_with(&elsewhere)).count(), 3);
    }
}

#[test]
fn what_an_earlier_release_wrote_wrongly_opens_or_names_its_line() {
    let open = |line: &str| Scenario::from_toml(&format!("version = 1\n{line}\n"), &NO_FILES);
    assert_eq!(open("title = +1").unwrap().settings.title, "+1");
    assert_eq!(open("title = 1.50").unwrap().settings.title, "1.50");
    assert_eq!(open(r#"pane = ["lanes=snap,lerp", "sync_hz=5"]"#).unwrap().panes.len(), 2);

    for line in ["title = 007", "caption = 1."] {
        assert_eq!(open(line).unwrap_err().line, 2);
    }
}

#[test]
fn a_guest_saves_the_server_s_built_in_motion_and_owns_up_to_one_from_a_file() {
    let folder = with_motions();
    let from_file = Setting::Motion
        .parse("./car", &Files { source: &Folder(folder.path()), ..NO_FILES })
        .unwrap();
    for (on_server, saved) in [
        (Change::Motion(Motion::BUILT_IN.to_vec()), Motion::BUILT_IN.to_vec()),
        (from_file, Vec::new()),
    ] {
        let mut hosted = settings("");
        hosted.apply(&on_server);
        let mut rig = Rig::new("link=4g", "none:2,shoot@nearest,right:0.5");
        rig.network.server_mut().set_world(hosted.world());

        let mut recorder = Recorder::default();
        rig.watch_until(4.0, |rig| {
            recorder.on_live_frame(&rig.players[0].client, &rig.players[0].settings, Some(0));
        });
        assert_eq!(recorder.left_out().server_motion, saved.is_empty());
        assert_eq!(recorder.run_so_far(&Scenario::default()).settings.motion, saved);
    }
}
