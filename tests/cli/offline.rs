use std::fs;

use serde_json::Value;

use crate::lerplab_in;
use crate::support::{lerplab, stdout_of};

#[test]
fn sim_gives_the_same_bytes_for_the_same_flags_and_others_for_another_seed() {
    let folder = tempfile::tempdir().unwrap();
    let run = |seed| {
        let arguments = format!(
            "sim --link awful --bots 2 --keys none:3,right:1,shove --seed {seed} --frames frames.csv"
        );
        (
            stdout_of(&mut lerplab_in(folder.path(), &arguments)),
            fs::read_to_string(folder.path().join("frames.csv")).unwrap(),
        )
    };
    assert!(run(5) == run(5) && run(5).1 != run(6).1);
}

#[test]
fn the_frame_log_has_its_columns_and_a_row_for_each_entity() {
    let folder = tempfile::tempdir().unwrap();
    stdout_of(&mut lerplab_in(
        folder.path(),
        "sim --mode snap --bots 1 --keys none:1,right:0.5 --frames frames.csv",
    ));
    let log = fs::read_to_string(folder.path().join("frames.csv")).unwrap();
    assert!(log.starts_with("time_s,entity,server_x,server_y,client_x,client_y,local_x,local_y,server_heading,client_heading,local_heading,server_time_s\n"));
    assert!(log.contains("\n2.000000,me,600.0000,270.0000,600.0000,270.0000,600.0000,270.0000,0.0000,0.0000,0.0000,2.000000\n2.000000,bot1,710.0000,140.0000,710.0000,140.0000,,,0.0000,0.0000,,2.000000\n"));
    assert!(log.lines().last().unwrap().starts_with("2.483333,"));
}

#[test]
fn the_screen_chooses_whose_figures_and_whose_log_sim_gives() {
    let folder = tempfile::tempdir().unwrap();
    let run = |screen| {
        let player = "keys=none:1,left:1,latency=150,start=700,100";
        let arguments = format!("sim --player {player} --json --frames frames.csv{screen}");
        let json = stdout_of(&mut lerplab_in(folder.path(), &arguments));
        let log = fs::read_to_string(folder.path().join("frames.csv")).unwrap();
        (serde_json::from_str::<Value>(&json).unwrap(), log)
    };
    let (first, log) = run("");
    assert!(
        first["round_trip_ms"].as_f64() < Some(1.0) && first["entities"][0]["entity"] == "player2"
    );
    assert!(log.contains(",player2,460.0000,100.0000,460.0000,100.0000,,"));

    let (second, log) = run(" --screen 2");
    assert!(second["round_trip_ms"].as_f64() > Some(299.0));
    assert!(log.contains(",me,460.0000,100.0000,") && log.contains(",player1,480.0000,270.0000,"));
}

#[test]
fn compare_lists_every_mode_and_agrees_with_sim() {
    let json: Value =
        serde_json::from_str(&stdout_of(&mut lerplab("compare --link 4g --json"))).unwrap();
    let table = stdout_of(&mut lerplab("compare --link 4g"));
    let modes = json["modes"].as_array().unwrap();
    assert_eq!(modes.len(), 8);
    for mode in modes {
        let (name, figure) =
            (mode["mode"].as_str().unwrap(), |name: &str| mode[name].as_f64().unwrap());
        let summary = stdout_of(&mut lerplab(&format!("sim --link 4g --bots 1 --mode {name}")));
        assert!(
            summary.contains(&format!("delay {:.1} ms", figure("delay_ms"))),
            "{mode} {summary}"
        );
        assert!(figure("input_lag_ms") > 0.0 && figure("overshoot") >= 0.0 && table.contains(name));
    }
}

#[test]
fn sim_and_compare_say_what_sending_on_surprise_costs() {
    let json = |arguments: &str| -> Value {
        serde_json::from_str(&stdout_of(&mut lerplab(&format!("{arguments} --json")))).unwrap()
    };
    let steady = json("sim --bots 1 --mode adaptive --duration 20 --loss 10");
    let surprise = json("sim --bots 1 --mode adaptive --duration 20 --loss 10 --send surprise");
    let figure = |report: &Value, name: &str| report[name].as_f64().unwrap();
    assert!((figure(&steady, "packets_per_second") - 20.0).abs() < 0.1, "{steady}");
    assert!((10.0..15.0).contains(&figure(&surprise, "packets_per_second")), "{surprise}");
    assert!(figure(&surprise, "bytes_per_second") < figure(&steady, "bytes_per_second"));

    let arguments = "compare --duration 20 --send surprise";
    let bytes = format!("{:.0} B/s", figure(&json(arguments), "bytes_per_second"));
    let table = stdout_of(&mut lerplab(arguments));
    let row = table.lines().find(|line| line.starts_with("adaptive")).unwrap();
    let (_, after_delay) = row.split_once(" ms").unwrap();
    assert!(after_delay.trim_start().starts_with(&bytes), "{bytes} in {table}");
    assert!(table.contains("With --send steady it sends"), "{table}");
}

