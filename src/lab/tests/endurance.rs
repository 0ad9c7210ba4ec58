//! Long runs with joins, leaves and outages.

use super::rig::*;
use crate::client::Mode;

const ROUND_SECONDS: u32 = 120;
const GUESTS: usize = 3;

/// Returns the first player's mean delay in each round.
fn play_rounds(rig: &mut Rig, rounds: std::ops::Range<u32>) -> Vec<f64> {
    let play = |round: u32| {
        let start = f64::from(round * ROUND_SECONDS);
        let guest = 1 + round as usize % GUESTS;
        rig.run_until(start + 10.0);
        rig.kill(guest);
        // Every other guest is back before the server has missed it.
        rig.run_until(start + if round.is_multiple_of(2) { 12.0 } else { 25.0 });
        rig.restart(guest);

        // Every fifth outage outlasts the time-out.
        rig.run_until(start + 30.0);
        rig.players[0].settings = settings("loss=100");
        rig.run_until(start + if round % 5 == 4 { 42.0 } else { 34.0 });
        rig.players[0].settings = settings("latency=40 jitter=10");

        rig.run_until(start + 60.0);
        let seen =
            rig.watch_until(start + f64::from(ROUND_SECONDS), |rig| rig.behind_ms(Mode::Adaptive));
        assert_eq!(rig.network.server().client_count(), 1 + GUESTS);
        assert_eq!(rig.others_seen(), GUESTS + 2);
        assert!(rig.session().own.predict.prediction.pending().len() < 20);
        seen.iter().sum::<f64>() / seen.len() as f64
    };
    rounds.map(play).collect()
}

fn assert_level(rounds: u32, mut after_each_half: impl FnMut()) {
    let keys = "right:1.5,down:0.5,none:1,left:1.5,up:0.5,shove,none:0.5,reset,none:0.5,"
        .repeat(20 * rounds as usize);
    let mut rig = Rig::new("latency=40 jitter=10", &keys);
    for _ in 0..GUESTS {
        rig.add_player("link=4g", &keys, None);
    }
    let mut delays = play_rounds(&mut rig, 0..rounds / 2);
    after_each_half();
    delays.extend(play_rounds(&mut rig, rounds / 2..rounds));
    after_each_half();
    assert!(delays.iter().all(|delay| (delay - delays[0]).abs() < 5.0), "{delays:?}");
}

#[test]
fn twenty_minutes_end_with_level_delay_and_no_leftovers() {
    assert_level(10, || {});
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes minutes, and must run alone to measure memory"]
fn a_day_ends_with_level_delay_and_memory() {
    let mut resident_kb: Vec<u64> = Vec::new();
    assert_level(720, || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS:")).unwrap();
        resident_kb.push(line.split_whitespace().nth(1).unwrap().parse().unwrap());
    });
    println!("resident after 12 and 24 hours: {resident_kb:?} kB");
    assert!(resident_kb[1] < resident_kb[0] + 512);
}
