//! Faults of time: slow frames, outages, old servers and clocks that disagree.

use super::rig::*;
use crate::client::{ConnectionStatus, Mode};
use crate::measure::PacketStatus;
use crate::smoothing::Seconds;
use crate::world::Tick;

const STOP_AND_GO: &str = "right:0.5,none:1,left:0.5,none:1,";

fn assert_smooth_for_a_second(rig: &mut Rig) {
    let end = rig.network.now.as_secs_f64() + 1.0;
    let seen = rig.watch_until(end, |rig| BUFFERING.map(|mode| rig.bot(BOT1, mode)));
    for (index, mode) in BUFFERING.into_iter().enumerate() {
        let error = rig.unevenness(&Vec::from_iter(seen.iter().map(|frame| frame[index])));
        assert!(error < 0.03, "{mode} is off by {error}");
    }
}

#[test]
fn slow_frames_cause_no_flood_and_leave_no_trace() {
    for slow_until in [6.0, 12.0] {
        let mut rig = Rig::new("latency=30", &STOP_AND_GO.repeat(4));
        rig.run_until(5.0);
        let sent = |rig: &Rig| rig.players[0].meters.link.bytes_up.whole_run.count;
        let before = sent(&rig);
        rig.fps = 1;
        let frames = rig.watch_until(slow_until, |_| ()).len() as u64;
        assert_eq!(sent(&rig) - before, frames);
        rig.fps = 60;
        rig.run_until(slow_until + 2.0);
        assert_smooth_for_a_second(&mut rig);
        rig.run_until(16.0);
        assert_eq!(rig.green(), rig.red());
    }
}

#[test]
fn after_four_silent_seconds_there_is_one_jump_and_then_all_is_as_before() {
    let dropped = trace(|time| if (10.0..14.0).contains(&time) { None } else { Some(60.0) });
    for outage in [held_up(10.0), dropped] {
        let keys = "none:8,right:0.5,none:1,left:1.5,right:2,left:1.5,none:2.5,right:0.5";
        let mut rig = Rig::on_trace("", keys, Some(outage));
        rig.run_until(9.4);
        let usual = BUFFERING.map(|mode| (rig.behind_ms(mode), rig.input_lag_ms(mode)));
        let id = rig.session().id;

        let seen = rig.watch_until(17.0, |rig| BUFFERING.map(|mode| rig.bot(BOT1, mode)));
        for index in 0..BUFFERING.len() {
            let jumps = seen
                .array_windows()
                .filter(|[before, after]| before[index].distance(after[index]) > 12.0);
            assert!(jumps.count() <= 1);
        }
        assert_smooth_for_a_second(&mut rig);
        for (mode, (behind, lag)) in BUFFERING.into_iter().zip(usual) {
            assert!(
                (rig.behind_ms(mode) - behind).abs() < 15.0,
                "{mode}: {behind} then {}",
                rig.behind_ms(mode)
            );
            assert_eq!(rig.players[0].meters.input_lag[mode].ms.whole_run.count, 3);
            assert!(
                rig.input_lag_ms(mode) < lag + 20.0,
                "{mode}: {lag} then {}",
                rig.input_lag_ms(mode)
            );
        }
        assert_eq!(rig.session().id, id);
    }
}

#[test]
fn a_window_blocked_for_longer_than_the_time_out_stays_joined() {
    for seconds in [6.0, 30.0] {
        let mut rig = Rig::new("latency=30 loss=5", "");
        rig.run_until(3.0);
        let id = rig.session().id;
        rig.players[0].is_blocked = true;
        rig.run_until(3.0 + seconds);
        rig.players[0].is_blocked = false;
        rig.run_until(4.0 + seconds);
        assert_eq!(rig.session().id, id);
        assert_eq!(rig.players[0].client.status(), ConnectionStatus::Connected);
    }
}

#[test]
fn an_old_server_moves_exactly_like_a_new_one() {
    let motion = |first_tick: u64| {
        // Both bots and the snapshots are in the same phase again after this many ticks.
        const CYCLE: u64 = 380 * 167 * 3;
        let mut rig = Rig::empty(Tick(first_tick / CYCLE * CYCLE));
        rig.add_player("latency=40 jitter=20 loss=5", &STOP_AND_GO.repeat(3), None);
        rig.run_until(1.0);
        rig.watch_until(10.0, |rig| Mode::ALL.map(|mode| [rig.blue(mode), rig.bot(BOT1, mode)]))
    };
    let new = motion(0);
    assert_eq!(motion(30 * 86_400 * 60), new);
    assert_eq!(motion(1 << 33), new);
}