#[test]
fn sim_scores_the_model_of_mirror_s_rule_on_steady_snapshots_only() {
    let summary = stdout_of(&mut lerplab("sim --motion car --duration 10 --latency 30 --mirror"));
    let (_, model) = summary.split_once("A model of Mirror's rule").unwrap();
    assert!(model.contains("delay 116."), "{summary}");

    let refusal = lerplab("sim --motion car --mirror --send surprise").output().unwrap();
    assert_eq!(refusal.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("needs steady snapshots"));
}

#[test]
fn tune_reads_a_ping_log_and_prints_a_command_that_confirms_its_advice() {
    let folder = tempfile::tempdir().unwrap();
    let reply = |seq| {
        format!("64 bytes from 192.0.2.1: icmp_seq={seq} ttl=57 time={} ms\n", 20 + seq % 2 * 60)
    };
    fs::write(
        folder.path().join("ping.txt"),
        String::from_iter((1..=41).filter(|&seq| seq != 7).map(reply)),
    )
    .unwrap();
    let run = |arguments: &str| stdout_of(&mut lerplab_in(folder.path(), arguments));

    let json: Value =
        serde_json::from_str(&run("tune --trace ping.txt --json --plot plot.png")).unwrap();
    let trace = &json["trace"];
    assert_eq!(
        [&trace["replies"], &trace["lost"], &trace["mean_rtt_ms"]].map(Value::as_f64),
        [40.0, 1.0, 50.0].map(Some)
    );
    let stalled = json["recommended"]["stalled_pct"].as_f64().unwrap();
    let check = run(json["check_command"].as_str().unwrap().trim_start_matches("lerplab "));
    assert!(stalled <= 1.0 && check.contains(&format!("stalled {stalled:.2} %")), "{json} {check}");
    assert!(tiny_skia::Pixmap::load_png(folder.path().join("plot.png")).is_ok());

    let report = run("tune --trace ping.txt");
    let recommended = format!("--buffer-ms {}", json["recommended"]["buffer_ms"]);
    assert!(
        [&*recommended, "too coarse", "too short", "half the round trip"]
            .iter()
            .all(|words| report.contains(words)),
        "{report}"
    );
    assert!(run("tune --loss 60 --burst 200").contains("No buffer is enough"));
}

#[test]
fn sim_reports_shots_and_the_parts_of_input_lag() {
    for (flags, hits) in [("", 2), ("--no-rewind", 0)] {
        let keys = "none:3,shoot,right:0.5,none:0.2,shoot";
        let report = stdout_of(&mut lerplab(&format!(
            "sim --json --bots 1 --mode buffered --latency 80 --keys {keys} {flags}"
        )));
        let json: Value = serde_json::from_str(&report).unwrap();
        assert!(json["shots"] == 2 && json["hits"] == hits, "{json}");
        let part = |name: &str| json["input_lag_parts_ms"][name].as_f64().unwrap();
        let names = json["input_lag_parts_ms"].as_object().unwrap().keys();
        assert!(
            (names.map(|name| part(name)).sum::<f64>() - json["input_lag_ms"].as_f64().unwrap())
                .abs()
                < 0.01
        );
        assert!(
            (part("way_up") - 80.0).abs() < 1.0 && (part("way_down") - 80.0).abs() < 1.0,
            "{json}"
        );
    }
}

