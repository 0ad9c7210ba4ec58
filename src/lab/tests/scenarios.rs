//! Scripts, scenario files and recordings.

use std::path::Path;
use std::time::Duration;

use glam::{Vec2, vec2};
use proptest::prelude::*;

use super::rig::settings;
use crate::client::Mode;
use crate::lab::scenario::{Scenario, Script, preset_scenarios};
use crate::lab::settings::Change;
use crate::lab::{PaneSet, Recorder, Simulation};
use crate::logs::{Files, Folder, LineError, NO_FILES, decode};
use crate::seeded;
use crate::world::Body;
use crate::world::{Action, Arrows, Input, Position, Tick};

/// Every key of format 1. This text must open unchanged in every later release.
const FORMAT_1: &str = r#"version = 1
seed = "18446744073709551615"
duration = 4.5
bots = 2
start = [200, 100.5]
trace = "trace.csv"
replay = "time"
preset = 4
mode = "buffered"
sync_hz = 10
buffer_ms = 150
latency = 20.5
jitter = 5
loss = 1
burst = 2
duplicate = 3
lanes = "lerp,predict"
lang = "ja"
hud = false
plots = false
trails = true
markers = true
clean = true
keys = "none:1, right:0.5, shove, down+left:0.25, reset"

[[change]]
at = 2
link = "4g"
mode = "adaptive"
buffer_ms = "auto"
"#;

fn parse(text: &str) -> Result<Scenario, LineError> {
    Scenario::from_toml(text, &Files { source: &Folder::current(), ..NO_FILES })
}

fn played(scenario: Scenario) -> Simulation {
    let mut simulation = Simulation::new(scenario, 60);
    simulation.run_to_end();
    simulation
}

fn final_position(simulation: &Simulation) -> Vec2 {
    simulation
        .truth(simulation.player().client.session().unwrap().id)
        .unwrap()
        .body
        .position
        .units()
}

#[test]
fn format_1_opens_whole_and_is_written_back_the_same_with_a_bom_and_crlf_too() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("trace.csv"), "time_s,rtt_ms\n0,10\n1,20\n").unwrap();
    let windows = decode(format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")).as_bytes());
    for text in [FORMAT_1, &windows] {
        let scenario =
            Scenario::from_toml(text, &Files { source: &Folder(folder.path()), ..NO_FILES })
                .unwrap();
        assert_eq!(scenario.to_toml(folder.path()), FORMAT_1);
    }
}

#[test]
fn a_scenario_with_rules_panes_shots_and_captions_is_written_back_the_same() {
    let text = "version = 1\nstill = 2\nfrom = 1\nphase = 0.5\nbots = 2\nmotion = ['car', 'ball']\nmovement = 'car'\ncollide = true\n\
        rewind = false\nreconcile = false\nguess = false\nvelocity = false\ntheme = 'light'\ntitle = '1.5'\npane = ['sync_hz=5,link=4g', 'mode=hermite']\n\
        keys = 'up:1,shoot,none:1,shoot@bot2,none:1,shoot@10/20'\n[[change]]\nat = 1\ncaption = \"青, and \\\"{delay}\\\"\"\n";
    let read = parse(text).unwrap();
    let saved = read.to_toml(Path::new(""));
    let again = parse(&saved).unwrap();
    assert!(again.stages().eq(read.stages()), "{saved}");
    assert_eq!(again.to_toml(Path::new("")), saved);
    assert_eq!(again.still, read.still);
    assert_eq!(again.from, Some(Duration::from_secs(1)));
    assert_eq!(again.phase, 30);
    assert_eq!(again.panes.len(), 2);
    assert_eq!(again.script.to_string().matches("shoot").count(), 3);
}

