use std::fs;
use std::net::UdpSocket;

use crate::support::{lerplab, stdout_of};
use crate::{assert_fails, files_in, lerplab_in};

#[test]
fn a_bad_flag_or_file_gets_one_line_and_status_2_and_harms_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (trace, bad) = ("time_s,rtt_ms\n0,10\n", "version = 1\nmode = 'fast'\n");
    fs::write(folder.path().join("trace.csv"), trace).unwrap();
    fs::write(folder.path().join("bad.toml"), bad).unwrap();
    fs::File::create(folder.path().join("vast.csv")).unwrap().set_len(100_000_001).unwrap();
    let cases = [
        ("sim --sync-hz 0", "from 1 to 60"),
        ("sim --latency -5", "from 0 to 2000"),
        ("sim --input-delay 1001", "from 0 to 1000"),
        ("sim --loss NaN", "--loss"),
        ("sim --duration 0", "--duration"),
        ("--preset 7", "from 1 to 6"),
        ("--mode fast", "not one of snap"),
        ("sim --latancy 5", "--latency"),
        ("sim --keys up:1,sideways:2 --frames trace.csv", "step 2"),
        ("sim --trace missing.csv", "missing.csv"),
        ("sim --trace trace.csv --frames trace.csv", "would be overwritten"),
        ("sim --frames nowhere/frames.csv", "cannot be written"),
        ("tune --trace vast.csv", "over 100 MB"),
        ("tune --trace bad.toml", "line 1"),
        ("sim --frames bad.toml", "would be overwritten"),
        ("sim --frames trace.csv", "would be overwritten"),
        ("tune --plot nowhere/plot.png", "no folder"),
        ("render --out a.png --pane sync_hz=5", "--pane"),
        ("render --out a.png --pane sync_hz=5 --pane speed=2", "speed"),
        ("sim --screen 2", "needs player 2"),
        ("--screen 2", "needs player 2"),
        ("render --out a.png --screen all", "needs player 2"),
        ("tour --screen 3 --player mode=snap", "needs player 3"),
        (
            "sim --player keys=none --player keys=none --player keys=none --player keys=none",
            "at most 4",
        ),
        ("sim --player keys=up", "--player: in `keys=up`"),
        ("render --out a.gif --from 2 --to 1", "--from"),
        ("play bad.toml", "bad.toml: line 2"),
        ("play", "<SCENARIO>"),
        ("render --out clip.avi", ".gif or .png or .mp4"),
        ("render --out clip.gif --fps 60", "hundredths"),
        ("render --out nowhere/clip.gif", "cannot be written"),
        ("--role client --server localhost", "HOST:PORT"),
        ("--role client --bots 1", "belong to the server"),
        ("--role server --latency 50", "belong to each client"),
        ("--role server --max-clients 257", "from 1 to 256"),
    ];
    for (arguments, cause) in cases {
        assert_fails(&mut lerplab_in(folder.path(), arguments), 2, cause);
    }
    assert_eq!(files_in(folder.path()), ["bad.toml", "trace.csv", "vast.csv"]);
    assert_eq!(fs::read_to_string(folder.path().join("trace.csv")).unwrap(), trace);
}

#[test]
fn an_output_replaces_an_earlier_output_and_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    for (command, name) in [
        ("sim --frames", "a.csv"),
        ("render --out", "a.gif"),
        ("render --out", "a.png"),
        ("render --out", "a.mp4"),
    ] {
        let mut run = lerplab_in(folder.path(), &format!("{command} {name} --duration 0.1"));
        stdout_of(&mut run);
        stdout_of(&mut run);
        fs::write(folder.path().join(name), "my notes").unwrap();
        assert_fails(&mut run, 2, "would be overwritten");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"my notes");
    }
}

#[test]
fn a_port_in_use_or_a_host_that_cannot_resolve_gets_one_line_and_status_1() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    assert_fails(&mut lerplab(&format!("--role server --bind {address}")), 1, "in use");
    assert_fails(&mut lerplab(&format!("--bind {address}")), 1, "not by a lerplab server");
    assert_fails(
        &mut lerplab(&format!("load --server {address} --clients 1")),
        1,
        "did not answer",
    );
    // An empty label is refused by the resolver itself, so no query leaves the machine.
    assert_fails(&mut lerplab("--role client --server no..host:17777"), 1, "cannot resolve");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_a_window_gets_one_line_and_leaves_an_old_log_alone() {
    let folder = tempfile::tempdir().unwrap();
    let old = "time_s,entity,server_x,server_y,client_x,client_y,local_x,local_y\n";
    fs::write(folder.path().join("frames.csv"), old).unwrap();
    for arguments in
        ["--bind 127.0.0.1:0 --frames frames.csv", "--role server --bind 127.0.0.1:0 --window"]
    {
        assert_fails(&mut lerplab_in(folder.path(), arguments), 1, "no display");
    }
    assert_eq!(fs::read_to_string(folder.path().join("frames.csv")).unwrap(), old);
}

#[test]
fn every_help_has_an_example() {
    for command in ["", "tour", "sim", "compare", "play", "render", "tune", "score", "load"] {
        let help = stdout_of(&mut lerplab(&format!("{command} --help")));
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, example)| example.contains(&format!("lerplab {command}")))
        );
    }
}

#[test]
fn a_file_that_is_no_scenario_or_has_impossible_times_is_refused_with_what_to_mend() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let reply = "64 bytes from host: icmp_seq=1 ttl=57 time=21.0 ms\n";
    write("ping.txt", reply);
    write("long.txt", &reply.repeat(200_000));
    write("late.toml", "version = 1\nfrom = 50\nduration = 2");
    fs::create_dir(folder.path().join("lessons")).unwrap();
    write("lessons/slow.toml", "version = 1\nfrom = 900000\nduration = 900010");

    for (arguments, cause) in [
        ("tune ping.txt", "with --trace, and a table of positions with --motion"),
        ("tune long.txt", "at most 8 MB"),
        ("render late.toml --out clip.gif", "the scenario's `from` and `duration`"),
        ("tour lessons", "slow: a lesson's `from` is at most 600 s"),
    ] {
        assert_fails(&mut lerplab_in(folder.path(), arguments), 2, cause);
    }
}
