//! `score` and `--motion`, on files that the tests write.

use std::fs;

use serde_json::Value;

use crate::support::stdout_of;
use crate::{assert_fails, lerplab_in};

/// Twenty seconds of a loop in metres, `behind` seconds late.
fn motion(header: &str, behind: f64, row: impl Fn([f64; 3]) -> String) -> String {
    let rows = (0..2000).map(|index| {
        let time = f64::from(index) / 100.0;
        let angle = (time - behind) * 1.3;
        row([time, 3.0 * angle.cos(), 2.0 * (angle * 1.7).sin()]) + "\n"
    });
    format!("{header}\n{}", String::from_iter(rows))
}

fn plain([time, x, y]: [f64; 3]) -> String {
    format!("{time:.2},{x:.5},{y:.5}")
}

fn in_ms([time, x, y]: [f64; 3]) -> String {
    plain([time * 1000.0, x, y])
}

#[test]
fn two_files_in_any_dialect_give_the_delay_between_them() {
    let folder = tempfile::tempdir().unwrap();
    let german = |row| plain(row).replace(',', ";").replace('.', ",");
    fs::write(folder.path().join("true.csv"), motion("time_s,x,y", 0.0, plain)).unwrap();
    fs::write(folder.path().join("drawn.csv"), motion("My game\nTime_S;X;Y", 0.12, german))
        .unwrap();
    let run = |flags| {
        stdout_of(&mut lerplab_in(
            folder.path(),
            &format!("score drawn.csv --truth true.csv {flags}"),
        ))
    };

    let json: Value = serde_json::from_str(&run("--json --plot plot.png")).unwrap();
    let figure = |name: &str| json["entities"][0][name].as_f64().unwrap();
    assert!(
        (figure("delay_ms") - 120.0).abs() < 1.0
            && figure("path_error") < 0.01
            && figure("judder_pct") < 2.0,
        "{json}"
    );
    assert!(tiny_skia::Pixmap::load_png(folder.path().join("plot.png")).is_ok());
    assert!(run("").contains("clocks"));

    fs::write(folder.path().join("back.csv"), "time_s,x,y\n0,1,1\n2,1,2\n1,1,3\n").unwrap();
    assert_fails(&mut lerplab_in(folder.path(), "score back.csv --truth true.csv"), 2, "line 4");
    assert_fails(&mut lerplab_in(folder.path(), "sim --motion back.csv"), 2, "earlier than");
}

#[test]
fn score_on_a_frame_log_agrees_with_compare_on_the_same_motion() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| -> Value {
        serde_json::from_str(&stdout_of(&mut lerplab_in(
            folder.path(),
            &format!("{arguments} --json"),
        )))
        .unwrap()
    };
    let flags = "--motion ball --link 4g --duration 20";
    run(&format!("sim {flags} --bots 1 --mode buffered --frames frames.csv"));
    let (scored, compared) =
        (run("score frames.csv --entity motion1"), run(&format!("compare {flags}")));
    assert_eq!(compared["modes"][2]["mode"], "buffered");
    for name in ["delay_ms", "path_error", "judder_pct"] {
        let [a, b] =
            [&scored["entities"][0], &compared["modes"][2]].map(|row| row[name].as_f64().unwrap());
        assert!((a / b - 1.0).abs() < 0.01, "{name}: {a} {b}");
    }
}

#[test]
fn a_motion_is_scored_in_its_own_units() {
    let folder = tempfile::tempdir().unwrap();
    let [metres, centimetres] = [1.0, 100.0].map(|scale| {
        let text = motion("time_s,x,y", 0.0, |[time, x, y]| plain([time, x * scale, y * scale]));
        fs::write(folder.path().join("path.csv"), text).unwrap();
        let report = stdout_of(&mut lerplab_in(
            folder.path(),
            "sim --motion path.csv --sync-hz 5 --duration 15 --json",
        ));
        serde_json::from_str::<Value>(&report).unwrap()["entities"][0]["path_error"]
            .as_f64()
            .unwrap()
    });
    assert!((centimetres / metres - 100.0).abs() < 1.0, "{metres} {centimetres}");
}

#[test]
fn score_agrees_with_sim_on_a_bot_s_laps() {
    let folder = tempfile::tempdir().unwrap();
    let first_entity = |arguments: &str| -> Value {
        let report = stdout_of(&mut lerplab_in(folder.path(), &format!("{arguments} --json")));
        serde_json::from_str::<Value>(&report).unwrap()["entities"][0].clone()
    };
    for flags in [
        "--mode buffered --sync-hz 60",
        "--mode snap --sync-hz 2",
        "--mode lerp --link awful",
        "--mode extrapolate --sync-hz 2 --link awful",
        "--mode adaptive --send surprise --link satellite --fps 144",
    ] {
        let simulated = first_entity(&format!("sim --bots 1 --duration 40 --frames f.csv {flags}"));
        let scored = first_entity("score f.csv");
        for name in ["delay_ms", "judder_pct"] {
            let [a, b] = [&scored, &simulated].map(|row| row[name].as_f64().unwrap());
            assert!((a - b).abs() < 0.5 + b * 0.02, "{flags}: {name}: {a} {b}");
        }
    }
}

