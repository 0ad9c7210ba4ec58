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
    assert!(log.starts_with("time_s,entity,server_x,server_y,client_x,client_y,local_x,local_y\n"));
    assert!(log.contains("\n2.000000,me,600.0000,270.0000,600.0000,270.0000,600.0000,270.0000\n2.000000,bot1,710.0000,140.0000,710.0000,140.0000,,\n"));
    assert!(log.lines().last().unwrap().starts_with("2.483333,"));
}

#[test]
fn compare_lists_every_mode_and_agrees_with_sim() {
    let json: Value =
        serde_json::from_str(&stdout_of(&mut lerplab("compare --link 4g --json"))).unwrap();
    let table = stdout_of(&mut lerplab("compare --link 4g"));
    let modes = json["modes"].as_array().unwrap();
    assert_eq!(modes.len(), 7);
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
