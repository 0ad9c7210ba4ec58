//! The commands that need no socket.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::support::lerplab;
use crate::{Report, Target, memory_mb};

/// Seconds taken, and the peak of memory in MB, without the pages of files, which vary.
fn run(arguments: &str) -> (f64, f64) {
    let start = Instant::now();
    let mut child = lerplab(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak_mb = 0.0;
    while child.try_wait().unwrap().is_none() {
        peak_mb = memory_mb(child.id(), "RssAnon").unwrap_or(0.0).max(peak_mb);
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success(), "{arguments}");
    (start.elapsed().as_secs_f64(), peak_mb)
}

/// The fastest of three runs, since a shared machine only ever adds time.
fn fastest_run(arguments: &str) -> (f64, f64) {
    let runs = (0..3).map(|_| run(arguments));
    runs.min_by(|(a, _), (b, _)| a.total_cmp(b)).unwrap()
}

pub fn sim(report: &mut Report) {
    let [(_, short_mb), (seconds, long_mb)] = [600, 36_000]
        .map(|duration| fastest_run(&format!("sim --bots 1 --link 4g --duration {duration}")));
    report.add("sim with one bot, times real time", 36_000.0 / seconds, Target::AtLeast(1000.0));
    report.add("  growth from 10 minutes to 10 hours, MB", long_mb - short_mb, Target::AtMost(0.5));
}

/// Eight players who keep running into each other, at a round trip of 300 ms. Each is charged its
/// whole client, with every mode and meter, and an eighth of the server.
pub fn rollback(report: &mut Report) {
    const PLAYERS: usize = 8;
    const FRAMES_PER_SNAPSHOT: usize = 3;
    const SNAPSHOTS: usize = 1000;

    let lap = "right:0.5,down:0.4,left:0.5,up:0.4,".repeat(40);
    let first =
        format!("version = 1\nmode = 'rollback'\nlatency = 150\ncollide = true\nkeys = '{lap}'");
    let others = Vec::from_iter(
        (1..PLAYERS).map(|late| format!("keys=none:{},{lap}none:1", late as f64 * 0.23)),
    );
    let mut run_frame = lerplab::frames_of(&first, &others).unwrap();
    for _ in 0..300 {
        run_frame();
    }

    // Only one of these frames has the snapshots, and so the replays.
    let mut totals = [Duration::ZERO; FRAMES_PER_SNAPSHOT];
    for _ in 0..SNAPSHOTS {
        for total in &mut totals {
            let start = Instant::now();
            run_frame();
            *total += start.elapsed();
        }
    }
    let ms = totals.map(|total| total.as_secs_f64() * 1000.0 / (SNAPSHOTS * PLAYERS) as f64);
    let mean = ms.iter().sum::<f64>() / FRAMES_PER_SNAPSHOT as f64;
    report.add("rollback among eight at 300 ms: µs a frame", mean * 1000.0, Target::AtMost(200.0));
    let longest = ms.into_iter().fold(0.0, f64::max);
    report.add("  a frame that replays", longest * 1000.0, Target::AtMost(200.0));
}

pub fn clips(report: &mut Report) {
    render(report, "--all-presets", 10.0);
}

/// Seven seconds in which both players move all the time, so that the views pan and zoom.
pub fn two_screens(report: &mut Report) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.gif");
    let first = "--keys none:1,right:1.5,up:1,left:3,down:1,right:1.5 --link article";
    let second = "--player keys=none:1,left:1.5,down:0.6,right:3,up:1.4,left:1.5";
    run(&format!("render {first} {second} --from 2 --to 9 --out {}", path.display()));
    let megabytes = path.metadata().unwrap().len() as f64 / 1e6;
    report.add("a two-screen GIF of 7 s, MB", megabytes, Target::AtMost(2.0));
}

pub fn lessons(report: &mut Report) {
    render(report, "--tour", 6.0);
}

/// `shortest` is the length of the shortest clip, in seconds.
fn render(report: &mut Report, flag: &str, shortest: f64) {
    let folder = tempfile::tempdir().unwrap();
    let (seconds, _) = run(&format!("render {flag} --out {}", folder.path().display()));
    let sizes = Vec::from_iter(
        folder.path().read_dir().unwrap().map(|entry| entry.unwrap().metadata().unwrap().len()),
    );
    report.add(
        &format!("render {flag}: mean seconds for a clip"),
        seconds / sizes.len() as f64,
        Target::AtMost(shortest),
    );
    report.add(
        "  the largest, MB",
        sizes.into_iter().max().unwrap() as f64 / 1e6,
        Target::AtMost(2.0),
    );
}

pub fn score(report: &mut Report) {
    let log = tempfile::NamedTempFile::new().unwrap();
    let path = log.path().display();
    let [short, long] = [360, 3600].map(|duration| {
        run(&format!(
            "sim --motion ball --link 4g --fps 144 --duration {duration} --frames {path}"
        ));
        fastest_run(&format!("score {path}")).0
    });
    report.add("score, an hour at 144 frames a second: seconds", long, Target::AtMost(5.0));
    report.add("  time over that of a tenth of it", long / short, Target::AtMost(12.0));
}

pub fn large_logs(report: &mut Report) {
    let folder = tempfile::tempdir().unwrap();
    let [small, large] = [150_000, 1_500_000].map(|probes| {
        let reply = |seq: u32| {
            format!(
                "64 bytes from 192.0.2.1: icmp_seq={} ttl=57 time={}.5 ms\n",
                seq % 65_536,
                20 + seq % 30
            )
        };
        let path = folder.path().join("ping.txt");
        std::fs::write(&path, String::from_iter((1..probes).map(reply))).unwrap();
        fastest_run(&format!("sim --duration 600 --fps 1 --trace {}", path.display()))
    });
    report.add("a 93 MB ping log: seconds to read", large.0, Target::None);
    report.add("  time over that of a tenth of it", large.0 / small.0, Target::AtMost(12.0));
    report.add("  memory over that of a tenth of it", large.1 / small.1, Target::AtMost(12.0));
}