#[test]
fn a_bad_scenario_names_its_line_and_the_cause() {
    let cases = [
        ("mode = \"lerp\"", 1, "`version = 1`"),
        ("future = 1\nversion = 2", 2, "`version = 1`"),
        ("version = 1\n\nmode = \"fast\"", 3, "`fast` is not one of snap, "),
        ("version = 1\nlatancy = 5", 2, "`latancy` is not a setting"),
        ("version = 1\nloss = 101", 2, "from 0 to 100"),
        ("version = 1\nlatency = nan", 2, "not a number"),
        ("version = 1\nkeys = \"up:1,sideways:2\"", 2, "step 2"),
        ("version = 1\nstart = [0, 0]", 2, "not a place on the field"),
        ("version = 1\ntrace = \"missing.csv\"", 2, "cannot be read"),
        ("version = 1\nmode = lerp", 2, "must be quoted"),
        ("version = 1\nmode = 'lerp", 2, "literal string"),
        ("version = 1\nlink = “4g”", 2, "must be quoted"),
        ("version = 1\ntrace = \"C:\\Users\\ping.txt\"", 2, "unicode"),
        ("version = 1\ntrace = \"logs\\trace.csv\"", 2, "trace: logs\trace.csv: cannot be read"),
        ("version = 1\n[change]\nat = 1", 2, "double brackets"),
        ("version = 1\n[[change]]\nmode = \"snap\"", 2, "missing field `at`"),
        ("version = 1\n[[change]]\nat = 1\nkeys = \"up:1\"", 4, "go above the first"),
    ];
    for (text, line, cause) in cases {
        let error = parse(text).unwrap_err();
        assert_eq!(error.line, line, "{text:?}: {error}");
        assert!(error.cause.to_string().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_value_in_another_encoding_is_refused_at_its_line() {
    let cases: [(&[u8], usize); 6] = [
        // In cp1252, E9 is é.
        (b"version = 1\ncaption = \"caf\xe9\"", 2),
        (b"version = 1\n\ntrace = 'caf\xe9.csv'", 3),
        (b"version = 1\nmotion = [\n'car',\n'caf\xe9.csv',\n]", 2),
        // In Shift-JIS, 90 C2 is 青. 95 5C is 表, and its 5C is a backslash in UTF-8.
        (b"version = 1\n[[change]]\nat = 1\ncaption_ja = \"\x90\xc2\"", 4),
        (b"version = 1\ntitle_ja = \"\x95\x5c\x8e\xa6\"\nbots = 1", 2),
        (b"version = 1\ntitle_ja = \"\x95\x5c\"\nbots = 1", 2),
    ];
    for (bytes, line) in cases {
        let text = String::from_utf8_lossy(bytes);
        let error = parse(&text).unwrap_err();
        assert_eq!(error.line, line, "{text:?}: {error}");
        assert!(error.to_string().ends_with("save the file as UTF-8"), "{text:?}: {error}");
    }
}

#[test]
fn a_number_may_stand_in_quotes() {
    let scenario = parse("version = '1'\nbots = '2'\nlatency = '20.5'").unwrap();
    assert_eq!((scenario.bots, scenario.settings.latency), (2, 20.5));
}

#[test]
fn a_comment_in_another_encoding_is_harmless() {
    let text = "# \u{fffd}\nversion = 1 # \u{fffd}\nmotion = [ # \u{fffd}\n'car']";
    assert_eq!(parse(text).unwrap().settings, settings("motion=car plots=true"));
}

#[test]
fn changes_happen_on_time_unless_a_flag_overrules_them() {
    let text = "version = 1\nduration = 3\n[[change]]\nat = 2\nlink = \"4g\"\nmode = \"snap\"\n[[change]]\nat = 1\nmode = \"predict\"";
    let mut scenario = parse(text).unwrap();
    assert_eq!(
        *played(scenario.clone()).player().settings(),
        settings("link=4g mode=snap plots=true")
    );
    scenario.override_setting(Change::Mode(Mode::Adaptive));
    scenario.override_setting(Change::Latency(1.0));
    assert_eq!(
        *played(scenario).player().settings(),
        settings("link=4g mode=adaptive latency=1 plots=true")
    );
}

#[test]
fn a_recording_replays_what_followed_the_last_reset_on_a_slow_link() {
    let slow = settings("link=satellite");
    let changed = settings("link=satellite mode=predict");
    let keys = "none:2,right:1,reset,none:20,up:0.5,shove,none:1,left:0.25".parse().unwrap();
    let start = Body::at(Position::nearest(vec2(400.0, 300.0)));
    let changes = vec![(Duration::from_secs(24), Change::Mode(changed.mode))];
    let live =
        Scenario { script: keys, start, settings: slow.clone(), changes, ..Scenario::default() };
    let mut panes = PaneSet::new(live.clone(), 60);
    let mut recorder = Recorder::default();
    panes.go_to(Duration::from_secs(45), |panes| {
        panes.step(&[]);
        recorder.on_frame_in_memory(panes);
    });
    let saved = recorder.run_so_far(&live).to_toml(Path::new(""));
    let scenario = parse(&saved).unwrap();
    assert!(scenario.settings == slow && scenario.length() < Duration::from_secs(8), "{saved}");
    let simulation = played(scenario);
    assert_eq!(final_position(&simulation), vec2(440.0, 180.0));
    assert_eq!(simulation.player().settings(), &changed);
}

#[test]
fn each_preset_is_its_number_and_ends_where_it_began() {
    for (number, (name, scenario)) in (1..).zip(preset_scenarios().unwrap()) {
        assert!(name.starts_with(&format!("{number}-")) && scenario.settings.preset == number);
        assert_eq!(final_position(&played(scenario.clone())), scenario.start.position.units());
    }
}

#[test]
fn a_script_gives_each_tick_its_keys() {
    let script: Script = "None:0.05, down+left:0.001, shove, shove, right:0.049".parse().unwrap();
    let shove = |arrows| Input { arrows, action: Some(Action::Shove) };
    let expected = [
        Arrows::NONE.into(),
        Arrows::DOWN.with(Arrows::LEFT).into(),
        shove(Arrows::RIGHT),
        shove(Arrows::RIGHT),
        Input::default(),
    ];
    assert_eq!([2, 3, 4, 5, 6].map(|tick| script.input_at(Tick(tick))), expected);
    for broken in ["right", "right:-1", "right:inf", "jump:1", "shove:1", "up:1,,up:1", "none+up:1"]
    {
        assert!(broken.parse::<Script>().is_err(), "{broken}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_written_script_reads_back_tick_for_tick(
        text in "(((none|up|left|down\\+right|left\\+right):[0-2]\\.[0-9]{1,3}|shove|reset|shoot|shoot@bot2|shoot@nearest|shoot@[0-9]{1,2}\\.5/7),){0,30}",
    ) {
        let script: Script = text.parse().unwrap();
        let again: Script = script.to_string().parse().unwrap();
        prop_assert!((0..script.length().0 + 40).all(|tick| script.input_at(Tick(tick)) == again.input_at(Tick(tick))));
    }

    #[test]
    fn a_damaged_scenario_opens_or_names_one_of_its_lines(index in any::<prop::sample::Index>(), cut in 0..30usize, noise in "\\PC{0,6}") {
        let sound = FORMAT_1.replace("trace = \"trace.csv\"\n", "");
        let start = index.index(sound.len());
        let text = format!("{}{noise}{}", &sound[..start], &sound[(start + cut).min(sound.len())..]);
        if let Err(error) = parse(&text) {
            prop_assert!((1..=text.split('\n').count()).contains(&error.line));
        }
    }
}

#[test]
fn a_lesson_s_keys_are_read_or_refused_with_their_line() {
    let read = |toml: &str| Scenario::from_toml(&format!("version = 1\n{toml}"), &NO_FILES);
    let toml = "figure = 't'\ncontrol = 'loss'\nmoment = [{ from = 1, to = 2, speed = 0.5 }]";
    let lesson = read(toml).unwrap().lesson;
    assert_eq!(lesson.control.as_ref().unwrap().choices.len(), 9);
    // Half a second to reach the moment, two for it, and half a second after it.
    let watched = lesson.time_after(Duration::from_millis(500), Duration::from_secs(3));
    assert_eq!(watched, Duration::from_millis(2500));

    for (toml, expected) in [
        ("figure = 'speed'", "line 2: figure: `speed` is not one of sync_delay, "),
        ("control = 'colour'", "line 2: control: `colour` is not a setting"),
        ("control = 'title'", "line 2: control: a control needs at least two values"),
        ("control = 'loss'\nchoices = [5]", "line 3: choices: a control needs at least two"),
        (
            "control = 'loss'\nchoices = [5, 500]",
            "line 3: choices: `500` is not a number from 0 to 100",
        ),
        ("\n[[moment]]\nfrom = 2\nto = 1", "line 5: to: it must be later than `from`"),
        ("[[moment]]\nfrom = 1\nto = 2\nspeed = 0", "line 5: speed: `0` is not a number from 0.01"),
        ("[[moment]]\nat = 1", "line 3: unknown field `at`, expected one of `from`, `to`, "),
        ("[[moment]]\nfigure = 't'", "line 3: unknown field `figure`"),
    ] {
        let error = read(toml).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