#[test]
fn a_report_names_what_ran_and_tune_follows_a_change_of_link() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.toml"), "version = 1\n[[change]]\nat = 2\njitter = 90\n")
        .unwrap();
    let run = |arguments: &str| stdout_of(&mut lerplab_in(folder.path(), arguments));
    for command in ["sim", "compare", "tune"] {
        assert!(
            run(&format!("{command} run.toml --duration 10"))
                .contains("from 2 s: 20 Hz, jitter ±90 ms")
        );
    }
    let json: Value = serde_json::from_str(&run("tune run.toml --duration 10 --json")).unwrap();
    assert!(json["check_command"].as_str().unwrap().starts_with("lerplab sim ."), "{json}");
    let check = run(&format!(
        "{} --json",
        json["check_command"].as_str().unwrap().trim_start_matches("lerplab ")
    ));
    let check: Value = serde_json::from_str(&check).unwrap();
    for name in ["delay_ms", "wobble_pct", "off_path", "stalled_pct"] {
        assert_eq!(json["recommended"][name], check["entities"][0][name]);
    }
    assert!(json["recommended"]["buffer_ms"].as_u64().unwrap() > 80);

    let notes = lerplab("compare --sync-hz 25 --duration 1").output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&notes).contains("33 and 50 ms apart"));
}

#[test]
fn a_flag_replaces_a_trace_that_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.toml"), "version = 1\nduration = 2\ntrace = 'gone.csv'\n")
        .unwrap();
    crate::assert_fails(&mut lerplab_in(folder.path(), "sim run.toml"), 2, "gone.csv");
    assert!(
        stdout_of(&mut lerplab_in(folder.path(), "sim run.toml --link 4g"))
            .contains("latency 45 ms")
    );
}

#[test]
#[cfg(unix)]
fn a_stopped_log_ends_on_a_whole_row() {
    use crate::support::{Process, wait_for};
    let folder = tempfile::tempdir().unwrap();
    let log = || fs::read_to_string(folder.path().join("frames.csv")).unwrap_or_default();
    let mut sim =
        Process::start(&mut lerplab_in(folder.path(), "sim --duration 50000 --frames frames.csv"));
    wait_for("some rows", || (log().len() > 50_000).then_some(()));
    assert_eq!(sim.interrupt(), Some(1));
    assert!(log().ends_with('\n') && log().lines().all(|row| row.split(',').count() == 12));
}

#[test]
fn what_a_run_ignores_or_cannot_do_gets_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let notes_of = |command: &str, toml: &str| {
        fs::write(folder.path().join("run.toml"), format!("version = 1\n{toml}")).unwrap();
        let output = lerplab_in(folder.path(), &format!("{command} run.toml")).output().unwrap();
        assert!(output.status.success(), "{command}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    for command in ["sim", "compare", "tune"] {
        let notes = notes_of(command, "duration = 5\npane = ['sync_hz=5', 'sync_hz=20']");
        assert!(notes.contains("panes"), "{notes}");
    }
    let notes = notes_of("sim --json", "bots = 1\nkeys = 'none:2,shoot@bot9'");
    assert!(notes.contains("bot9") && notes.contains("\"hits\": 0"), "{notes}");
    let notes = notes_of("render --out a.png", "duration = 1\ncaption = 'It is {nope}'");
    assert!(notes.contains("{nope} in a caption is no figure"), "{notes}");
}

#[test]
fn a_shot_misses_a_motion_that_appears_after_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("still.csv"), "time_s,x,y\n0,100,100\n60,101,100\n").unwrap();
    for (seconds, hits) in [(4.9, 0), (6.0, 1)] {
        let toml = format!(
            "version = 1\nlatency = 150\nkeys = 'none:{seconds},shoot@100/100'\n\
             [[change]]\nat = 5\nmotion = 'still.csv'"
        );
        fs::write(folder.path().join("run.toml"), toml).unwrap();
        let report = stdout_of(&mut lerplab_in(folder.path(), "sim run.toml --json"));
        assert!(report.contains(&format!("\"hits\": {hits}")), "{seconds}: {report}");
    }
}

#[test]
fn tune_keeps_the_sync_rate_that_it_names_whatever_a_saved_run_changes_it_to() {
    let folder = tempfile::tempdir().unwrap();
    let sweep_of = |changes: &str| {
        let toml = format!("version = 1\nlink = 'wifi'\n{changes}");
        fs::write(folder.path().join("run.toml"), toml).unwrap();
        let report = stdout_of(&mut lerplab_in(folder.path(), "tune run.toml --duration 8 --json"));
        serde_json::from_str::<Value>(&report).unwrap()["sweep"].clone()
    };
    assert_eq!(sweep_of("[[change]]\nat = 2\npreset = 5"), sweep_of(""));
}