#[test]
fn a_tick_count_passing_32_bits_disturbs_nothing() {
    let mut rig = Rig::empty(Tick((1 << 32) - 270));
    rig.add_player("latency=30", "", None);
    rig.run_until(4.0);
    assert_smooth_for_a_second(&mut rig);
}

#[test]
fn a_clock_that_runs_fast_or_slow_for_an_hour_leaves_delay_and_lag_level() {
    for clock_rate in [0.999, 1.001] {
        let mut rig = Rig::new("latency=30", &STOP_AND_GO.repeat(1210));
        rig.players[0].clock_rate = clock_rate;
        let mut levels_around = |seconds: f64| {
            rig.run_until(seconds);
            let seen = rig.watch_until(seconds + 50.0, |rig| {
                BUFFERING.map(|mode| [rig.behind_ms(mode), rig.input_lag_ms(mode)]).concat()
            });
            Vec::from_iter((0..4).map(|index| {
                seen.iter().map(|frame| frame[index]).sum::<f64>() / seen.len() as f64
            }))
        };
        let early = levels_around(10.0);
        let late = levels_around(3550.0);
        assert!(
            early.iter().zip(&late).all(|(early, late)| (early - late).abs() < 10.0),
            "{early:?} {late:?}"
        );
    }
}

#[test]
fn a_fast_clock_gathers_no_lag_while_a_key_is_never_released() {
    let mut rig = Rig::new("latency=30", &"right:1,left:1,".repeat(1800));
    rig.players[0].clock_rate = 1.001;
    rig.run_until(3500.0);
    assert!(rig.session().own.predict.prediction.pending().len() < 16);
}

#[test]
fn adaptive_follows_latency_up_and_down() {
    let mut rig = Rig::on_trace(
        "",
        "",
        Some(trace(|time| Some(if (10.0..30.0).contains(&time) { 260.0 } else { 60.0 }))),
    );
    let mut behind_ms_at = |seconds| {
        rig.run_until(seconds);
        rig.behind_ms(Mode::Adaptive)
    };
    let before = behind_ms_at(9.5);
    let during = behind_ms_at(16.0);
    let after = behind_ms_at(48.0);
    assert!(
        (95.0..120.0).contains(&(during - before)) && (after - before).abs() < 10.0,
        "{before} {during} {after}"
    );
}

#[test]
fn every_mode_follows_a_change_of_route_within_three_seconds_and_stalls_little() {
    let route = trace(|time| Some(if (12.0..24.0).contains(&time) { 260.0 } else { 60.0 }));
    for mode in BUFFERING {
        let mut rig = Rig::on_trace("", "", Some(route.clone()));
        rig.run_until(12.0);
        let before = rig.behind_ms(mode);
        for (settled, change) in [(15.0, 100.0), (27.0, 0.0)] {
            rig.run_until(settled - 3.0);
            let positions = rig.watch_until(settled, |rig| rig.bot(BOT1, mode));
            let stalled =
                positions.windows(2).filter(|pair| pair[0].distance(pair[1]) < 1.0).count();
            let found = rig.behind_ms(mode) - before;
            assert!(stalled <= 60 && (found - change).abs() < 25.0, "{mode}: {stalled}, {found}");
            let packets = rig.players[0].meters.link.settled(Seconds(settled));
            assert!(
                packets
                    .filter(|packet| packet.arrival.0 > settled - 1.0)
                    .all(|packet| packet.status == PacketStatus::OnTime)
            );
        }
    }
}

#[test]
fn one_hitch_leaves_no_lag_for_the_next_press() {
    let mut rig = Rig::new("", "none:2,right:0.5,none:1.5,left:0.5");
    rig.run_until(3.5);
    let before = rig.input_lag_ms(Mode::Lerp);
    rig.players[0].is_blocked = true;
    rig.run_until(3.63);
    rig.players[0].is_blocked = false;
    rig.run_until(4.5);
    assert!(
        rig.input_lag_ms(Mode::Lerp) <= before + 1.0,
        "{before} {}",
        rig.input_lag_ms(Mode::Lerp)
    );
}