#[test]
fn a_respawn_in_a_motion_is_a_teleport_and_no_judder() {
    let folder = tempfile::tempdir().unwrap();
    let judder_pct = |respawn_distance: f64| {
        let text = motion("time_s,x,y", 0.0, |[time, x, y]| {
            plain([time, x + (time / 4.0).floor() % 2.0 * respawn_distance, y])
        });
        fs::write(folder.path().join("path.csv"), text).unwrap();
        let arguments = "sim --motion path.csv --mode lerp --duration 19 --json";
        let report = stdout_of(&mut lerplab_in(folder.path(), arguments));
        let report: Value = serde_json::from_str(&report).unwrap();
        report["entities"][0]["judder_pct"].as_f64().unwrap()
    };
    for distance in [10.0, 10_000.0] {
        assert!(judder_pct(distance) < judder_pct(0.0) + 1.0, "{distance}");
    }
}

#[test]
fn a_log_in_milliseconds_gets_no_figure_until_its_unit_is_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("true.csv"), motion("t,px,py", 0.0, in_ms)).unwrap();
    fs::write(folder.path().join("drawn.csv"), motion("t,px,py", 0.12, in_ms)).unwrap();

    for command in ["score drawn.csv --truth true.csv", "compare --motion true.csv --duration 9"] {
        let with = |flags: &str| lerplab_in(folder.path(), &format!("{command} {flags}"));
        assert_fails(&mut with(""), 2, "x=px,y=py");
        assert_fails(&mut with("--columns x=px,y=py"), 2, "--time-unit ms");
        let report = stdout_of(&mut with("--columns x=px,y=py --time-unit ms"));
        assert!(report.contains("120.0 ms") || report.contains("adaptive"), "{report}");
    }
}

#[test]
fn a_unit_of_time_applies_only_to_the_file_that_needs_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("true.csv"), motion("t,x,y", 0.0, plain)).unwrap();
    fs::write(folder.path().join("drawn.csv"), motion("t,x,y", 0.12, in_ms)).unwrap();
    let arguments = "score drawn.csv --truth true.csv --time-unit ms";
    assert!(stdout_of(&mut lerplab_in(folder.path(), arguments)).contains("120.0 ms"));
}

#[test]
fn a_given_unit_of_time_is_believed_at_any_rate() {
    let folder = tempfile::tempdir().unwrap();
    let rows = (0..120_000).map(|index| {
        let time = f64::from(index) / 20_000.0;
        let place = |time: f64| format!("{:.9},{:.9}", time.cos(), (time * 1.7).sin());
        format!("{time},{},{}\n", place(time), place(time - 0.12))
    });
    let header = "time,server_x,server_y,client_x,client_y\n";
    fs::write(folder.path().join("log.csv"), header.to_owned() + &String::from_iter(rows)).unwrap();

    assert_fails(&mut lerplab_in(folder.path(), "score log.csv"), 2, "--time-unit");
    let report = stdout_of(&mut lerplab_in(folder.path(), "score log.csv --time-unit s"));
    assert!(report.contains("120.0 ms"), "{report}");
}

#[test]
fn a_server_s_log_that_never_moves_or_has_another_unit_is_the_file_that_is_blamed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("client.csv"), motion("t,x,y", 0.12, plain)).unwrap();
    let zeros = motion("t,x,y", 0.0, |[time, ..]| plain([time, 0.0, 0.0]));
    for (text, cause) in [(zeros, "never changes"), (motion("t,x,y", 0.0, in_ms), "--time-unit")] {
        fs::write(folder.path().join("server.csv"), text).unwrap();
        let mut score = lerplab_in(folder.path(), "score client.csv --truth server.csv");
        assert_fails(&mut score, 2, "server.csv: ");
        assert_fails(&mut score, 2, cause);
    }
}

#[test]
fn an_entity_out_of_view_is_absent_and_a_stray_has_its_distance_and_time() {
    let folder = tempfile::tempdir().unwrap();
    let truth = motion("time_s,x,y,z", 0.0, |row| plain(row) + ",0");
    let drawn = motion("time_s,x,y,z", 0.12, |row @ [time, ..]| match time {
        8.0..10.0 => format!("{time},,,"),
        _ => format!("{},{}", plain(row), 0.64 * (-(time - 15.0).powi(2) * 9.0).exp()),
    });
    fs::write(folder.path().join("true.csv"), truth).unwrap();
    fs::write(folder.path().join("drawn.csv"), drawn).unwrap();
    let report =
        stdout_of(&mut lerplab_in(folder.path(), "score drawn.csv --truth true.csv --json"));
    let entity = &serde_json::from_str::<Value>(&report).unwrap()["entities"][0];

    assert!(report.contains("For 2.0 s it is absent") && !report.contains("stall"), "{report}");
    assert!((entity["off_path"].as_f64().unwrap() - 0.64).abs() < 0.001, "{report}");
    assert_eq!(entity["off_path_time_s"], 15.0);
}
